// Package search has the work that the methods colour and necklace share: it builds the
// prefixes of one colour and extends them, with a kernel for each instruction set. Read
// docs/internals/colour.md first: it defines the terms used here.
//
// Rows and columns are 0-based here.
package search
