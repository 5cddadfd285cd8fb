package boardfile

// A Shape is a way to write a solution.
type Shape string

// The shapes.
const (
	ShapeList    Shape = "list"    // the column of each row's queen
	ShapeSquares Shape = "squares" // each queen's row and column
	ShapeGrid    Shape = "grid"    // a mark for every square
)

// Shapes lists every shape.
var Shapes = []Shape{ShapeList, ShapeSquares, ShapeGrid}
