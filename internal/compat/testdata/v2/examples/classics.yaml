# The two textbook methods side by side: queens run -f examples/classics.yaml
n: 4-10
methods: [backtrack, permute]
goal: count
repeat: 5
timeout: 30s
label: classics
