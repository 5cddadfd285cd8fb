package boardfile

import (
	"slices"

	"github.com/nqueens-batch/queens/solver"
)

func (r *SolutionReader) addList(line int, numbers []int32) {
	n, followsGrid, isCounting := len(numbers), len(r.rows) == len(numbers), len(numbers) >= smallestSolved && numbers[0] <= 1
	for i := 1; isCounting && i < n; i++ {
		isCounting = numbers[i] == numbers[i-1]+1
	}
	r.endGrid()
	r.endSquares()
	switch header := r.counting; {
	case r.Shape == ShapeList:
	case isCounting && followsGrid:
		return
	case r.inCSV && (r.namedColumns > 0 && n != r.namedColumns || n == r.size-1):
		r.fail(line, "this row has %d columns, unlike those above it: mend it, or give --as list if the boards differ in size", n)
	case r.inCSV && r.count == 2 && n == r.size && n == r.firstSize+1:
		r.fail(line, "this row has %d columns, but the first has one fewer: mend that, or give --as list if the boards differ in size", n)
	case r.inCSV && r.count == 0 && header.ZeroBased && len(header.Columns) == n:
		if r.counting, r.Skipped = (ParsedSolution{}), r.Skipped+1; !slices.Contains(numbers, int32(n)) {
			r.fail(header.Line, "this may be a header or a solution that counts from 0: delete it if it is a header, or else give --as list")
		}
	case isCounting && r.nextSerial == 0:
		r.emitCounting()
		r.counting = r.asList(line, slices.Clone(numbers))
		return
	}
	r.emit(r.asList(line, r.withoutSerial(line, numbers)))
}

func (r *SolutionReader) emitCounting() {
	if held := r.counting; held.Line > 0 {
		r.counting = ParsedSolution{}
		r.emit(held)
	}
}

// withoutSerial removes a number that stands before the columns: a serial number, the size, or the unused slot 0 of an array.
func (r *SolutionReader) withoutSerial(line int, numbers []int32) []int32 {
	isSolution := func(numbers []int32) bool {
		return solver.NewVerifier(solver.Problem{N: len(numbers)}).Verify(new(SolutionReader).asList(0, slices.Clone(numbers)).Columns) == nil
	}
	first, rest := int(numbers[0]), numbers[1:]
	switch mayBeExtra := slices.Contains([]int{-1, 0, 1, r.countOfSize, r.countOfSize + 1, len(rest)}, first); {
	case mayBeExtra && r.N > 0 && len(rest) == r.N:
	case r.nextSerial > 0 && first == r.nextSerial:
		r.nextSerial, r.firstSerialLine = first+1, 0
	case mayBeExtra && r.firstSerialLine+r.N == 0 && r.Shape == "" && len(rest) >= smallestSolved && !isSolution(numbers) && isSolution(rest):
		r.nextSerial, r.firstSerialLine = first+1, line
	default:
		r.nextSerial = 0
		return numbers
	}
	return rest
}

// asList makes the numbers 1-based. A solution has a 0 if it is 0-based, and an N if it is not. A list with neither is like the one before.
func (r *SolutionReader) asList(line int, numbers []int32) ParsedSolution {
	r.zeroBased = !slices.Contains(numbers, int32(len(numbers))) && (r.zeroBased || slices.Contains(numbers, 0))
	for i := 0; r.zeroBased && i < len(numbers); i++ {
		numbers[i]++
	}
	return ParsedSolution{Line: line, Shape: ShapeList, Columns: numbers, ZeroBased: r.zeroBased}
}

// addLoneNumber skips a serial number, a total or a size. The first few numbers of a file may be any of those.
func (r *SolutionReader) addLoneNumber(line, value int) {
	r.endGrid()
	r.endSquares()
	r.Skipped, r.loneNumbers, r.lone = r.Skipped+1, r.loneNumbers+1, new(SolutionReader).asList(line, []int32{int32(value)})
	isSerialOrSize := r.loneNumbers > 1 && slices.Contains([]int{1, r.count + 1, r.countOfSize + 1, r.size, r.size + 1}, value)
	if (r.count > 0 || r.loneNumbers > 3) && value != r.count && value != r.countOfSize && !isSerialOrSize {
		r.fail(line, "%d is no solution, serial number, size or total: write each solution on one line, with spaces between its columns", value)
	}
}

// endLists is called at the end of the file. If just one number stood alone, it may be the solution for N = 1.
func (r *SolutionReader) endLists() {
	if r.emitCounting(); r.firstSerialLine > 0 {
		r.fail(r.firstSerialLine, "the first number may be a column, a serial number or an unused slot: give the board's size with -n")
	}
	if r.loneNumbers == 1 && r.lone.Columns[0] == 1 && (r.count == 0 && (r.Skipped == 1 || r.N == 1 || !r.lone.ZeroBased) || r.count > r.countOfSize) {
		r.Skipped--
		r.emit(r.lone)
	}
}
