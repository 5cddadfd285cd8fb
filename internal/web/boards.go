package web

import (
	"context"
	"fmt"
	"html/template"
	"net/http"
	"slices"
	"strings"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/boardfile"
	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

const (
	// maxServedQueens bounds the solutions that one request holds in memory.
	maxServedQueens = 2_000_000
	// Boards up to this size come many to a page.
	maxSmallN         = 20
	smallBoardsOnPage = 12
	maxDots           = 4000
	maxBlockedDrawn   = 20_000
	maxColumnsListed  = 32
)

// A solutionPage has the keys of `queens solutions --format json`.
type solutionPage struct {
	boardfile.ListingHeader
	Solutions []solver.Solution `doc:"Each is its queens' columns, row by row, from 1" json:"solutions"`
	Next      int64             `doc:"The offset of the next page, absent on the last" json:"next_offset,omitempty"`
}

// solutionPageOf may give fewer than the limit, if the boards are large.
func solutionPageOf(listing app.Solutions, page store.Page) (solutionPage, error) {
	n := listing.Problem.N
	if n > maxServedQueens {
		return solutionPage{}, input.Errorf("a board of %d rows is too large to show: download it as a list from the page of job %d", n, listing.Job)
	}
	limit := min(int(page.Limit), maxServedQueens/n)
	found := solutionPage{ListingHeader: listing.ListingHeader, Solutions: []solver.Solution{}}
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
	Caveat      string
	Definitions template.HTML
	// RowStep is above 1 if only one row in that many is drawn.
	RowStep int
	Boards  []boardView
	Legend  legendView

	formats []render.Format
	doubt   string
}

// A legendView says which marks some boards have, besides the queens of a solution.
type legendView struct {
	Given, Blocked bool
	// Incomplete is set if they are too many to draw them all.
	Incomplete bool
}

func legendOf(problems ...solver.Problem) (legend legendView) {
	for _, problem := range problems {
		legend.Given = legend.Given || len(problem.Queens) > 0
		legend.Blocked = legend.Blocked || len(problem.Blocked) > 0
		legend.Incomplete = legend.Incomplete || len(problem.Queens) > maxDots || len(problem.Blocked) > maxBlockedDrawn
	}
	return legend
}

type boardView struct {
	Number  int64
	Columns string
	Drawing template.HTML
}

func drawingOf(problem solver.Problem) boardfile.Drawing {
	if len(problem.Blocked) > maxBlockedDrawn {
		problem.Blocked = nil
	}
	if given := problem.Queens; len(given) > maxDots {
		problem.Queens = nil
		for stretch := range slices.Chunk(given, (len(given)+maxDots-1)/maxDots) {
			problem.Queens = append(problem.Queens, stretch[0])
		}
	}
	return boardfile.Drawing{Problem: problem, RowStep: (problem.N + maxDots - 1) / maxDots}
}

// ownBoardsView is the boards that a batch was given.
type ownBoardsView struct {
	Definitions template.HTML
	Boards      []ownBoardView
	Omitted     int
	Legend      legendView
}

type ownBoardView struct {
	Name, About string
	N           int
	Drawing     template.HTML
}

func (s *site) ownBoards(ctx context.Context, id store.BatchID) (ownBoardsView, error) {
	boards, total, err := s.app.OwnBoards(ctx, id, smallBoardsOnPage)
	return ownBoardsView{
		Definitions: template.HTML(boardfile.Drawing{}.Definitions()),
		Boards:      render.Map(boards, ownBoardViewOf),
		Omitted:     total - len(boards),
		Legend:      legendOf(render.Map(boards, func(board spec.NamedProblem) solver.Problem { return board.Problem })...),
	}, err
}

func ownBoardViewOf(board spec.NamedProblem) ownBoardView {
	queens, blocked := len(board.Problem.Queens), len(board.Problem.Blocked)
	drawing := drawingOf(board.Problem)
	about := fmt.Sprintf("N = %d, %s, %s",
		drawing.N, render.Counted(queens, "given queen"), render.Counted(blocked, "blocked square"))
	return ownBoardView{board.Name, about, drawing.N, template.HTML(drawing.Unsolved())}
}

func (s *site) addBoards(r *http.Request, view *jobView) (err error) {
	boards := &boardsView{Unique: wantsUnique(r), Small: view.N <= maxSmallN}
	view.Boards = boards
	size := int64(1)
	if boards.Small {
		size = smallBoardsOnPage
	}
	view.Pager, err = pagerOf(r, size)
	if err != nil {
		return err
	}
	listing, err := s.app.Solutions(r.Context(), view.ID, app.SolutionQuery{Offset: view.Pager.page().Offset, Unique: boards.Unique})
	if err != nil {
		return err
	}
	boards.formats, boards.doubt = formatsOf(listing), doubtOfSolutions(view.Job, listing)
	found, err := solutionPageOf(listing, view.Pager.page())
	if app.KindOf(err) == app.BadInput {
		boards.Caveat = err.Error()
		return nil
	}
	if err != nil {
		return err
	}
	drawing := drawingOf(listing.Problem)
	boards.Legend = legendOf(listing.Problem)
	boards.Definitions = template.HTML(drawing.Definitions()) // a drawing is made of numbers, and holds no user's text
	boards.Caveat, boards.RowStep = listing.Caveat, drawing.RowStep
	view.Pager.more = found.Next > 0
	if !boards.Unique {
		view.Pager.Total = listing.Kept.Int().Int64()
	}
	for i, solution := range found.Solutions {
		columns := strings.Join(render.Map(solution[:min(view.N, maxColumnsListed)], render.Int), " ")
		if view.N > maxColumnsListed {
			columns += " …"
		}
		number := found.Offset + int64(i) + 1
		boards.Boards = append(boards.Boards, boardView{number, columns, template.HTML(drawing.Board(solution))})
	}
	return nil
}
