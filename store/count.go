package store

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"

	"github.com/jackc/pgx/v5/pgtype"
)

// A Count is an exact whole number of any size, or absent. It is numeric in
// SQL, and in JSON a decimal string or null.
type Count struct {
	value *big.Int
}

// CountOf wraps a number. Nil gives the absent count.
func CountOf(value *big.Int) Count { return Count{value} }

// Int returns the number, which the caller must not change, or nil.
func (c Count) Int() *big.Int { return c.value }

// Absent reports whether there is no count. A count of 0 is not absent.
func (c Count) Absent() bool { return c.value == nil }

// IsZero is [Count.Absent] under the name that JSON's omitzero looks for. It is false for a count of 0.
func (c Count) IsZero() bool { return c.Absent() }

// String returns every digit, or "" if the count is absent.
func (c Count) String() string {
	if c.value == nil {
		return ""
	}
	return c.value.String()
}

// MarshalJSON writes a string, since most JSON readers round numbers past 2^53.
func (c Count) MarshalJSON() ([]byte, error) {
	if c.value == nil {
		return []byte("null"), nil
	}
	return fmt.Appendf(nil, `"%s"`, c.value), nil
}

// UnmarshalJSON reads what [Count.MarshalJSON] writes.
func (c *Count) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		c.value = nil
		return nil
	}
	digits := countInJSON.FindSubmatch(data)
	if digits == nil || len(digits[1]) > maxCountDigits {
		return fmt.Errorf(`%.40s is not a count: write up to %d digits in quotes, such as "92"`, data, maxCountDigits)
	}
	c.value, _ = new(big.Int).SetString(string(digits[1]), 10)
	return nil
}

// maxCountDigits is the most that Postgres stores.
const maxCountDigits = 131_072

var countInJSON = regexp.MustCompile(`^"(\d+)"$`)

// NumericValue implements [pgtype.NumericValuer].
func (c Count) NumericValue() (pgtype.Numeric, error) {
	return pgtype.Numeric{Int: c.value, Valid: c.value != nil}, nil
}

// ScanNumeric implements [pgtype.NumericScanner].
func (c *Count) ScanNumeric(number pgtype.Numeric) error {
	if !number.Valid {
		c.value = nil
		return nil
	}
	if number.Int == nil || number.Exp < 0 {
		return errors.New("a stored count is not a whole number")
	}
	// Trailing zeros arrive as an exponent.
	scale := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(number.Exp)), nil)
	c.value = scale.Mul(scale, number.Int)
	return nil
}
