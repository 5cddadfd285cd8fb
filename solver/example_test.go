package solver_test

import (
	"context"
	"fmt"
	"log"

	"github.com/nqueens-batch/queens/solver"
)

// A count is the sum of its shards, which may run anywhere and in any order.
func Example() {
	task := solver.Task{Problem: solver.Problem{N: 12}, Goal: solver.GoalCount}
	method, ok := solver.Fastest(solver.Methods(), task)
	if !ok {
		log.Fatal("no method fits")
	}
	shards := solver.Plan(method, task)
	var results []solver.Result
	for _, shard := range shards {
		result, err := solver.Run(context.Background(), method, task, shard, solver.Options{})
		if err != nil {
			log.Fatal(err)
		}
		results = append(results, result)
	}
	counts, err := solver.Combine(shards, results)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(counts.Solutions)
	// Output: 14200
}

func ExampleCount() {
	count, err := solver.Count(context.Background(), 14)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(count)
	// Output: 365596
}

// The 92 solutions for N = 8 are rotations and reflections of 12.
func ExampleUniqueCount() {
	unique, err := solver.UniqueCount(context.Background(), 8)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(unique)
	// Output: 12
}

func ExampleRun() {
	task := solver.Task{Problem: solver.Problem{N: 8}, Goal: solver.GoalFirst}
	method, _ := solver.Find(solver.Methods(), "backtrack")
	show := solver.Options{Emit: func(s solver.Solution) { fmt.Println(s) }}
	result, err := solver.Run(context.Background(), method, task, solver.Plan(method, task)[0], show)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Examined, method.Describe().Examines)
	// Output:
	// [1 5 8 6 3 7 2 4]
	// 876 squares tried
}

func ExampleVerifier_Verify() {
	verifier := solver.NewVerifier(solver.Problem{N: 5})
	fmt.Println(verifier.Verify(solver.Solution{1, 3, 5, 2, 4}))
	fmt.Println(verifier.Verify(solver.Solution{2, 4, 1, 5, 3}))
	// Output:
	// <nil>
	// the queens at (1,2) and (4,5) attack each other
}

func ExampleProblem_Validate() {
	problem := solver.Problem{N: 8, Queens: []solver.Square{{Row: 9, Col: 1}}}
	fmt.Println(problem.Validate())
	// Output: the queen at (9,1) is off the board: rows and columns run from 1 to 8
}
