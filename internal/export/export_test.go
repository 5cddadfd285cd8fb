package export

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/nqueens-batch/queens/internal/input/inputtest"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// versionOne is a file of the first version, which every release must read. Never change it.
func versionOne(t testing.TB) string {
	t.Helper()
	text, err := os.ReadFile("testdata/version1.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// rewrite reads an export file, and writes what it read.
func rewrite(text string, gzipped bool) (string, error) {
	var out bytes.Buffer
	file := NewWriter(&out, gzipped)
	err := Read(strings.NewReader(text), "f", solver.Methods(), func(batch store.BatchRecord, read ReadRecords) error {
		if err := file.Add(store.Record{Batch: &batch}); err != nil {
			return err
		}
		if err := read(file.Add); err != nil {
			return err
		}
		return file.EndBatch()
	})
	if err == nil {
		err = file.Close()
	}
	return out.String(), err
}

func TestAnExportReadsWholeHoweverItWasSaved(t *testing.T) {
	clean := versionOne(t)
	zipped, _ := rewrite(clean, true)
	forms := map[string]string{"gzipped": zipped}
	for name, save := range inputtest.SavedForms {
		if name != "comment" {
			forms[name] = save(clean)
		}
	}
	for name, text := range forms {
		if got, err := rewrite(text, false); got != clean || err != nil {
			t.Errorf("%s: the file reads differently (%v)", name, err)
		}
	}
	if got, err := rewrite(zipped+zipped, false); err != nil || strings.Count(got, `{"job":`) != 2*strings.Count(clean, `{"job":`) {
		t.Errorf("two files end to end do not give the jobs of both (%v)", err)
	}
}

func TestAnExportIsRefusedWhereverItIsCutOrChanged(t *testing.T) {
	clean := strings.TrimSpace(versionOne(t))
	zipped, _ := rewrite(clean, true)
	for _, whole := range []string{clean, zipped} {
		for length := 0; length < len(whole); length += 1 + (len(whole)-length)/50 {
			_, err := rewrite(whole[:length], false)
			inputtest.CheckRefusal(t, err, "f, line ")
		}
	}
	for _, digit := range regexp.MustCompile(`[0-8][,}\]]`).FindAllStringIndex(clean, -1) {
		changed := []byte(clean)
		changed[digit[0]]++
		if _, err := rewrite(string(changed), false); err == nil {
			t.Errorf("a change of the digit that ends %q went unnoticed", clean[max(digit[0]-40, 0):digit[1]])
		}
	}
}

func withoutChecksums(text string) string {
	return regexp.MustCompile(`"sha256":"\w+"`).ReplaceAllString(text, "")
}

func TestAForgedExportIsRefusedWithItsCause(t *testing.T) {
	clean := withoutChecksums(versionOne(t))
	if _, err := rewrite(clean, false); err != nil {
		t.Fatal(err)
	}
	for want, change := range map[string][2]string{
		"line 1: the file has version 2, and this release reads up to version 1": {`"version":1`, `"version":2`},
		"line 1: this is not the first line of an export file":                   {`queens-export`, `other`},
		`line 2: the batch's state is "running"`:                                 {`"state":"done"`, `"state":"running"`},
		`line 3: job 1: its state is "open"`:                                     {`"repeats":2,"state":"done"`, `"repeats":2,"state":"open"`},
		"line 5: job 1: its solution 1 is invalid: the queens at":                {`[2,4,6,1,3,5,`, `[2,4,6,1,5,3,`},
		"one of its solutions is listed twice":                                   {`[2,4,6,1,3,5,`, `[3,6,2,5,1,4,`},
		"its subtotal is 4, but 3 solutions follow it":                           {`[2,4,6,1,3,5,`, `[`},
		"its last solution is incomplete":                                        {`1,6,4,2]`, `1,6,4]`},
		"its digest is not that of its solutions":                                {`"digest":"5`, `"digest":"6`},
		"its answer is 5, but its shards add up to 4":                            {`"solutions":"4"`, `"solutions":"5"`},
		"its subtotal is 5, but its shards add up to 4":                          {`"subtotal":"4"`, `"subtotal":"5"`},
		"its shards cover units 0-265, but it has units 0-266":                   {`"last_unit":266`, `"last_unit":265`},
		"its shard 1 is missing":                                                 {`"number":1`, `"number":2`},
		"its problem is not one of its batch's":                                  {`"problem":1`, `"problem":99`},
		"its worker is not one of its batch's":                                   {`"worker":`, `"worker":9`},
		"one of its times is negative":                                           {`"cpu_seconds":`, `"cpu_seconds":-`},
		`its method is "sh -c x"`:                                                {`"method":"backtrack"`, `"method":"sh -c x"`},
		"colour takes N from 1 to 32":                                            {`"n":12}`, `"n":99}`},
		"is off the board":                                                       {`"queens":[4,4]`, `"queens":[4,9]`},
		"the given queen at (4,5) is missing":                                    {`"queens":[4,4]`, `"queens":[4,5]`},
		"holds a NUL character":                                                  {`"label":"`, `"label":"\u0000`},
		"is not a short, printable text":                                         {`"host":"`, `"host":"\u001b`},
		`"job.repeat" cannot be the string`:                                      {`"repeat":1,"repeats"`, `"repeat":"1","repeats"`},
		"is not a count":                                                         {`"subtotal":"4"`, `"subtotal":4`},
		"its shards cover units 0-1, but it has units 0-":                        {`"first_unit":0,"last_unit":46655`, `"first_unit":0,"last_unit":1`},
		"spec cannot be stored":                                                  {`"spec":{`, `"spec":{"x":"\ud800",`},
		`parsing time "?`:                                                        {`"ended_at":"`, "\"ended_at\":\"\x7f"},
		"has an exponent":                                                        {`"spec":{`, `"spec":{"x":1e131000,`},
		"nested more than 10 deep":                                               {`"spec":{`, `"spec":{"x":[[[[[[[[[[]]]]]]]]]],`},
		"two searches for symmetric solutions":                                   {`"turn":"quarter"`, `"turn":"quarter","last_unit":5`},
		"has no end_of_batch line":                                               {"{\"end_of_batch\":{}}\n", ""},
	} {
		t.Run(want, func(t *testing.T) {
			_, err := rewrite(strings.Replace(clean, change[0], change[1], 1), false)
			inputtest.CheckRefusal(t, err, want)
		})
	}
}

// endless repeats its text for ever, and counts the bytes that are read.
type endless struct {
	text string
	read int
}

func (e *endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = e.text[(e.read+i)%len(e.text)]
	}
	e.read += len(p)
	return len(p), nil
}

func TestAnEndlessListIsRefusedWhileItIsRead(t *testing.T) {
	const hugeBoard = `{"batch":{"origin":{"installation":"a","submitted_at":"2026-01-01T00:00:00Z"},"state":"done","ended_at":"2026-01-01T00:00:00Z","problems":[{"id":1,"n":50000000}]}}
{"job":{"problem":1,"method":"new","goal":"first","state":"cancelled","repeat":1,"repeats":1,"loops":1,"subtotal":"0"}}
{"shard":{"number":1}}
`
	for _, test := range []struct {
		start, repeated, want string
		mebibytes             int
	}{
		{`{"batch":{"workers":[`, `{},`, `"workers" has more than 200000 items`, 2},
		{`{"batch":{"Problems":[`, `null,`, `"Problems" has more than 200000 items`, 2},
		{`{"batch":{"problems":[{"blocked":[`, `1,`, "(1,1) of a board is repeated", 2},
		{`{"batch":{"problems":[{"blocked":[`, `"",`, `"blocked" has more than`, 2},
		{`{"solutions":[`, `1,`, `"solutions" has more than`, 2},
		{`{"batch":{"label":"`, `a`, "longer than the limit of 24 MiB", 33},
		{``, "\n", "blank lines in a row", 2},
		{hugeBoard, `{"solutions":[1,2]}` + "\n", "column 1 is off the board, or has two queens", 1},
	} {
		rest := &endless{text: test.repeated}
		file := io.MultiReader(strings.NewReader(`{"format":"queens-export","version":1}`+"\n"+test.start), rest)
		err := Read(file, "f", solver.Methods(), func(_ store.BatchRecord, read ReadRecords) error {
			return read(func(store.Record) error { return nil })
		})
		inputtest.CheckRefusal(t, err, test.want)
		if rest.read > test.mebibytes<<20 {
			t.Errorf("%s: %d bytes were read first", test.want, rest.read)
		}
	}
}

func TestALargeBoardReadsWhole(t *testing.T) {
	var squares []string
	for i := range 300_000 {
		squares = append(squares, fmt.Sprintf("%d,%d", 1+i/1000, 1+i%1000))
	}
	problem := `"problems":[{"id":99,"n":1000,"blocked":[` + strings.Join(squares, ",") + `]},`
	got, err := rewrite(strings.Replace(withoutChecksums(versionOne(t)), `"problems":[`, problem, 1), false)
	if err != nil || !strings.Contains(got, problem) {
		t.Errorf("the board is lost (%v)", err)
	}
}

// FuzzReadExport wants a clear refusal, or else a file that reads again.
func FuzzReadExport(f *testing.F) {
	f.Add(withoutChecksums(versionOne(f)))
	f.Fuzz(func(t *testing.T, text string) {
		again, err := rewrite(text, false)
		if err != nil {
			inputtest.CheckRefusal(t, err, "f, line ")
		} else if _, err := rewrite(again, false); err != nil {
			t.Error(err)
		}
	})
}
