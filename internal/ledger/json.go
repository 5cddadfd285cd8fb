package ledger

import (
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/nqueens-batch/queens/internal/input"
)

const (
	// maxValueBytes bounds one text or number, or the space before it.
	maxValueBytes = 1 << 20
	maxJSONBytes  = 4 << 30
)

// A shardList stands for the shards of a ledger in JSON, which are never all in memory.
type shardList struct{ found bool }

// readJSON reads what [Ledger.Write] writes. It believes none of the sums in it, but it does believe a dispute.
func (j *Join) readJSON(text io.Reader) error {
	var whole struct {
		Subject
		Shards shardList `json:"shards"`
		Check  Check     `json:"check"`
	}
	// A refusal is kept here, since the decoder would reword it.
	var refusal error
	readShards := func(decoder *jsontext.Decoder, list *shardList) error {
		if decoder.PeekKind() != '[' {
			return decoder.SkipValue()
		}
		list.found = true
		return eachItem(decoder, func(shard shardInJSON) error {
			refusal = j.addShard(whole.Subject, shard)
			return refusal
		})
	}
	bounded := &boundedJSON{source: text}
	// To find a name twice, the decoder would have to keep them all.
	bounded.decoder = jsontext.NewDecoder(bounded, jsontext.AllowDuplicateNames(true))
	err := json.UnmarshalDecode(bounded.decoder, &whole, json.WithUnmarshalers(json.UnmarshalFromFunc(readShards)))
	switch {
	case refusal != nil:
		return refusal
	case bounded.refusal != nil:
		return bounded.refusal
	case err != nil:
		return fmt.Errorf("its JSON is cut short or damaged: %s", input.Shorten(err.Error(), 300))
	case !whole.Shards.found:
		return notALedger("it has no list of shards")
	}
	if _, err := bounded.decoder.ReadToken(); !errors.Is(err, io.EOF) {
		return errors.New("more follows its ledger: keep each ledger in a file of its own")
	}
	// A ledger that does not say which of its lines are disputed puts them all in doubt.
	j.source.allDisputed = whole.Check == Disputed && !j.source.hasDisputedLine
	return j.agreeOn(whole.Subject)
}

// A shardInJSON tells a unit that is left out from unit 0.
type shardInJSON struct {
	Entry
	First *int64 `json:"first_unit"`
	Last  *int64 `json:"last_unit"`
}

func (j *Join) addShard(subject Subject, shard shardInJSON) error {
	var err error
	switch {
	case shard.First == nil || shard.Last == nil:
		err = errors.New("it has no first_unit or last_unit")
	case shard.Confirmed < 0 || shard.Confirmed > math.MaxInt32:
		err = fmt.Errorf("%d recounts cannot have confirmed it", shard.Confirmed)
	default:
		shard.Units = Units{*shard.First, *shard.Last}
		err = j.add(subject, shard.Entry)
	}
	if err != nil {
		return fmt.Errorf("shard %d: %w", shard.Shard, err)
	}
	return nil
}

// eachItem reads an array, one item at a time.
func eachItem[Item any](decoder *jsontext.Decoder, visit func(Item) error) error {
	if _, err := decoder.ReadToken(); err != nil {
		return err
	}
	for decoder.PeekKind() != ']' {
		var item Item
		if err := json.UnmarshalDecode(decoder, &item); err != nil {
			return err
		}
		if err := visit(item); err != nil {
			return err
		}
	}
	_, err := decoder.ReadToken()
	return err
}

// A boundedJSON feeds a decoder, and stops it from holding much that it has not yet decoded.
type boundedJSON struct {
	source  io.Reader
	decoder *jsontext.Decoder
	given   int64
	refusal error
}

func (b *boundedJSON) Read(p []byte) (int, error) {
	switch {
	case b.given-b.decoder.InputOffset() > maxValueBytes:
		b.refusal = fmt.Errorf("a value in it is longer than the limit of %s", input.ByteSize(maxValueBytes))
	case b.given > maxJSONBytes:
		b.refusal = fmt.Errorf("it is larger than the limit of %s", input.ByteSize(maxJSONBytes))
	default:
		n, err := b.source.Read(p)
		b.given += int64(n)
		return n, err
	}
	return 0, b.refusal
}
