// Package digits spells large numbers for people.
package digits

import "fmt"

// Grouped spells a count with a comma before each group of three digits.
func Grouped(count uint64) string {
	if count < 1000 {
		return fmt.Sprint(count)
	}
	return fmt.Sprintf("%s,%03d", Grouped(count/1000), count%1000)
}
