// Package spell writes numbers and tables for people to read. It imports only the standard library.
package spell

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// Count spells a whole number with a comma before each group of three digits.
func Count[Whole ~int | ~int64 | ~uint64](count Whole) string {
	text := fmt.Sprintf("%d", count)
	for at := len(text) - 3; at > 0 && text[at-1] != '-'; at -= 3 {
		text = text[:at] + "," + text[at:]
	}
	return text
}

// Mean spells a mean of counts: as a whole number, unless it is so small that its fraction matters.
func Mean(mean float64) string {
	if math.Abs(mean) < 99.5 {
		return strconv.FormatFloat(Round(mean, 3), 'f', -1, 64)
	}
	return Count(int64(math.Round(mean)))
}

// Round keeps a number's leading digits: Round(12345, 3) is 12300.
func Round(number float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(number, 'g', digits, 64), 64)
	return rounded
}

// significant spells a number with at least so many digits, and no exponent.
func significant(number float64, digits int) string {
	decimals := digits - 1
	if size := math.Abs(Round(number, digits)); size > 0 && !math.IsInf(size, 0) {
		decimals -= int(math.Floor(math.Log10(size) + 1e-9)) // Log10 can fall just short at a power of ten
	}
	return strconv.FormatFloat(number, 'f', max(0, decimals), 64)
}

// Times spells a factor with three digits or more, such as "1.25x".
func Times(factor float64) string { return significant(factor, 3) + "x" }

// Ratio gives a ratio near 1 the digits to show a hundredth of a percent, and any other four digits.
func Ratio(ratio float64) string {
	if ratio > 0.5 && ratio < 2 {
		return fmt.Sprintf("%.4f", ratio)
	}
	return significant(ratio, 4)
}

// Percent spells a fraction with so many decimals: Percent(0.125, 1) is "12.5%".
// With decimals below zero it takes as many as it needs, which suits a value that a user typed.
func Percent(fraction float64, decimals int) string {
	return strconv.FormatFloat(Round(100*fraction, 12), 'f', decimals, 64) + "%"
}

// Bytes spells an amount of memory, such as "12.5 MB". A KB is 1,024 bytes, as it is in our flags.
func Bytes[Whole ~int | ~int64 | ~uint64](count Whole) string {
	amount, unit := float64(count), "B"
	for _, larger := range []string{"KB", "MB", "GB", "TB"} {
		if amount < 1023.5 {
			break
		}
		amount, unit = amount/1024, larger
	}
	return Mean(amount) + " " + unit
}

// Duration spells a measured time with four digits, as benchstat does: "12.34ms".
func Duration(seconds float64) string {
	amount, unit := seconds, "s"
	for _, smaller := range []string{"ms", "µs", "ns"} {
		if amount == 0 || Round(amount, 4) >= 1 {
			break
		}
		amount, unit = amount*1000, smaller
	}
	return significant(amount, 4) + unit
}

// RoughDuration spells an estimate in the unit that suits it. It takes a float
// because a time.Duration ends at 292 years, and projections do not.
func RoughDuration(seconds float64) string {
	const minute, hour, day, year = 60, 3600, 86400, 365.25 * 86400
	switch {
	case seconds < 0.9995:
		return fmt.Sprintf("%.3g ms", seconds*1000)
	case seconds < 10:
		return fmt.Sprintf("%.1f s", seconds)
	case seconds < 2*minute:
		return fmt.Sprintf("%.0f s", seconds)
	case seconds < 2*hour:
		return fmt.Sprintf("%.1f min", seconds/minute)
	case seconds < 2*day:
		return fmt.Sprintf("%.1f hours", seconds/hour)
	case seconds < 2*year:
		return fmt.Sprintf("%.1f days", seconds/day)
	}
	return fmt.Sprintf("%.1f years", seconds/year)
}

// FlagDuration spells a time as a user would type it in a flag: 2m, not 2m0s.
func FlagDuration(d time.Duration) string {
	text := strings.Replace(d.String(), "m0s", "m", 1)
	return strings.Replace(text, "h0m", "h", 1)
}
