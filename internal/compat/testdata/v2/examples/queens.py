import os, sys

def solutions(n, placed=()):
    if len(placed) == n:
        yield placed
        return
    for col in range(1, n + 1):
        if all(col != c and abs(col - c) != len(placed) - row for row, c in enumerate(placed)):
            yield from solutions(n, placed + (col,))

n, goal = int(sys.argv[1]), os.environ.get("QUEENS_GOAL", "count")
if goal == "count":
    print(sum(1 for _ in solutions(n)))
else:
    for columns in solutions(n):
        print(list(columns))
        if goal == "first":
            break
