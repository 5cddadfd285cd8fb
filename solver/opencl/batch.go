package opencl

import "github.com/nqueens-batch/queens/solver/internal/offload"

// A batch is products of one family, whose tables are on the device together.
type batch struct {
	family   *offload.Family
	products []product
	owners   []owner // for each product
	searches [2][]batchSearch
	weights  []uint32
	entries  int // in all the tables
}

// A product matches Product in multiply.cl.
type product struct {
	table, firstWeight, weights, blackRows uint32
}

const productBytes = 16

// An owner says what to do with a product's sum.
type owner struct {
	unit    int64
	divisor uint32
}

type batchSearch struct {
	offload.Search
	// firstEntry is where its table begins.
	firstEntry uint32
}

func (b *batch) reset() {
	*b = batch{
		products: b.products[:0], owners: b.owners[:0], weights: b.weights[:0],
		searches: [2][]batchSearch{b.searches[offload.Black][:0], b.searches[offload.White][:0]},
	}
}

func (b *batch) hasRoomFor(p *offload.Product, l limits) bool {
	searches := len(b.searches[offload.Black]) + len(b.searches[offload.White])
	return p.Family == b.family &&
		b.entries+p.Family.Tables()*len(p.Family.Cos) <= l.tableEntries &&
		searches+p.Family.Tables() <= mostSearches &&
		len(b.weights)+len(p.Weights) <= mostWeights
}

func (b *batch) add(p *offload.Product) {
	b.family = p.Family
	b.products = append(b.products, product{uint32(b.entries), uint32(len(b.weights)), uint32(len(p.Weights)), uint32(p.BlackRows)})
	b.owners = append(b.owners, owner{p.Unit, p.Divisor})
	b.weights = append(b.weights, p.Weights...)
	for colour, searches := range p.Searches {
		for _, s := range searches {
			b.searches[colour] = append(b.searches[colour], batchSearch{s, uint32(b.entries + int(s.Table)*len(p.Family.Cos))})
		}
	}
	b.entries += p.Family.Tables() * len(p.Family.Cos)
}
