package exit

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestTheExitWaitsForEveryHold(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		exited := make(chan bool, 1)
		outer := Hold()
		go WhenFree(func() { exited <- true })
		time.Sleep(time.Minute)
		inner := Hold() // as a last save does, within a count
		outer()
		time.Sleep(time.Minute)
		if len(exited) > 0 {
			t.Fatal("the exit came during a hold")
		}
		inner()
		<-exited
	})
}
