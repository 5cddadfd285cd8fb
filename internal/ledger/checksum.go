package ledger

import (
	"errors"
	"fmt"
	"hash/crc32"
	"strings"
)

// checksum guards what a line counts and its subtotal against accidents, though not against forgers.
// It starts with letters, so that no spreadsheet takes it for a number or a date.
func (s Subject) checksum(e Entry) string {
	text := fmt.Appendf(nil, "%d,%s,%s,%s,%d,%d,%s", s.N, s.Method, s.Goal, s.Board, e.First, e.Last, e.Subtotal)
	return fmt.Sprintf("ck%08x", crc32.ChecksumIEEE(text))
}

// verify passes a line with no checksum, as releases 1 and 2 wrote them.
func (s Subject) verify(e Entry) error {
	if e.Checksum == "" || strings.EqualFold(e.Checksum, s.checksum(e)) {
		return nil
	}
	return errors.New("it fails its checksum: it is cut short, or its numbers were changed, " +
		"as a spreadsheet does to those of over 15 digits: use the original file")
}
