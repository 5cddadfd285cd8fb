// Multiplies black's tables by white's. The host defines LANES and USUAL_WEIGHT.
//
// No entry is above 2^26, so a pattern's sum over at most 2^10 cuts fits in 64 bits. Weighted sums have 128.

// A Product matches the type product in Go.
typedef struct {
  uint table, firstWeight, weights, blackRows;
} Product;

// A Sum has its low half in x and its high half in y.
typedef ulong2 Sum;

Sum plus(Sum a, Sum b) {
  const ulong low = a.x + b.x;
  return (Sum)(low, a.y + b.y + (low < a.x));
}

// atOrAfter returns the first line of the set from that one on, round the torus.
uint atOrAfter(uint set, uint line) {
  const uint later = set >> line << line, lines = later ? later : set;
  return 31 - clz(lines & -lines);
}

uint evenLines(uint mask) {
  uint lines = 0;
  for (uint bit = 0; bit < 16; bit++) lines |= (mask >> bit & 1) << 2 * bit;
  return lines;
}

// overCuts sums B x W over the n x n cuts of one pattern, whose entries lie stride apart. At any cut, a
// colour has as many placements as at the cut before its own next row and its own next column.
ulong overCuts(global const uint *entries, uint stride, uint n, uint blackRows, uint blackColumns) {
  const uint all = UINT_MAX >> (32 - n);
  const uint firstBlack = atOrAfter(blackColumns, 0), firstWhite = atOrAfter(all ^ blackColumns, 0);
  ulong sum = 0;
  for (uint row = 0; row < n; row++) {
    global const uint *blackRow = entries + atOrAfter(blackRows, row) * n * stride;
    global const uint *whiteRow = entries + atOrAfter(all ^ blackRows, row) * n * stride;
    uint black = blackRow[firstBlack * stride], white = whiteRow[firstWhite * stride];
    for (uint column = n; column-- > 0;) {
      const bool isBlack = blackColumns >> column & 1;
      const uint entry = (isBlack ? blackRow : whiteRow)[column * stride];
      black = isBlack ? entry : black;
      white = isBlack ? white : entry;
      sum += (ulong)black * white;
    }
  }
  return sum;
}

// The first dimension of the grid is the product, and the second a share of its patterns. torusSize is 0 for colour.
kernel void multiply(global const Product *products, global const uint *weights, global const ushort *cos, uint coCount,
                     uint ce, uint torusSize, global const uint *tables, global Sum *sums) {
  local Sum ofLanes[LANES];
  const Product product = products[get_group_id(0)];
  const uint lane = get_local_id(0), share = get_group_id(1), shares = get_num_groups(1);

  Sum sum = 0;
  for (uint i = share * LANES + lane; i < coCount; i += shares * LANES) {
    const ulong weight = i < product.weights ? weights[product.firstWeight + i] : USUAL_WEIGHT;
    if (weight == 0) continue;
    global const uint *entries = tables + product.table + i;
    const ulong solutions = torusSize == 0
        ? (ulong)entries[0] * entries[coCount]
        : overCuts(entries, coCount, torusSize, product.blackRows, evenLines(ce) | evenLines(cos[i]) << 1);
    sum = plus(sum, (Sum)(solutions * weight, mul_hi(solutions, weight)));
  }
  ofLanes[lane] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);

  if (lane == 0) {
    for (uint other = 1; other < LANES; other++) sum = plus(sum, ofLanes[other]);
    sums[get_group_id(0) * shares + share] = sum;
  }
}
