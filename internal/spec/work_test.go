package spec_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens-batch/queens/internal/input/inputtest"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/solver"
)

// tightBoard has its first row blocked, so no sample finds a solution.
func tightBoard(n int) []spec.Board {
	return []spec.Board{{Name: "tight", Text: strings.Repeat("x", n) + strings.Repeat("\n"+strings.Repeat(".", n), n-1)}}
}

func TestResolveBoardsLimitsAndSeeds(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		spec spec.Spec
		want string
	}{
		"typed squares": {spec.Spec{Sizes: "8", Queens: "(5, 2), (4, 4)", Blocked: "1,1;1,1"}, "queens 4,4 5,2 blocked 1,1|8 [(4,4) (5,2)] [(1,1)]|propagate"},
		"boards by size": {
			spec.Spec{Boards: []spec.Board{{Name: "big", Text: cleanParam}, {Text: "Q"}}},
			"board 2|1 [(1,1)] []|propagate, big|4 [] [(2,1) (3,4)]|propagate",
		},
		"huge":              {spec.Spec{Sizes: "1000000", Goal: "first"}, "|1000000 [] []|construct"},
		"default seed":      {spec.Spec{Sizes: "99", Goal: "first", Methods: []string{"minconflicts"}}, "|99 [] []|minconflicts seed 1"},
		"seed where needed": {spec.Spec{Sizes: "99", Goal: "first", Seed: 7, Methods: []string{"construct,minconflicts"}}, "|99 [] []|construct, |99 [] []|minconflicts seed 7"},
		"fits the disk":     {spec.Spec{Sizes: "16", Goal: "all"}, "|16 [] []|bitboard"},
		"confirmed":         {spec.Spec{Sizes: "17", Goal: "all", Yes: true}, "|17 [] []|bitboard"},
		"limited":           {spec.Spec{Sizes: "20", Goal: "all", Limit: 10}, "|20 [] []|bitboard limit 10"},
		"limit past all":    {spec.Spec{Sizes: "8", Goal: "all", Limit: 1e15}, "|8 [] []|bitboard limit 1000000000000000"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			request, err := test.spec.Resolve(solver.Methods())
			var got []string
			for _, job := range request.Jobs {
				line := fmt.Sprintf("%s|%s|%s limit %d seed %d", job.Name, describe(job.Task.Problem), job.Method.Describe().Name, job.Task.Limit, job.Task.Seed)
				got = append(got, strings.NewReplacer(" limit 0", "", " seed 0", "").Replace(line))
			}
			if err != nil || strings.Join(got, ", ") != test.want {
				t.Errorf("got %q, %v; want %q", got, err, test.want)
			}
		})
	}
}

func TestABoardOfUnknownCountIsLimitedToWhatAShardHolds(t *testing.T) {
	t.Parallel()
	for n, want := range map[int]int64{8: 0, 32: 8 << 20} {
		request, err := spec.Spec{Boards: tightBoard(n), Goal: "all"}.Resolve(solver.Methods())
		if err != nil || request.Jobs[0].Task.Limit != want {
			t.Errorf("N = %d: got %+v, %v; want a limit of %d", n, request.Jobs, err, want)
		}
	}
}

func TestResolveRefusesBoardsLimitsAndSeeds(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		spec spec.Spec
		want string
	}{
		{spec.Spec{Sizes: "8", Queens: "0,4"}, "(0,4) is off the board: rows and columns run from 1 to 8"},
		{spec.Spec{Sizes: "8-9", Queens: "9,1"}, "(9,1) is off the board: rows and columns run from 1 to 8"},
		{spec.Spec{Sizes: "8", Queens: "1,1 3,3"}, "(1,1) and (3,3) attack each other"},
		{spec.Spec{Sizes: "8", Queens: "1,1", Blocked: "1,1"}, "on a blocked square"},
		{spec.Spec{Sizes: "8", Queens: "4,4 5"}, `cannot read "5" in "queens"`},
		{spec.Spec{Sizes: "8", Blocked: "d4"}, `cannot read "d4" in "blocked"`},
		{spec.Spec{Sizes: "8", Boards: tightBoard(4)}, "a board gives its own size"},
		{spec.Spec{Boards: slices.Repeat(tightBoard(1), 10_001)}, "at most 10000 boards"},
		{spec.Spec{Boards: tightBoard(4), Methods: []string{"permute"}}, "permute takes no given queens or blocked squares: for goal count on tight (N = 4), use backtrack, bitboard or propagate"},
		{spec.Spec{Sizes: "17", Goal: "all", Timeout: "1h"}, "all solutions at N = 17 are predicted to take 1.5 GiB, past the limit of 1 GiB"},
		{spec.Spec{Sizes: "20", Goal: "all", Blocked: "1,1"}, "GiB, past the limit"},
		{spec.Spec{Sizes: "20", Goal: "all", Limit: 20_000_000}, "381 MiB in memory: use --limit 13421772 or less"},
		{spec.Spec{Sizes: "8", Limit: 3}, "drop --limit or use --goal all"},
		{spec.Spec{Sizes: "8", Goal: "all", Limit: -3}, "limit -3 is out of range"},
		{spec.Spec{Sizes: "8", Goal: "first", Seed: 3}, "construct makes no random choices: drop --seed, or use -m minconflicts"},
	} {
		t.Run(test.want, func(t *testing.T) {
			t.Parallel()
			_, err := test.spec.Resolve(solver.Methods())
			inputtest.CheckRefusal(t, err, test.want)
		})
	}
}

// A quickerColour numbers its units publicly too, and is predicted to be faster.
type quickerColour struct{ solver.Method }

func (q quickerColour) Cost(task solver.Task) float64 { return q.Method.Cost(task) / 2 }

func (q quickerColour) Describe() solver.Description {
	about := q.Method.Describe()
	about.Name = "quicker"
	return about
}

func TestUnitsWithoutAMethodAlwaysMeanColour(t *testing.T) {
	t.Parallel()
	colour, _ := solver.Find(solver.Methods(), "colour")
	methods := append(solver.Methods(), quickerColour{colour})
	for units, want := range map[string]solver.Name{"10-20": "colour", "": "quicker"} {
		request, err := spec.Spec{Sizes: "16", Units: units}.Resolve(methods)
		if err != nil || request.Jobs[0].Method.Describe().Name != want {
			t.Errorf("units %q give %+v, %v; want %s", units, request.Jobs, err, want)
		}
	}
}
