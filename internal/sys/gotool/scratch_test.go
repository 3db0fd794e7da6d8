package gotool

import (
	"os"
	"testing"
)

func TestOnlyTheScratchOfAnEndedProcessIsSwept(t *testing.T) {
	parent := t.TempDir()
	t.Setenv("GOTMPDIR", parent)
	var made [2]*Scratch
	for i := range made {
		s, err := NewScratch()
		if err != nil {
			t.Fatal(err)
		}
		defer s.Remove()
		made[i] = s
	}
	running, killed := made[0], made[1]
	killed.lock.Close() // as the system does
	sweep(parent)
	if _, err := os.Stat(running.Dir); err != nil {
		t.Error(err)
	}
	if _, err := os.Stat(killed.Dir); err == nil {
		t.Error("the abandoned folder is left")
	}
}
