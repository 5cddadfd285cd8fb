package ledger

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/nqueens-batch/queens/internal/input"
)

const (
	// maxValueBytes bounds what must be read whole: a text, or shards that come before their n and method.
	maxValueBytes = 16 << 20
	maxJSONBytes  = 4 << 30
)

// A shardList stands for the shards of a ledger in JSON.
type shardList struct {
	found bool
	// early is their text, if they came before what they count.
	early []byte
}

// A jsonReader adds one ledger in JSON to a join.
type jsonReader struct {
	*Join
	whole struct {
		Subject
		Shards shardList `json:"shards"`
		Check  Check     `json:"check"`
	}
}

// readJSON reads what [Ledger.Write] writes. It believes none of the sums in it, but it does believe a dispute.
func (j *Join) readJSON(text io.Reader) error {
	r, bounded := &jsonReader{Join: j}, &boundedJSON{source: text}
	// To find a name twice, the decoder would have to keep them all.
	bounded.decoder = jsontext.NewDecoder(bounded, jsontext.AllowDuplicateNames(true))
	err := json.UnmarshalDecode(bounded.decoder, &r.whole, json.WithUnmarshalers(json.UnmarshalFromFunc(r.readList)))
	if early := r.whole.Shards.early; err == nil && early != nil {
		err = r.addShards(jsontext.NewDecoder(bytes.NewBuffer(early)))
	}
	if err != nil {
		return explainJSON(err)
	}
	if !r.whole.Shards.found {
		return notALedger("it has no list of shards")
	}
	if _, err := bounded.decoder.ReadToken(); !errors.Is(err, io.EOF) {
		return errors.New("more follows its ledger: keep each ledger in a file of its own")
	}
	// A ledger that does not say which of its lines are disputed puts them all in doubt.
	j.source.allDisputed = r.whole.Check == Disputed && !j.source.hasDisputedLine
	return j.agreeOn(r.whole.Subject)
}

// explainJSON takes a refusal of ours out of the decoder's wording, and rewords the decoder's own errors.
func explainJSON(err error) error {
	if refusal, ok := errors.AsType[*input.Error](err); ok {
		return refusal
	}
	if wrong, ok := errors.AsType[*json.SemanticError](err); ok {
		cause := cmp.Or(wrong.Err, errors.New("that is the wrong kind of value"))
		return fmt.Errorf("its JSON is damaged at %s: %w", input.Quote(string(wrong.JSONPointer)), cause)
	}
	return fmt.Errorf("its JSON is cut short or damaged: %s", input.Shorten(strings.TrimPrefix(err.Error(), "jsontext: "), 300))
}

func (r *jsonReader) readList(decoder *jsontext.Decoder, list *shardList) error {
	if decoder.PeekKind() != '[' || list.found {
		_, unreadable := decoder.ReadToken()
		return cmp.Or(unreadable, errors.New("a ledger has one list of shards"))
	}
	list.found = true
	if cmp.Or(r.whole.N, r.N) != 0 && cmp.Or(r.whole.Method, r.Method) != "" {
		return r.addShards(decoder)
	}
	early, err := decoder.ReadValue()
	list.early = early.Clone()
	return err
}

// addShards reads an array, one shard at a time.
func (r *jsonReader) addShards(decoder *jsontext.Decoder) error {
	if _, err := decoder.ReadToken(); err != nil {
		return err
	}
	for decoder.PeekKind() != ']' {
		var shard shardInJSON
		if err := json.UnmarshalDecode(decoder, &shard); err != nil {
			return err
		}
		if err := r.addShard(shard); err != nil {
			return input.Errorf("shard %d: %w", shard.Shard, err)
		}
	}
	_, err := decoder.ReadToken()
	return err
}

// A shardInJSON tells a unit that is left out from unit 0.
type shardInJSON struct {
	Entry
	First *int64 `json:"first_unit"`
	Last  *int64 `json:"last_unit"`
}

func (r *jsonReader) addShard(shard shardInJSON) error {
	switch {
	case shard.First == nil || shard.Last == nil:
		return errors.New("it has no first_unit or last_unit")
	case shard.Confirmed < 0 || shard.Confirmed > math.MaxInt32:
		return fmt.Errorf("%d recounts cannot have confirmed it", shard.Confirmed)
	}
	shard.Units = Units{*shard.First, *shard.Last}
	return r.add(r.whole.Subject, shard.Entry)
}

// A boundedJSON feeds a decoder, and stops it from holding much that it has not yet decoded.
type boundedJSON struct {
	source  io.Reader
	decoder *jsontext.Decoder
	given   int64
}

func (b *boundedJSON) Read(p []byte) (int, error) {
	switch {
	case b.given-b.decoder.InputOffset() > maxValueBytes:
		return 0, input.Errorf("a value in it is longer than the limit of %s: "+
			"if that is its shards, put its n and method before them, or give -n and -m", input.ByteSize(maxValueBytes))
	case b.given > maxJSONBytes:
		return 0, input.Errorf("it is larger than the limit of %s", input.ByteSize(maxJSONBytes))
	}
	n, err := b.source.Read(p[:min(len(p), 1<<20)])
	b.given += int64(n)
	return n, err
}
