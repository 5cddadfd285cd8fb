// The search: a work-group extends some prefixes, tallies their placements in local memory, and adds
// that tally to a table. docs/internals/gpu.md explains it. The host defines:
//
//   ROWS       the rows to fill, from 2 to 13
//   SCHEDULE   for each tick of a round, the stages that run in it, as bits
//   IN_PASSES  true if local memory holds only a part of the tally

// A Slice is some of the prefixes of one search. It matches the type slice in Go.
typedef struct {
  uint firstPrefix, prefixes, table;
  ushort rows;
  uchar sumsShift, diffsShift, firstOdd, edge, white;
  char middle;
} Slice;

constant ushort schedule[] = {SCHEDULE};
#define TICKS (sizeof schedule / sizeof schedule[0])

// A Route has five bits for the distance to each row that is still to come, the next one lowest.
#if ROWS <= 7
typedef uint Route;
#else
typedef ulong Route;
#endif

// In a state, column c is bit c + 2, so that a set of columns is also an offset in the tally, in bytes.
#define COLUMN_0 4u

// A State is a placement that is being extended. Its diagonals are rotated to lie over the columns of
// its next row, where it has yet to try the squares in open.
typedef struct {
  uint open, unused, sums, diffs;
  Route route;
} State;

// place returns the state with one more queen, in that column of its next row.
State place(State parent, uint column) {
  State child;
  uint distance = (uint)parent.route;  // rotate reads only five bits
  child.route = parent.route >> 5;
  child.sums = rotate(parent.sums | column, -distance);
  child.diffs = rotate(parent.diffs | column, distance);
  child.unused = parent.unused & ~column;
  child.open = child.unused & ~(child.sums | child.diffs);
  return child;
}

uint highestBit(uint set) { return 31 - clz(set); }

uint reversed16(uint set) {
  set = (set & 0x00ff) << 8 | (set & 0xff00) >> 8;
  set = (set & 0x0f0f) << 4 | (set & 0xf0f0) >> 4;
  set = (set & 0x3333) << 2 | (set & 0xcccc) >> 2;
  return (set & 0x5555) << 1 | (set & 0xaaaa) >> 1;
}

// comb has every 2^spacing-th of 16 bits.
uint comb(uint spacing) { return 0xffff / ((1u << (1u << spacing)) - 1); }

// nearest returns the row that is nearest to the middle, which is given in quarters of a row.
uint nearest(uint rows, int middle) {
  uint before = rows & ((1u << clamp((middle + 3) / 4, 0, 16)) - 1), after = rows ^ before;
  int above = highestBit(before), below = highestBit(after & -after);
  return !after || (before && middle - 4 * above < 4 * below - middle) ? above : below;
}

// routeFrom visits the other rows from the middle outwards, since central rows have the fewest open squares.
Route routeFrom(uint row, uint rows, int middle) {
  Route route = 0;
  rows &= ~(1u << row);
  for (uint step = 0; step < ROWS - 1; step++) {
    uint next = nearest(rows, middle);
    route |= (Route)((next - row) & 31) << 5 * step;
    rows &= ~(1u << next);
    row = next;
  }
  return route;
}

