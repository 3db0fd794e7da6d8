package paired

import (
	"math"
	"strings"
	"testing"
)

func TestContendersWithFewerSlicesAreSpreadOverTheTurns(t *testing.T) {
	var order string
	TakeTurns([]int{100, 100, 10}, func(contender, _ int) error {
		order += "abc"[contender : contender+1]
		return nil
	})
	firstHalf := order[:len(order)/2]
	if len(order) != 210 || strings.Count(firstHalf, "c") != 5 || !strings.Contains(order, "aa") {
		t.Errorf("the turns are uneven, or never shuffled: %s", order)
	}
}

func TestEverySampleIsAWholeLap(t *testing.T) {
	for _, shape := range []struct{ samples, laps, parts int }{{10, 10, 1}, {10, 33, 10}, {6, 7, 4}, {1, 1, 7}} {
		var seconds []float64
		for slice := range shape.laps * shape.parts {
			seconds = append(seconds, math.Pow(2, float64(slice%shape.parts))) // each part has a bit of its own
		}
		for _, sample := range Deal(seconds, shape.parts, shape.samples) {
			if sample != math.Pow(2, float64(shape.parts))-1 {
				t.Errorf("%+v: got %v", shape, sample)
			}
		}
	}
}
