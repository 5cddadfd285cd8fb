package ledger

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/nqueens-batch/queens/internal/input"
)

func notALedger(since string) error {
	return fmt.Errorf("this is not a ledger, since %s: `queens ledger JOB --format csv` writes one", since)
}

// AddFile adds a ledger in CSV or JSON.
func (j *Join) AddFile(file io.Reader, name string) error {
	text := bufio.NewReader(input.Decode(file))
	start, err := text.Peek(100)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return input.CannotRead(name, err)
	case bytes.Contains(start, []byte(`"queens-export"`)):
		return input.InFile(name, errors.New("this is an export file, not a ledger: `queens import` reads it"))
	case bytes.HasPrefix(start, []byte("\x1f")):
		return input.InFile(name, errors.New("this file is compressed: unzip a ledger first, or give an export file to `queens import`"))
	case bytes.HasPrefix(bytes.TrimSpace(start), []byte("{")):
		return j.addSource(name, func() error { return input.InFile(name, j.readJSON(text)) })
	default:
		return j.addSource(name, func() error { return input.InFile(name, j.readCSV(text)) })
	}
}

// readJSON reads what [Ledger.Write] writes. It believes none of the sums in it.
func (j *Join) readJSON(text io.Reader) error {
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
	if err := j.agreeOn(whole.Subject); err != nil {
		return err
	}
	for _, entry := range whole.Shards {
		if err := j.add(whole.Subject, entry); err != nil {
			return fmt.Errorf("shard %d: %w", entry.Shard, err)
		}
	}
	return nil
}