// The first dimension of the grid is the slice, and the second is the pass.
kernel void search(global const Slice *slices, global const uint2 *prefixes, global const ushort *cos, uint coCount,
                   uint width, uint tallyColumns, uint mostShareBits, uint mostRounds, uint largestEntry,
                   local uint *tally, global uint *tables, global uint *overflow) {
  local Route routes[16];  // by the row of the first queen
  local uint tasksTaken, roundsSpent;  // the rounds in 256s, rounded up for each lane
  const Slice slice = slices[get_group_id(0)];
  const uint lane = get_local_id(0), lanes = get_local_size(0);
  const uint allColumns = (1u << width) - 1, tallyMask = (1u << tallyColumns) - 1;

  // The tally is indexed by the lowest columns, and the highest one follows from the number of queens.
  // Each pass takes the placements that leave out one subset of the columns between, and use the others.
  const uint passColumns = allColumns >> 1 & ~tallyMask;
  const uint leftOut = IN_PASSES ? get_group_id(1) << tallyColumns : 0;
  const uint columns = allColumns & ~leftOut;

  for (uint row = lane; row < 16; row += lanes)
    if (slice.rows >> row & 1) routes[row] = routeFrom(row, slice.rows, slice.middle);
  for (uint i = lane; i <= tallyMask; i += lanes) tally[i] = 0;
  if (lane == 0) tasksTaken = roundsSpent = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  // A task is a prefix. Where those are few, it is a share of the squares for a prefix's first two
  // queens, so that the lanes finish at nearly the same time.
  uint shareBits = 0;
  while (shareBits < mostShareBits && slice.prefixes << shareBits < 32 * lanes) shareBits++;
  const uint secondBits = shareBits / 2, firstBits = shareBits - secondBits;
  const uint firstComb = comb(firstBits), secondComb = comb(secondBits) * COLUMN_0;
  const uint tasks = slice.prefixes << shareBits, middleRow = nearest(slice.rows, slice.middle);

  // Row r and column c of the task's prefix meet on bit c + r of sums and bit c + 15 - r of diffs. firsts
  // has the first queen's squares: rows of column 0 in an edge search, or else columns of the middle row.
  uint task = 0, sums = 0, diffs = 0, firsts = 0, seconds = 0;
  State states[ROWS - 1];  // states[i] has i + 1 rows to fill
#pragma unroll
  for (int i = 0; i < ROWS - 1; i++) states[i] = (State){0, 0, 0, 0, 0};

  uint rounds = 0;
  for (uint workLeft = 1; workLeft && rounds < mostRounds; rounds++) {
#pragma unroll
    for (int tick = 0; tick < TICKS; tick++) {
      const uint due = schedule[tick];

      // The top stage takes a task.
      if (due >> ROWS & 1 && !firsts && task < tasks) {
        task = atomic_inc(&tasksTaken);
        if (task < tasks) {
          const uint2 prefix = prefixes[slice.firstPrefix + (task >> shareBits)];
          const uint share = task & ((1u << shareBits) - 1);
          sums = upsample(prefix.x, 0u) >> slice.sumsShift;
          diffs = upsample(prefix.y, 0u) >> slice.diffsShift;
          firsts = slice.edge ? slice.rows & ~(sums | reversed16(diffs))
                              : columns & ~(sums >> middleRow | diffs >> (15 - middleRow));
          firsts &= firstComb << (share >> secondBits);
          seconds = secondComb << (share & ((1u << secondBits) - 1));
        }
      }

      // The next places the first queen.
      if (due >> (ROWS - 1) & 1 && firsts && !states[ROWS - 2].open) {
        const uint first = highestBit(firsts), row = slice.edge ? first : middleRow;
        const State empty = {0, columns * COLUMN_0, rotate(sums, 2 - row), rotate(diffs, 2 - (15 - row)), routes[row]};
        firsts ^= 1u << first;
        states[ROWS - 2] = place(empty, slice.edge ? COLUMN_0 : COLUMN_0 << first);
        states[ROWS - 2].open &= seconds;
      }

      // Each of the middle stages hands a child down, if the state below has run out of squares.
#pragma unroll
      for (int i = ROWS - 2; i > 0; i--)
        if (due >> i & 1 && (states[i].open != 0) & (states[i - 1].open == 0)) {
          const uint column = states[i].open & -states[i].open;
          states[i].open ^= column;
          states[i - 1] = place(states[i], column);
        }

      // Stage 0 places the last queen.
      if (due & 1 && states[0].open) {
        const uint column = states[0].open & -states[0].open, unused = states[0].unused ^ column;
        states[0].open ^= column;
        if (!IN_PASSES || !(unused & passColumns * COLUMN_0))
          atomic_inc((local uint *)((local uchar *)tally + (unused & tallyMask * COLUMN_0)));
      }
    }
    workLeft = firsts | (task < tasks);
#pragma unroll
    for (int i = 0; i < ROWS - 1; i++) workLeft |= states[i].open;
  }

  // A tick adds at most 1 to the tally, so nothing has wrapped round unless the lanes took too many rounds.
  atomic_add(&roundsSpent, rounds / 256 + 1);
  barrier(CLK_LOCAL_MEM_FENCE);
  bool overflowed = roundsSpent > mostRounds / 256;

  for (uint i = lane; i < coCount; i += lanes) {
    const uint others = slice.white ? cos[i] : allColumns ^ cos[i];
    const uint unused = (others | others << width) >> slice.firstOdd;
    const uint found = (unused & passColumns) == leftOut ? tally[unused & tallyMask] : 0;
    if (found) overflowed |= (ulong)atomic_add(&tables[slice.table + i], found) + found > largestEntry;
  }
  if (overflowed) atomic_or(overflow, 1);
}
