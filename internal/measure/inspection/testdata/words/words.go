// Package words is someone else's code, to be inspected.
package words

import "strings"

// Sum adds up some of the values.
func Sum(values, picks []int) (sum int) {
	for _, pick := range picks {
		sum += values[pick]
	}
	return sum
}

// Repeat writes a word some times.
func Repeat(word string, times int) *string {
	var out strings.Builder
	for range times {
		out.WriteString(word)
	}
	text := out.String()
	return &text
}
