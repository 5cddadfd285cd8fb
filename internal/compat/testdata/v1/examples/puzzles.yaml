# Boards written into the spec itself, each checked by every method that takes it.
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
