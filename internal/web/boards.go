package web

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/report"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

const (
	// maxServedQueens bounds the solutions that one request holds in memory.
	maxServedQueens = 2_000_000
	// Boards up to these sizes come many to a page, and have crowns rather than dots.
	maxSmallN, maxCrownedN = 20, 64
	smallBoardsOnPage      = 12
	maxDots                = 4000
	maxBlockedDrawn        = 20_000
	maxColumnsListed       = 32
)

// A solutionPage has the keys of `queens solutions --format json`.
type solutionPage struct {
	Job       store.JobID       `doc:"The repeat that keeps the solutions"             json:"job"`
	N         int               `json:"n"`
	Complete  bool              `doc:"Whether the job kept every solution that there is" json:"complete"`
	Unique    bool              `json:"unique"`
	Offset    int64             `json:"offset"`
	Solutions []solver.Solution `doc:"Each is its queens' columns, row by row, from 1" json:"solutions"`
	Next      int64             `doc:"The offset of the next page, absent on the last" json:"next_offset,omitempty"`

	listing report.Listing
}

// solutions may give fewer than the limit, if the boards are large.
func (s *site) solutions(ctx context.Context, id store.JobID, page store.Page, unique bool) (solutionPage, error) {
	listing, err := s.app.Solutions(ctx, id, app.SolutionQuery{Offset: page.Offset, Unique: unique})
	if err != nil {
		return solutionPage{}, err
	}
	n := listing.Problem.N
	if n > maxServedQueens {
		return solutionPage{}, spec.Errorf("a board of %d rows is too large to serve: `queens solutions %d --format list` prints it", n, id)
	}
	limit := min(int(page.Limit), maxServedQueens/n)
	found := solutionPage{
		Job: listing.Job.ID, N: n, Complete: listing.Complete(), Unique: unique, Offset: page.Offset,
		Solutions: []solver.Solution{}, listing: listing,
	}
	for solution, err := range listing.Solutions {
		if err != nil {
			return solutionPage{}, err
		}
		if len(found.Solutions) == limit {
			found.Next = page.Offset + int64(limit)
			break
		}
		found.Solutions = append(found.Solutions, slices.Clone(solution))
	}
	return found, nil
}

type boardsView struct {
	Unique, Small bool
	// Caveat says what the boards are, if they are not simply the answer, or why none is shown.
	Caveat string
	// Blocked is an SVG path, and is empty if there are too many squares to draw.
	Blocked string
	Boards  []boardView
}

type boardView struct {
	Number  int64
	Columns string
	// A board has either crowns, or an SVG path with a dot in every Stride-th row.
	Crowns []crown
	Dots   string
	Stride int
}

// A crown is a queen, placed from 0.
type crown struct {
	X, Y  int
	Given bool
}

func (s *site) addBoards(r *http.Request, view *jobView) (err error) {
	boards := &boardsView{Unique: r.URL.Query().Has("unique"), Small: view.N <= maxSmallN}
	view.Boards = boards
	size := int64(1)
	if boards.Small {
		size = smallBoardsOnPage
	}
	if view.Pager, err = pagerOf(r, size); err != nil {
		return err
	}
	found, err := s.solutions(r.Context(), view.ID, view.Pager.page(), boards.Unique)
	if app.FaultOf(err) == app.FaultInput {
		boards.Caveat = err.Error()
		return nil
	}
	if err != nil {
		return err
	}
	keeper, problem := found.listing.Job, found.listing.Problem
	boards.Caveat, boards.Blocked = app.SolutionsCaveat(keeper), blockedPath(problem.Blocked)
	if view.Pager.more = found.Next > 0; !boards.Unique {
		view.Pager.Total = keeper.Subtotal.Int().Int64()
	}
	for i, solution := range found.Solutions {
		boards.Boards = append(boards.Boards, drawBoard(found.Offset+int64(i)+1, solution, problem.Queens))
	}
	return nil
}

func drawBoard(number int64, solution solver.Solution, given []solver.Square) boardView {
	board := boardView{Number: number, Columns: strings.Trim(fmt.Sprint([]int32(solution[:min(len(solution), maxColumnsListed)])), "[]")}
	if len(solution) > maxColumnsListed {
		board.Columns += " …"
	}
	if len(solution) <= maxCrownedN {
		for row, column := range solution {
			board.Crowns = append(board.Crowns, crown{int(column) - 1, row, slices.Contains(given, solver.Square{Row: row + 1, Col: int(column)})})
		}
		return board
	}
	board.Stride = (len(solution) + maxDots - 1) / maxDots
	var dots strings.Builder
	for row := 0; row < len(solution); row += board.Stride {
		fmt.Fprintf(&dots, "M%d.5 %d.5h0", solution[row]-1, row)
	}
	board.Dots = dots.String()
	return board
}

func blockedPath(squares []solver.Square) string {
	if len(squares) > maxBlockedDrawn {
		return ""
	}
	var path strings.Builder
	for _, square := range squares {
		fmt.Fprintf(&path, "M%d %dh1v1h-1z", square.Col-1, square.Row-1)
	}
	return path.String()
}
