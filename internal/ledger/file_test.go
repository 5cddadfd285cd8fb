package ledger

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/input/inputtest"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/solver"
)

const cleanLedger = `shard,first_unit,last_unit,subtotal,cpu_seconds,worker,n,method,goal,board,covers_first_unit,covers_last_unit
2,0,1999,1234567890123456,1.5,"a (worker 1, pid 7)",28,colour,count,,0,2999
1,2000,2499,0,2.5,b,28,colour,count,,0,2999
3,2500,2999,,,,28,colour,count,,0,2999
`

func describeLedger(text string) (string, error) {
	join := Join{Methods: solver.Methods()}
	if err := join.AddFile(strings.NewReader(text), "f.csv"); err != nil {
		return "", err
	}
	if join.Joined == nil {
		return "", nil
	}
	description := []string{fmt.Sprint(join.Joined.N, " ", join.Joined.Method, " ", join.Joined.Covers)}
	for i := range join.lines.count {
		line := join.entry(i)
		description = append(description, fmt.Sprintf("%d-%d: %s in %v s", line.First, line.Last, line.Subtotal, line.CPUSeconds))
	}
	return strings.Join(description, ", "), nil
}

func TestALedgerReadsTheSameHoweverItWasSaved(t *testing.T) {
	const want = "28 colour 0-2999, 0-1999: 1234567890123456 in 1.5 s, 2000-2499: 0 in 2.5 s"
	header, _, _ := strings.Cut(cleanLedger, "\n")
	forms := map[string]string{
		"semicolons and decimal commas": "sep=;\n" + strings.NewReplacer(",", ";", ".", ",").Replace(cleanLedger),
		"a cell of several lines":       strings.Replace(cleanLedger, "1, pid", "1,\n\npid", 1),
		"every cell in quotes": `"n","method","first_unit","last_unit","subtotal","cpu_seconds"` + "\n" +
			`"28","colour","0","1999","1234567890123456","1.5"` + "\n" + `"","","","","",""` + "\n" +
			`"28","colour","2000","2499","0","2.5"` + "\n" + `"28","colour","2500","2999","",""`,
		"a title with numbers":   "Q(28), part 1, 2026-12-01\n" + cleanLedger,
		"tabs":                   strings.ReplaceAll(cleanLedger, ",", "\t"),
		"a title and empty rows": "Q(28),,,\n,,,\n" + cleanLedger + ",,,,,,,,,,,\n",
		"grouped digits":         strings.NewReplacer("1234567890123456", `"1,234,567,890,123,456"`, "1999", "1.999").Replace(cleanLedger),
		"two files end to end":   strings.Replace(cleanLedger, "\n1,", "\n\ufeff"+header+"\n1,", 1),
		"columns in another order": "Subtotal,Last unit,First unit,cpu_seconds,method,n,covers_last_unit,covers_first_unit\n" +
			"1234567890123456,1999,0,1.5,colour,28,1999,0\n0,2499,2000,2.5,colour,28,2999,2000\n",
		"JSON with its shards first": `{"shards":[{"first_unit":0,"last_unit":1999,"subtotal":"1234567890123456","cpu_seconds":1.5},
			{"first_unit":2000,"last_unit":2499,"subtotal":"0","cpu_seconds":2.5}],
			"covers":{"first_unit":0,"last_unit":2999},"method":"colour","n":28}`,
		"JSON": `{"n":28,"method":"colour","covers":{"first_unit":0,"last_unit":2999},"total":"7","shards":[
			{"first_unit":0,"last_unit":1999,"subtotal":"1234567890123456","cpu_seconds":1.5},
			{"first_unit":2000,"last_unit":2499,"subtotal":"0","cpu_seconds":2.5},{"first_unit":2500,"last_unit":2999,"subtotal":null}]}`,
	}
	for name, save := range inputtest.SavedForms {
		forms[name] = save(cleanLedger)
	}
	for name, text := range forms {
		if got, err := describeLedger(text); got != want || err != nil {
			t.Errorf("%s: read %q, %v; want %q", name, got, err, want)
		}
	}
}

