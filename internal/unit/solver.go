package unit

import (
	"context"
	"fmt"
)

// universal is the variant that counts every size on every machine.
const universal = "meet"

// A Solver is a rung as the harness sees it.
type Solver struct {
	Name   string
	MaxN   int
	Scheme Scheme
	// Unavailable says why this machine or build cannot run the solver. It is empty if it can.
	Unavailable string
	// Split divides a board whose size has passed Check.
	Split func(n int) Plan
	// Complete is the kernel of a backtracking solver, and nil for any other.
	Complete Kernel
}

// Check says why the solver cannot count a board of size n, if it cannot.
func (s *Solver) Check(n int) error {
	if err := CheckSize(n); err != nil {
		return err
	}
	if s.Unavailable != "" {
		return fmt.Errorf("variant %s is unavailable (%s): use %s", s.Name, s.Unavailable, universal)
	}
	if n > s.MaxN {
		return fmt.Errorf("variant %s counts boards up to size %d: use %s for size %d", s.Name, s.MaxN, universal, n)
	}
	return nil
}

// Plan splits a board of size n into units.
func (s *Solver) Plan(n int) (Plan, error) {
	if err := s.Check(n); err != nil {
		return Plan{}, err
	}
	return s.Split(n), nil
}

// Count counts a whole board on the calling goroutine, set-up included.
func (s *Solver) Count(n int) (uint64, error) {
	plan, err := s.Plan(n)
	if err != nil {
		return 0, err
	}
	return plan.Sum(context.Background())
}

// registered lets the harness reach a rung's units while the rung's own
// package exports nothing but Count. It is written only during initialisation.
var registered = map[string]*Solver{}

// Register records a rung's solver under its name and returns it.
func Register(s *Solver) *Solver {
	registered[s.Name] = s
	return s
}

// Registered returns the solver of a rung that is linked into the program, or nil.
// Importing package variants links them all.
func Registered(name string) *Solver { return registered[name] }
