package ledger

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/solver"
)

const (
	// linesInPage keeps a growing list from being copied.
	linesInPage = 4096
	// maxDetailBytes has room for about 150,000 workers. Each takes detailOverhead and its text.
	maxDetailBytes = 48 << 20
	detailOverhead = 250
)

// lines holds finished entries in 48 bytes each, which the garbage collector need not scan.
type lines struct {
	pages [][]packedEntry
	count int

	details     []detail
	detailIndex map[detail]int32
	detailBytes int
}

type packedEntry struct {
	Units
	subtotal                       uint64
	cpuSeconds                     float64
	shard, line, confirmed, detail int32
}

// A detail is the part of an entry that many others have too, or that hardly any has.
type detail struct {
	worker, cpu, kernel, build string
	// hugeSubtotal has the digits of one that needs over 64 bits.
	hugeSubtotal string
	disputed     bool
}

func (l *lines) add(e Entry) error {
	d := detail{worker: e.Worker, cpu: e.CPU, kernel: string(e.Kernel), build: e.Build, disputed: e.Disputed}
	packed := packedEntry{
		Units: e.Units, cpuSeconds: e.CPUSeconds, shard: e.Shard, line: int32(e.line), confirmed: int32(e.Confirmed),
	}
	if e.Subtotal.Int().IsUint64() {
		packed.subtotal = e.Subtotal.Int().Uint64()
	} else {
		d.hugeSubtotal = e.Subtotal.String()
	}
	packed.detail = l.indexOf(d)
	if l.detailBytes > maxDetailBytes {
		return fmt.Errorf("the different workers, CPUs and builds take more than the limit of %s: empty those columns",
			input.ByteSize(maxDetailBytes))
	}
	if l.count%linesInPage == 0 {
		l.pages = append(l.pages, make([]packedEntry, linesInPage))
	}
	*l.packed(l.count) = packed
	l.count++
	return nil
}

func (l *lines) indexOf(d detail) int32 {
	if index, known := l.detailIndex[d]; known {
		return index
	}
	for _, text := range []*string{&d.worker, &d.cpu, &d.kernel, &d.build, &d.hugeSubtotal} {
		*text = strings.Clone(*text) // it would keep its whole line in memory
		l.detailBytes += len(*text)
	}
	l.detailBytes += detailOverhead
	if l.detailIndex == nil {
		l.detailIndex = map[detail]int32{}
	}
	index := int32(len(l.details))
	l.details, l.detailIndex[d] = append(l.details, d), index
	return index
}

func (l *lines) packed(i int) *packedEntry { return &l.pages[i/linesInPage][i%linesInPage] }

// entry returns the one that was added after i others.
func (l *lines) entry(i int) Entry {
	packed := l.packed(i)
	d := l.details[packed.detail]
	subtotal := new(big.Int).SetUint64(packed.subtotal)
	if d.hugeSubtotal != "" {
		subtotal.SetString(d.hugeSubtotal, 10)
	}
	return Entry{
		Shard: packed.shard, Units: packed.Units, Subtotal: (*Count)(subtotal), CPUSeconds: packed.cpuSeconds,
		Worker: d.worker, CPU: d.cpu, Kernel: solver.Kernel(d.kernel), Build: d.build,
		Confirmed: int(packed.confirmed), Disputed: d.disputed, line: int(packed.line),
	}
}

// sameResult reports whether entry i has the other's units and subtotal.
func (l *lines) sameResult(i int, other Entry) bool {
	return l.packed(i).Units == other.Units && l.entry(i).Subtotal.Int().Cmp(other.Subtotal.Int()) == 0
}

// byUnits returns the entries' indexes in the order of their units.
func (l *lines) byUnits() []int32 {
	order := indexes(l.count)
	slices.SortFunc(order, func(i, j int32) int {
		a, b := l.packed(int(i)), l.packed(int(j))
		return cmp.Or(cmp.Compare(a.First, b.First), cmp.Compare(a.Last, b.Last), cmp.Compare(i, j))
	})
	return order
}

func indexes(count int) []int32 {
	all := make([]int32, count)
	for i := range all {
		all[i] = int32(i)
	}
	return all
}
