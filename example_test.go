package nqueens_test

import (
	"context"
	"fmt"
	"log"

	"github.com/nqueens/nqueens"
)

func ExampleCount() {
	count, err := nqueens.Count(context.Background(), 8)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(count)
	// Output: 92
}

func ExampleCount_options() {
	var last nqueens.Progress
	count, err := nqueens.Count(context.Background(), 10,
		nqueens.WithVariant("bitmask"),
		nqueens.WithJobs(2),
		nqueens.WithProgress(func(p nqueens.Progress) { last = p }))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d solutions, from %d of %d units\n", count, last.Done, last.Total)
	// Output: 724 solutions, from 72 of 72 units
}

func ExampleCountUnique() {
	count, err := nqueens.CountUnique(context.Background(), 8)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(count)
	// Output: 12
}

func ExampleSolutions() {
	for queens, err := range nqueens.Solutions(context.Background(), 4) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(queens)
	}
	// Output:
	// [1 3 0 2]
	// [2 0 3 1]
}
