package ledger

import (
	"slices"
	"strings"
	"testing"

	"github.com/nqueens-batch/queens/internal/input/inputtest"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/solver"
)

const firstHalf, secondHalf = "0,10,44,8,colour\n", "11,24,48,8,colour\n"

func TestFilesJoinInAnyOrder(t *testing.T) {
	for name, test := range map[string]struct {
		files []string
		want  verdict
	}{
		"whole":  {[]string{secondHalf, firstHalf}, verdict{"92", true, Published, nil, nil}},
		"a part": {[]string{secondHalf}, verdict{"48", false, Unchecked, []Units{{0, 10}}, nil}},
		"a wrong total": {[]string{firstHalf, "11,24,49,8,colour"}, verdict{"93", true, Disputed, nil, []string{
			"the total is 93, but the published count is 92",
		}}},
		"a part twice": {[]string{secondHalf + firstHalf, secondHalf}, verdict{"92", true, Published, nil, nil}},
		"lines that differ": {[]string{secondHalf + firstHalf, "11,24,50,8,colour"}, verdict{"142", false, Disputed, nil, []string{
			"units 11-24 have the subtotal 48 in a, line 2, but 50 in b, line 2",
		}}},
		"lines that overlap in part": {[]string{secondHalf + firstHalf, "11,23,48,8,colour"}, verdict{"140", false, Unchecked, nil, []string{
			"the shards overlap on units 11-23, starting with b, line 2 and a, line 2",
		}}},
		"an empty ledger among others": {[]string{firstHalf, "", secondHalf}, verdict{"92", true, Published, nil, nil}},
		"an odd total where none is published": {[]string{"0,10038961,2001,28,colour"}, verdict{"2001", true, Disputed, nil, []string{
			"the total is 2001, but solutions come in mirrored pairs, so their number is even",
		}}},
		"subtotals past 64 bits": {
			[]string{"0,5,18446744073709551616,28,colour\n6,10038961,18446744073709551614,28,colour", "0,5,18446744073709551616,28,colour"},
			verdict{"36893488147419103230", true, Unchecked, nil, nil},
		},
	} {
		t.Run(name, func(t *testing.T) {
			var join Join
			if err := joinOf(&join, test.files...); err != nil {
				t.Fatal(err)
			}
			checkVerdict(t, join.Joined, test.want)
		})
	}
}

func TestAJobBringsItsFlawsToAJoin(t *testing.T) {
	var join Join
	if err := joinOf(&join, secondHalf); err != nil {
		t.Fatal(err)
	}
	job := jobOf(44, []int64{0, 10, 44}, []int64{11, 24})
	job.Check = Disputed
	if err := join.AddJob(job); err != nil {
		t.Fatal(err)
	}
	flaws := []string{
		"job 7: its answer is disputed: `queens status 3` says why",
		"it has 1 line from a disputed count, starting with job 7, shard 1",
	}
	checkVerdict(t, join.Joined, verdict{"92", false, Disputed, nil, flaws})
}

func TestOnlyLedgersOfOneCountJoin(t *testing.T) {
	for want, test := range map[string]struct {
		join   Join
		second string
	}{
		"b, line 2: it is of colour at N = 9, but what came before is of colour at N = 8": {Join{}, "11,24,48,9,colour"},
		"b, line 2: it does not say what it counts":                                       {Join{}, "11,24,48,,"},
		"b, line 2: units 11-25 lie outside":                                              {Join{}, "11,25,48,8,colour"},
		"a, line 2: it is of colour at N = 8, which is not what -n and -m say":            {Join{Method: "necklace"}, secondHalf},
	} {
		t.Run(want, func(t *testing.T) { inputtest.CheckRefusal(t, joinOf(&test.join, firstHalf, test.second), want) })
	}
}

func written(t *testing.T, l *Ledger, format render.Format) string {
	t.Helper()
	var text strings.Builder
	if err := l.Write(&text, format); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// joinTexts joins whole files, which it names a, b and so on.
func joinTexts(t *testing.T, files ...string) *Ledger {
	t.Helper()
	join := Join{Methods: solver.Methods()}
	for i, text := range files {
		if err := join.AddFile(strings.NewReader(text), string(rune('a'+i))); err != nil {
			t.Fatal(err)
		}
	}
	return join.Joined
}

func TestADisputeTravelsInBothFormsAndThroughJoins(t *testing.T) {
	const sound = "first_unit,last_unit,subtotal,n,method\n" + secondHalf
	forms := []render.Format{render.FormatCSV, render.FormatJSON}
	var files []string
	for _, form := range forms {
		job := jobOf(44, []int64{0, 10, 44}, []int64{11, 24})
		job.Check = Disputed
		files = append(files, written(t, job, form))
	}
	const ofRelease2 = `{"n":8,"method":"colour","shards":[{"first_unit":0,"last_unit":10,"subtotal":"44"}],"check":"disputed"}`
	for _, file := range append(files, ofRelease2) {
		for _, form := range forms {
			again := joinTexts(t, written(t, joinTexts(t, sound, file), form))
			var disputed []Units
			err := again.Read(func(entry Entry) error {
				if entry.Disputed {
					disputed = append(disputed, entry.Units)
				}
				return nil
			})
			if err != nil || again.Check != Disputed || again.Complete || again.Err() == nil || !slices.Equal(disputed, []Units{{0, 10}}) {
				t.Errorf("%s\nthrough %s: it is %s, with %v disputed (%v)", file, form, again.Check, disputed, err)
			}
		}
	}
}

func TestOnlyAnotherRunConfirmsALineForGood(t *testing.T) {
	const line = "first_unit,last_unit,subtotal,n,method,worker,cpu_seconds\n0,24,92,8,colour,"
	const first, second = line + "one,1.23456", line + "two,1.23456"
	for name, test := range map[string]struct {
		other     string
		confirmed int
	}{"a copy": {first, 0}, "a rounded copy": {line + "one,1.235", 0}, "another run": {second, 1}, "another on that host": {line + "one,1.24", 1}} {
		joined := joinTexts(t, first, test.other)
		again := joinTexts(t, written(t, joined, render.FormatCSV), test.other)
		if err := again.Sum(); err != nil || joined.Repeats != 1 || again.Confirmed != test.confirmed || again.Total.String() != "92" {
			t.Errorf("%s: %d repeats, %d confirmed, total %s (%v)", name, joined.Repeats, again.Confirmed, again.Total, err)
		}
	}
}