func TestABadLedgerIsRefusedWithItsLineAndCause(t *testing.T) {
	subtotal := func(text string) string { return strings.Replace(cleanLedger, "1234567890123456", text, 1) }
	header, shards, _ := strings.Cut(cleanLedger, "\n")
	for want, text := range map[string]string{
		"line 1: no header with first_unit, last_unit and subtotal stands above": shards + header,
		"line 2: the line is cut short or damaged":                               strings.Replace(cleanLedger, `7)"`, "7)", 1),
		"line 3: units 2000-3000 lie outside":                                    strings.Replace(cleanLedger, "2499", "3000", 1),
		`line 2: its subtotal "1.23E+15" has been rounded`:                       subtotal("1.23E+15"),
		`line 2: its subtotal "1,23457E+15" has been rounded`:                    subtotal(`"1,23457E+15"`),
		`its subtotal "1,234.000" is not a whole number`:                         subtotal(`"1,234.000"`),
		`its subtotal "92.000" may have thousands`:                               subtotal("92.000"),
		`its subtotal "-8" is not a whole number`:                                subtotal("-8"),
		"line 2: the line has 13 fields":                                         subtotal("1,234"),
		"line 4: the line has 3 fields":                                          strings.Split(cleanLedger, "99,,,")[0],
		"line 3: it is of colour at N = 27, but what came before":                strings.Replace(cleanLedger, "b,28", "b,27", 1),
		"line 3: units 2000-1 are not a range":                                   strings.Replace(cleanLedger, "2499", "1", 1),
		"line 5: the line has no first_unit":                                     cleanLedger + ",,,99,,,28,colour,count,,,\n",
		"f.csv: this is not a ledger, since it has no header":                    "shard  first_unit  last_unit  subtotal\n",
		"f.csv: this is not a ledger, since it has no list":                      `{"format":"other"}`,
		"f.csv: this is an export file":                                          `{"format":"queens-export"}`,
		"is not a count":                                                         `{"shards":[{"subtotal":1.23e15}]}`,
		"shard 0: it has no first_unit":                                          `{"n":8,"method":"colour","shards":[{},{}]}`,
		"its JSON is cut short":                                                  `{"n":8,"method":"colour","shards":[{"first_unit":0,"last_unit":24,"subtotal":"92"}`,
		`damaged at "/n": that is the wrong kind`:                                `{"n":"8"}`,
		"its JSON is cut short or damaged: unexpected EOF":                       `{"n":8,"method":"colour","shards":`,
		`damaged at "/shards": a ledger has one list`:                            `{"n":8,"method":"colour","shards":{}}`,
		"more follows its ledger":                                                `{"n":8,"method":"colour","shards":[]}{}`,
		"it is not a count of an empty board":                                    `{"n":8,"method":"colour","shards":[{"first_unit":0,"last_unit":24}],"board":"mine"}`,
		"shard 0: it fails its checksum":                                         `{"n":8,"method":"colour","shards":[{"first_unit":0,"last_unit":24,"checksum":"ck0"}]}`,
		`its disputed "no" cannot be read`:                                       "first_unit,last_unit,subtotal,disputed\n0,24,92,no",
		"line 5: the line is longer than the limit":                              cleanLedger + strings.Repeat("9", 1<<20),
	} {
		t.Run(want, func(t *testing.T) {
			_, err := describeLedger(text)
			inputtest.CheckRefusal(t, err, want)
		})
	}
}

// guardedLedger is a stored format. Its checksum is the CRC-32 of "28,colour,count,,0,1999,1234567890123456".
const guardedLedger = "shard,first_unit,last_unit,subtotal,cpu_seconds,worker,cpu,kernel,build,confirmed," +
	"n,method,goal,board,covers_first_unit,covers_last_unit,disputed,checksum\n" +
	"1,0,1999,1234567890123456,1.5,a,,,,0,28,colour,count,,0,2999,,ckb1577563\n"

