package channels

import (
	"math/rand/v2"
	"runtime/debug"
	"strings"
	"testing"
)

func TestEveryNumberArrivesInOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, length := range []int{0, 1, 2, 255, 256, 257, 1000, 1024, 4097, 300_000} {
		sent := make([]int, length)
		for i := range sent {
			sent[i] = random.IntN(maxN + 1)
		}
		p := newPipe()
		go func() {
			for _, number := range sent {
				p.send(number)
			}
			p.close()
		}()
		var got []int
		var onReceiver bool
		p.receive(func(number int) {
			if got = append(got, number); len(got) == 1 {
				onReceiver = strings.Contains(string(debug.Stack()), "testing.tRunner(")
			}
		})
		if len(got) != length {
			t.Fatalf("the pipe must deliver every number, but of %d it delivered %d", length, len(got))
		}
		for i := range sent {
			if got[i] != sent[i] {
				t.Fatalf("the pipe must deliver the numbers in order, but number %d of %d was sent as %d and arrived as %d", i+1, length, sent[i], got[i])
			}
		}
		if length > 0 && !onReceiver {
			t.Fatal("both goroutines must stay, but use was not called by the one that called receive")
		}
	}
}
