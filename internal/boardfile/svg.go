package boardfile

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/solver"
)

// The limits of one picture.
const (
	maxPicturedBoards = 1000
	maxPicturedQueens = 100_000
	// Above this size the squares are too small to see, and queens are drawn as dots.
	maxCrownedN = 128
)

// The measures of a picture, in pixels.
const (
	squarePixels  = 32
	widestBoard   = 768
	smallestBoard = 96
	marginPixels  = 16
	captionPixels = 22
)

// A Drawing gives the SVG elements of a problem's solutions, with squares of side 1. Given queens
// are red, and blocked squares grey. Each part has a class, by which a page can change its colour.
type Drawing struct {
	solver.Problem
	// RowStep is 1 to draw every queen. A larger board may be drawn with one row in RowStep.
	RowStep int
}

// Definitions gives the shapes that [Drawing.Board] uses. A document needs them once.
func (d Drawing) Definitions() string {
	return `<defs>
<pattern id="squares" width="2" height="2" patternUnits="userSpaceOnUse"><path class="dark-square" d="M1 0h1v1H0v1h1z" fill="#cdb48c"/></pattern>
<path id="queen" d="M.24 .7 .12 .28 .35 .5 .5 .16 .65 .5 .88 .28 .76 .7zM.24 .75h.52v.09H.24z"/>
<g id="board">` + d.squares() + "</g></defs>\n"
}

// squares draws the board with its blocked squares, and no queen.
func (d Drawing) squares() string {
	var svg strings.Builder
	fmt.Fprintf(&svg, `<rect class="light-square" width="%d" height="%[1]d" fill="#f3e7cf"/>`, d.N)
	if d.N <= maxCrownedN {
		fmt.Fprintf(&svg, `<rect width="%d" height="%[1]d" fill="url(#squares)"/>`, d.N)
	}
	// XML readers refuse a very long attribute.
	for squares := range slices.Chunk(d.Blocked, maxPicturedQueens) {
		svg.WriteString(`<path class="blocked" fill="#6b6f76" d="`)
		for _, square := range squares {
			fmt.Fprintf(&svg, "M%d %dh1v1h-1z", square.Col-1, square.Row-1)
		}
		svg.WriteString(`"/>`)
	}
	return svg.String()
}

// Unsolved draws the squares and the given queens. It can use the definitions of any drawing.
func (d Drawing) Unsolved() string {
	if d.N > maxCrownedN {
		return d.squares() + d.givenDots()
	}
	var svg strings.Builder
	for _, queen := range d.Queens {
		fmt.Fprintf(&svg, `<use href="#queen" x="%d" y="%d" class="given"/>`, queen.Col-1, queen.Row-1)
	}
	return d.squares() + svg.String()
}

// givenDots draws the given queens of a large board, larger than the others.
func (d Drawing) givenDots() string {
	if len(d.Queens) == 0 {
		return ""
	}
	var svg strings.Builder
	fmt.Fprintf(&svg, `<path class="dots given" stroke="#b3261e" stroke-linecap="round" stroke-width="%g" d="`, 3*d.dotWidth())
	for _, queen := range d.Queens {
		fmt.Fprintf(&svg, "M%d.5 %d.5h0", queen.Col-1, queen.Row-1)
	}
	return svg.String() + `"/>`
}

func (d Drawing) dotWidth() float64 { return max(1, 1.5*float64(d.N)/widestBoard) }

// Board draws the squares and the solution's queens.
func (d Drawing) Board(solution solver.Solution) string {
	var svg strings.Builder
	svg.WriteString(`<use href="#board"/>`)
	if d.N > maxCrownedN {
		fmt.Fprintf(&svg, `<path class="dots" stroke="#1d1d1f" stroke-linecap="round" stroke-width="%g" d="`, d.dotWidth())
		for row := 0; row < len(solution); row += d.RowStep {
			fmt.Fprintf(&svg, "M%d.5 %d.5h0", solution[row]-1, row)
		}
		return svg.String() + `"/>` + d.givenDots()
	}
	for row, column := range solution {
		style := `class="queen" fill="#1d1d1f"`
		if slices.Contains(d.Queens, solver.Square{Row: row + 1, Col: int(column)}) {
			style = `class="given" fill="#b3261e"`
		}
		fmt.Fprintf(&svg, `<use href="#queen" x="%d" y="%d" %s/>`, column-1, row, style)
	}
	return svg.String()
}

// FitsPicture reports whether [Listing.WriteSVG] draws that many boards of size n.
func FitsPicture(boards int64, n int) bool {
	return boards <= maxPicturedBoards && boards*int64(n) <= maxPicturedQueens
}

// WriteSVG draws the solutions in one picture. If they are too many, it writes nothing and returns an [*input.Error].
func (l Listing) WriteSVG(w io.Writer) error {
	drawing := Drawing{Problem: l.Problem, RowStep: 1}
	var boards []string
	for solution, err := range l.Solutions {
		switch {
		case err != nil:
			return err
		case len(solution) > maxPicturedQueens:
			return input.Errorf("a picture holds at most %d queens, and one board has more: choose the format list", maxPicturedQueens)
		case !FitsPicture(int64(len(boards)+1), len(solution)):
			return input.Errorf("a picture holds at most %d boards and %d queens: pick fewer, or choose the format list",
				maxPicturedBoards, maxPicturedQueens)
		}
		boards = append(boards, drawing.Board(solution))
	}

	side := min(max(drawing.N*squarePixels, smallestBoard), widestBoard)
	across := max(int(math.Ceil(math.Sqrt(float64(len(boards))))), 1)
	down := (len(boards) + across - 1) / across
	stepX, stepY := side+marginPixels, side+marginPixels+captionPixels
	var svg bytes.Buffer
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="sans-serif" font-size="14">`+"\n",
		marginPixels+across*stepX, marginPixels+down*stepY)
	fmt.Fprintf(&svg, "<title>Solutions of job %d, N = %d</title>\n%s", l.Job, drawing.N, drawing.Definitions())
	svg.WriteString(`<rect width="100%" height="100%" fill="#fff"/>` + "\n")
	for i, board := range boards {
		x, y := marginPixels+i%across*stepX, marginPixels+i/across*stepY+captionPixels
		fmt.Fprintf(&svg, `<text x="%d" y="%d">Solution %d</text>`+"\n", x, y-captionPixels/3, l.Offset+int64(i)+1)
		fmt.Fprintf(&svg, `<g transform="translate(%d %d) scale(%g)">%s</g>`+"\n", x, y, float64(side)/float64(drawing.N), board)
	}
	svg.WriteString("</svg>\n")
	_, err := svg.WriteTo(w)
	return err
}