func TestAChecksumGuardsEachNewLine(t *testing.T) {
	if got := written(t, joinTexts(t, guardedLedger), render.FormatCSV); got != guardedLedger {
		t.Errorf("it was written again as %s", got)
	}
	for from, to := range map[string]string{
		"123456,": "123450,", ",1234567890123456,": ",,", ",1999,": ",1990,", "1,0,": "1,1,", ",28,": ",29,", "colour": "necklace",
	} {
		_, err := describeLedger(strings.Replace(guardedLedger, from, to, 1))
		inputtest.CheckRefusal(t, err, "line 2: it fails its checksum")
	}
	for end := len(csvHeader) + 2; end < len(guardedLedger)-1; end++ {
		_, err := describeLedger(guardedLedger[:end])
		inputtest.CheckRefusal(t, err, "cut short")
	}
}

// An endless reader gives its text again and again, and counts what was taken.
type endless struct {
	text  func(round int) string
	round int
	left  []byte
	taken int
}

func (e *endless) Read(p []byte) (int, error) {
	for len(e.left) < len(p) {
		e.left = append(e.left, e.text(e.round)...)
		e.round++
	}
	n := copy(p, e.left)
	e.left, e.taken = e.left[n:], e.taken+n
	return n, nil
}

func TestAnEndlessFileIsRefusedWhileItIsRead(t *testing.T) {
	always := func(text string) func(int) string { return func(int) string { return text } }
	const header, inJSON = "first_unit,last_unit,subtotal,n,method,worker\n", `{"n":8,"method":"colour",`
	for _, test := range []struct {
		start     string
		text      func(int) string
		want      string
		mostBytes int
	}{
		{"", always("a,b,c\n"), "it has no header", 1 << 17},
		{"", always("\n"), "it has no header", 1 << 17},
		{"", always("\x00"), "not plain text", 1 << 17},
		{header + `0,0,1,8,colour,"`, always("\n"), "cut short or damaged", 1 << 18},
		{header, func(i int) string { return fmt.Sprintf("0,0,1,8,colour,%060000d\n", i) }, "limit of 48 MiB", 49 << 20},
		{inJSON + `"shards":[`, always("{},"), "it has no first_unit", 1 << 17},
		{inJSON + `"board":"`, always("a"), "limit of 16 MiB", 18 << 20},
		{`{"shards":[`, always(`{"worker":"` + strings.Repeat("a", 999) + `"},`), "limit of 16 MiB", 18 << 20},
		{inJSON, always(" "), "limit of 16 MiB", 18 << 20},
		{inJSON + `"shards":`, always(" "), "limit of 16 MiB", 18 << 20},
		{inJSON + `"other":`, always("["), "cut short or damaged", 1 << 17},
	} {
		rest := &endless{text: test.text}
		join := Join{Methods: solver.Methods()}
		inputtest.CheckRefusal(t, join.AddFile(io.MultiReader(strings.NewReader(test.start), rest), "f"), test.want)
		if rest.taken > test.mostBytes {
			t.Errorf("%s: it took %d bytes", test.want, rest.taken)
		}
	}
}

// FuzzLedger checks that a file is either refused as bad input, or says the same once it is written and read again.
func FuzzLedger(f *testing.F) {
	f.Add(cleanLedger)
	f.Add(guardedLedger)
	f.Add("n;method;first_unit;last_unit;subtotal;disputed\r8;colour;0;24;92;yes\r8;colour;0;24;92;\r")
	f.Add(`{"n":8,"method":"bitboard","covers":{"first_unit":0,"last_unit":0},"check":"disputed",
		"shards":[{"first_unit":0,"last_unit":0,"subtotal":"92","worker":"=a","cpu_seconds":1,"confirmed":1}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, form := range []render.Format{render.FormatCSV, render.FormatJSON} {
			join := Join{Methods: solver.Methods()}
			if err := join.AddFile(strings.NewReader(text), "f"); err != nil {
				if _, isBadInput := errors.AsType[*input.Error](err); !isBadInput {
					t.Fatal(err)
				}
				return
			}
			if join.lines.count == 0 {
				return
			}
			first := join.Joined
			again := joinTexts(t, written(t, first, form))
			if err := again.Sum(); err != nil {
				t.Fatal(err)
			}
			if again.Total.String() != first.Total.String() || !slices.Equal(again.Missing, first.Missing) ||
				again.Check != first.Check || (again.Err() == nil) != (first.Err() == nil) {
				t.Errorf("as %s, %q became %q", form, first.Findings(), again.Findings())
			}
		}
	})
}
