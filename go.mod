module github.com/nqueens-batch/queens

go 1.26
