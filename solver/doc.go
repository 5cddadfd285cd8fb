// Package solver counts, finds and verifies solutions to the N-Queens problem. It does no input or
// output, and is the only package of this module that is offered as a library.
//
// A [Task] says what is wanted, and a [Method] is an algorithm that gets it. [Plan] cuts a task
// into shards that can run anywhere and in any order, [Run] solves one, and [Combine] adds them up.
//
// Rows and columns are 1-based throughout.
package solver
