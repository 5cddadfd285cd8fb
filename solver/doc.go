// Package solver places queens: it holds the boards, the checking of
// solutions, and the methods that count or find them. It is pure computation,
// and the only package of this module that is offered as a library.
//
// A [Task] says what is wanted and a [Method] how to get it. [Plan] cuts a
// task into shards that can run anywhere, in any order; [Run] solves one.
//
// Rows and columns are 1-based throughout.
package solver
