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

// Times spells a factor with three digits or more.
func Times(factor float64) string {
	switch {
	case factor < 9.995:
		return fmt.Sprintf("%.2fx", factor)
	case factor < 99.95:
		return fmt.Sprintf("%.1fx", factor)
	}
	return fmt.Sprintf("%.0fx", factor)
}
