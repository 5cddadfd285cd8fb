# Every field of a spec, each with a value of its own. They do not make a valid batch together.
n: 4-6
queens: 1,2
blocked: 3,3
boards: [{name: board, text: "."}]
methods: [bitboard]
goal: all
limit: 2
seed: 3
repeat: 4
timeout: 5s
part: 1/2
units: 6-7
label: eight
priority: -9
pool: ten
exclusive: true
unique: true
key: eleven
yes: true
