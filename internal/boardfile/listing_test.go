package boardfile_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/nqueens-batch/queens/internal/boardfile"
	"github.com/nqueens-batch/queens/internal/input/inputtest"
	"github.com/nqueens-batch/queens/solver"
)

// diagonalListing repeats a board with its queens on one diagonal: a drawing need not be valid.
func diagonalListing(n, copies int) boardfile.Listing {
	board := make(solver.Solution, n)
	for row := range board {
		board[row] = int32(row + 1)
	}
	return boardfile.Listing{Problem: solver.Problem{N: n}, Solutions: func(yield func(solver.Solution, error) bool) {
		for i := 0; i < copies && yield(board, nil); i++ {
		}
	}}
}

func TestWideBoardsAreNotDrawn(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		n        int
		terminal bool
		queens   int
	}{
		"fits a terminal": {64, true, 64},
		"past a terminal": {65, true, 0},
		"fits a file":     {1000, false, 1000},
		"past a file":     {1001, false, 0},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var out strings.Builder
			err := diagonalListing(test.n, 1).WriteBoards(&out, test.terminal)
			queens, excused := strings.Count(out.String(), "Q"), strings.Contains(out.String(), "too many to draw")
			if err != nil || queens != test.queens || excused != (queens == 0) {
				t.Errorf("%d queens drawn, excused %t, error %v; want %d", queens, excused, err, test.queens)
			}
		})
	}
}

func TestBoardPicture(t *testing.T) {
	t.Parallel()
	listing := diagonalListing(4, 3)
	listing.Problem.Queens = []solver.Square{{Row: 2, Col: 2}}
	var out bytes.Buffer
	if err := listing.WriteSVG(&out); err != nil {
		t.Fatal(err)
	}
	var picture struct {
		Captions []string `xml:"text"`
		Marks    []struct {
			X    int    `xml:"x,attr"`
			Fill string `xml:"fill,attr"`
		} `xml:"g>use"`
	}
	if err := xml.Unmarshal(out.Bytes(), &picture); err != nil {
		t.Fatal(err)
	}
	// Each board is its squares and then its four queens.
	if len(picture.Captions) != 3 || len(picture.Marks) != 15 || picture.Marks[2].X != 1 || picture.Marks[2].Fill == picture.Marks[1].Fill {
		t.Errorf("want 3 boards, each with its second queen set apart: %+v", picture)
	}
	for _, tooMuch := range []boardfile.Listing{diagonalListing(4, 1001), diagonalListing(100_001, 1)} {
		inputtest.CheckRefusal(t, tooMuch.WriteSVG(io.Discard), "a picture holds at most")
	}
}

func TestABrokenListingIsNotClosedAsIfWhole(t *testing.T) {
	t.Parallel()
	listing := diagonalListing(4, 0)
	listing.Solutions = func(yield func(solver.Solution, error) bool) { yield(nil, io.ErrUnexpectedEOF) }
	var out strings.Builder
	if err := listing.WriteJSON(&out); !errors.Is(err, io.ErrUnexpectedEOF) || strings.Contains(out.String(), "}") {
		t.Errorf("wrote %q, with error %v", out.String(), err)
	}
}
