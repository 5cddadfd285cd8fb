package archive

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/nqueens-batch/queens/store"
)

// readLedgerJSON reads what `queens ledger --format json` writes. It believes none of the sums in it.
func readLedgerJSON(text io.Reader, ledger *LedgerFile) error {
	decoder := json.NewDecoder(text)
	var whole struct {
		Subject
		Shards []store.Entry `json:"shards"`
	}
	switch err := decoder.Decode(&whole); {
	case err != nil:
		return fmt.Errorf("its JSON is cut short or damaged: %w", err)
	case whole.Shards == nil:
		return errors.New("this is not a ledger, since it has no list of shards: `queens ledger JOB --format csv` writes one")
	case decoder.More():
		return errors.New("more follows its ledger: keep each ledger in a file of its own")
	}
	ledger.Subject = whole.Subject
	for _, shard := range whole.Shards {
		if err := ledger.add(shard, 0); err != nil {
			return fmt.Errorf("shard %d: %w", shard.Shard, err)
		}
	}
	return nil
}
