package report

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/nqueens-batch/queens/solver"
)

// The limits of one picture.
const (
	maxPicturedBoards = 1000
	maxPicturedQueens = 100_000
)

// ErrTooMuchToPicture means that a listing is past the limits of WriteSVG.
var ErrTooMuchToPicture = errors.New("a picture holds at most 1000 boards and 100000 queens")

// ErrTooWideToPicture means that even one of a listing's boards is past those limits.
var ErrTooWideToPicture = fmt.Errorf("%w, and one board has more", ErrTooMuchToPicture)

// The measures of a picture, in pixels.
const (
	squarePixels   = 32
	widestBoard    = 768
	smallestBoard  = 96
	marginPixels   = 16
	captionPixels  = 22
	smallestDetail = 6
)

// svgMarks are drawn on a square of side 1.
const svgMarks = `<defs>
<pattern id="squares" width="2" height="2" patternUnits="userSpaceOnUse"><path d="M1 0h1v1H0v1h1z" fill="#cdb48c"/></pattern>
<path id="queen" d="M.24 .7 .12 .28 .35 .5 .5 .16 .65 .5 .88 .28 .76 .7zM.24 .75h.52v.09H.24z"/>
</defs>
`

// WriteSVG draws the solutions on one sheet. Given queens are red, and blocked
// squares grey. It writes nothing if they are too many.
func (l Listing) WriteSVG(w io.Writer) error {
	var boards []solver.Solution
	for solution, err := range l.Solutions {
		if err != nil {
			return err
		}
		if len(solution) > maxPicturedQueens {
			return ErrTooWideToPicture
		}
		if len(boards) == maxPicturedBoards || (len(boards)+1)*len(solution) > maxPicturedQueens {
			return ErrTooMuchToPicture
		}
		boards = append(boards, slices.Clone(solution))
	}

	side := min(max(l.Problem.N*squarePixels, smallestBoard), widestBoard)
	across := max(int(math.Ceil(math.Sqrt(float64(len(boards))))), 1)
	down := (len(boards) + across - 1) / across
	stepX, stepY := side+marginPixels, side+marginPixels+captionPixels
	var svg bytes.Buffer
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="sans-serif" font-size="14">`+"\n",
		marginPixels+across*stepX, marginPixels+down*stepY)
	fmt.Fprintf(&svg, "<title>Solutions of job %d, N = %d</title>\n%s", l.Job.ID, l.Problem.N, svgMarks)
	scale := float64(side) / float64(l.Problem.N)
	defineBareBoard(&svg, l.Problem, scale)
	svg.WriteString(`<rect width="100%" height="100%" fill="#fff"/>` + "\n")
	for i, board := range boards {
		x, y := marginPixels+i%across*stepX, marginPixels+i/across*stepY+captionPixels
		fmt.Fprintf(&svg, `<text x="%d" y="%d">Solution %d</text>`+"\n", x, y-captionPixels/3, l.Offset+int64(i)+1)
		fmt.Fprintf(&svg, `<g transform="translate(%d %d) scale(%g)"><use href="#board"/>`, x, y, scale)
		drawQueens(&svg, board, l.Problem.Queens, scale)
		svg.WriteString("</g>\n")
	}
	svg.WriteString("</svg>\n")
	_, err := svg.WriteTo(w)
	return err
}

func defineBareBoard(svg *bytes.Buffer, problem solver.Problem, scale float64) {
	fmt.Fprintf(svg, `<defs><g id="board"><rect width="%d" height="%[1]d" fill="#f3e7cf"/>`, problem.N)
	if scale >= smallestDetail {
		fmt.Fprintf(svg, `<rect width="%d" height="%[1]d" fill="url(#squares)"/>`, problem.N)
	}
	// XML readers refuse a very long attribute.
	for squares := range slices.Chunk(problem.Blocked, maxPicturedQueens) {
		svg.WriteString(`<path fill="#6b6f76" d="`)
		for _, square := range squares {
			fmt.Fprintf(svg, "M%d %dh1v1h-1z", square.Col-1, square.Row-1)
		}
		svg.WriteString(`"/>`)
	}
	svg.WriteString("</g></defs>\n")
}

// drawQueens draws crowns, or dots where the squares are too small for those.
func drawQueens(svg *bytes.Buffer, s solver.Solution, given []solver.Square, scale float64) {
	if scale < smallestDetail {
		fmt.Fprintf(svg, `<path stroke="#1d1d1f" stroke-linecap="round" stroke-width="%g" d="`, max(1, 1.5/scale))
		for row, column := range s {
			fmt.Fprintf(svg, "M%d.5 %d.5h0", column-1, row)
		}
		svg.WriteString(`"/>`)
		return
	}
	for row, column := range s {
		fill := "#1d1d1f"
		if slices.Contains(given, solver.Square{Row: row + 1, Col: int(column)}) {
			fill = "#b3261e"
		}
		fmt.Fprintf(svg, `<use href="#queen" x="%d" y="%d" fill="%s"/>`, column-1, row, fill)
	}
}
