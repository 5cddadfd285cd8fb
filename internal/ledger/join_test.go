package ledger

import (
	"testing"

	"github.com/nqueens-batch/queens/internal/input/inputtest"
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
		"a part twice": {[]string{secondHalf + firstHalf, secondHalf}, verdict{"140", false, Unchecked, nil, []string{
			"the shards overlap on units 11-24, starting with a, line 2 and b, line 2",
		}}},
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
	flaws := []string{"job 7: its answer is disputed: `queens status 3` says why"}
	checkVerdict(t, join.Joined, verdict{"92", false, Unchecked, nil, flaws})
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
