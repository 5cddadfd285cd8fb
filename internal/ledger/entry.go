package ledger

import (
	"fmt"
	"math"
	"math/big"
	"regexp"

	"github.com/nqueens-batch/queens/solver"
)

// An Entry is one shard in a ledger.
type Entry struct {
	Shard int32 `json:"shard"`
	Units
	// Subtotal is nil, and the rest empty, unless the shard is finished.
	Subtotal   *Count        `json:"subtotal"`
	CPUSeconds float64       `json:"cpu_seconds"`
	Worker     string        `json:"worker"`
	CPU        string        `json:"cpu"`
	Kernel     solver.Kernel `json:"kernel"`
	Build      string        `json:"build"`
	// Confirmed is the number of recounts that gave the same subtotal.
	Confirmed int `json:"confirmed"`
	// Disputed is set if the job that counted it was disputed.
	Disputed bool `json:"disputed,omitempty"`
	// Checksum is set only while the entry is written or read.
	Checksum string `json:"checksum"`

	// source is empty unless the entry is in a join. line is 0 unless it was read from CSV.
	source string
	line   int
	// repeats is how many more lines of a join have the same units and subtotal.
	repeats int
}

// place tells a person where to find the entry.
func (e Entry) place() string {
	switch {
	case e.line > 0:
		return fmt.Sprintf("%s, line %d", e.source, e.line)
	case e.source != "":
		return fmt.Sprintf("%s, shard %d", e.source, e.Shard)
	default:
		return fmt.Sprintf("shard %d", e.Shard)
	}
}

// absorb makes the entry stand for another with the same result too. That is a recount, unless it is only a copy.
func (e *Entry) absorb(other Entry) {
	e.repeats++
	e.Disputed = e.Disputed || other.Disputed
	e.Confirmed = max(e.Confirmed, other.Confirmed)
	if e.Worker != other.Worker || !isRounded(e.CPUSeconds, other.CPUSeconds) && !isRounded(other.CPUSeconds, e.CPUSeconds) {
		e.Confirmed = max(e.Confirmed, 1)
	}
}

// isRounded reports whether seconds is exact, to some number of decimal places, as a spreadsheet may save it.
func isRounded(seconds, exact float64) bool {
	for scale := 1.0; scale <= 1e9; scale *= 10 {
		if math.Round(exact*scale)/scale == seconds {
			return true
		}
	}
	return seconds == exact
}

// Units is a [solver.Range] as ledgers write it.
type Units struct {
	First int64 `json:"first_unit"`
	Last  int64 `json:"last_unit"`
}

func (u Units) String() string { return fmt.Sprintf("%d-%d", u.First, u.Last) }

// holds reports whether other is a range that lies within u.
func (u Units) holds(other Units) bool {
	return u.First <= other.First && other.First <= other.Last && other.Last <= u.Last
}

// widen makes u the shortest range that also holds other.
func (u *Units) widen(other Units) {
	u.First = min(u.First, other.First)
	u.Last = max(u.Last, other.Last)
}

// A Count is a number of solutions. In JSON it is a string, since most readers round numbers past 2^53.
type Count big.Int

// Int returns the same number, not a copy.
func (c *Count) Int() *big.Int { return (*big.Int)(c) }

func (c *Count) add(other *big.Int) { c.Int().Add(c.Int(), other) }

// String returns every digit, or "" for nil.
func (c *Count) String() string {
	if c == nil {
		return ""
	}
	return c.Int().String()
}

// MarshalText implements [encoding.TextMarshaler].
func (c *Count) MarshalText() ([]byte, error) { return c.Int().MarshalText() }

var countInJSON = regexp.MustCompile(`^"(\d{1,100})"$`)

// UnmarshalJSON takes only digits in quotes, since a bare number may have been rounded.
func (c *Count) UnmarshalJSON(data []byte) error {
	digits := countInJSON.FindSubmatch(data)
	if digits == nil {
		return fmt.Errorf(`%.40s is not a count: write up to 100 digits in quotes, such as "92"`, data)
	}
	c.Int().SetString(string(digits[1]), 10)
	return nil
}
