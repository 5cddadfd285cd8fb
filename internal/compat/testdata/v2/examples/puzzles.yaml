# Boards written in the spec itself. Each is solved by every method that accepts it.
goal: all
methods: all
boards:
  - name: no corners
    text: |
      x . . . x
      . . . . .
      . . . . .
      . . . . .
      x . . . x
  - name: one given
    text: |
      . Q . . . .
      . . . . . .
      . . . . . .
      . . . . . .
      . . . . . .
      . . . . . .
