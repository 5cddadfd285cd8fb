package ledger

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unique"

	"github.com/nqueens-batch/queens/internal/input"
)

// maxEntries is the most shards in a batch.
const maxEntries = 5_000_000

func notALedger(since string) error {
	return fmt.Errorf("this is not a ledger, since %s: `queens ledger JOB --format csv` writes one", since)
}

// contents are what one ledger brings to a join.
type contents struct {
	Subject
	// entries are those of the finished shards, in any order.
	entries []*Entry
	// flaws are what is already known to be wrong with it.
	flaws []string
}

// add keeps the entry if its shard is finished.
func (c *contents) add(entry Entry) error {
	switch {
	case entry.First < 0 || entry.First > entry.Last:
		return fmt.Errorf("units %s are not a range", entry.Units)
	case entry.Subtotal == nil:
		return nil
	case len(c.entries) == maxEntries:
		return fmt.Errorf("a ledger file holds at most %d shards", maxEntries)
	}
	// These are the same on many lines, and each would otherwise keep its whole line in memory.
	entry.Worker, entry.CPU = shared(entry.Worker), shared(entry.CPU)
	entry.Kernel, entry.Build = shared(entry.Kernel), shared(entry.Build)
	c.entries = append(c.entries, &entry)
	return nil
}

func shared[Text ~string](text Text) Text { return unique.Make(text).Value() }

// readFile reads a ledger in CSV or JSON. The name is for errors.
func readFile(file io.Reader, name string) (contents, error) {
	var found contents
	text := bufio.NewReader(input.Decode(file))
	start, err := text.Peek(100)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return found, input.CannotRead(name, err)
	case bytes.Contains(start, []byte(`"queens-export"`)):
		err = errors.New("this is an export file, not a ledger: `queens import` reads it")
	case bytes.HasPrefix(start, []byte("\x1f")):
		err = errors.New("this file is compressed: unzip a ledger first, or give an export file to `queens import`")
	case bytes.HasPrefix(bytes.TrimSpace(start), []byte("{")):
		err = found.readJSON(text)
	default:
		err = found.readCSV(text)
	}
	return found, input.InFile(name, err)
}

// readJSON reads what [Ledger.Write] writes. It believes none of the sums in it.
func (c *contents) readJSON(text io.Reader) error {
	var whole struct {
		Subject
		Shards []Entry `json:"shards"`
	}
	decoder := json.NewDecoder(text)
	if err := decoder.Decode(&whole); err != nil {
		return fmt.Errorf("its JSON is cut short or damaged: %w", err)
	}
	if whole.Shards == nil {
		return notALedger("it has no list of shards")
	}
	if decoder.More() {
		return errors.New("more follows its ledger: keep each ledger in a file of its own")
	}
	c.Subject = whole.Subject
	for _, entry := range whole.Shards {
		if err := c.add(entry); err != nil {
			return fmt.Errorf("shard %d: %w", entry.Shard, err)
		}
	}
	return nil
}
