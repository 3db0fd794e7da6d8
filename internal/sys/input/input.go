// Package input reads text as people really type and save it.
package input

import (
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// decoder reads UTF-8, or the UTF-16 that a byte order mark announces. It replaces what is malformed, and never fails.
func decoder() transform.Transformer { return unicode.BOMOverride(unicode.UTF8.NewDecoder()) }

// DecodeTo is Decode for text that may be too long to hold. Close the result after the last write.
func DecodeTo(w io.Writer) io.WriteCloser { return transform.NewWriter(w, decoder()) }

// Decode returns data as UTF-8 without a byte order mark.
func Decode(data []byte) string {
	text, _, _ := transform.Bytes(decoder(), data)
	// Files that were joined together keep a mark at each seam.
	return strings.ReplaceAll(string(text), "\uFEFF", "")
}

// Quote makes other people's text safe to show: on one line, cut to at most
// limit characters, with escape codes spelled out.
func Quote(text string, limit int) string {
	for at := range text {
		if limit <= 0 {
			return strconv.Quote(text[:at]) + "..."
		}
		limit--
	}
	return strconv.Quote(text)
}

// Printable spells out the control characters of text, and leaves the rest.
func Printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		if strconv.IsPrint(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return out.String()
}

// Duration parses a positive time such as 500ms or 1m30s. A bare number is seconds.
func Duration(text string) (time.Duration, error) {
	plain := strings.ToLower(strings.Join(strings.Fields(text), ""))
	if _, err := strconv.ParseFloat(plain, 64); err == nil {
		plain += "s"
	}
	d, err := time.ParseDuration(plain)
	if err != nil || d <= 0 {
		return 0, fmt.Errorf("%s is not a time above zero: give one such as 500ms, 10s or 2m", Quote(text, 40))
	}
	return d, nil
}

const memoryPattern = `^(\d{1,7}(?:\.\d+)?)([kmg])(?:i?b)?$`

// Memory parses a size such as 128MB or 1.5g. As on online judges, a megabyte is 2^20 bytes.
func Memory(text string) (int64, error) {
	plain := strings.ToLower(strings.Join(strings.Fields(text), ""))
	if match := regexp.MustCompile(memoryPattern).FindStringSubmatch(plain); match != nil {
		amount, _ := strconv.ParseFloat(match[1], 64)
		if bytes := int64(amount * float64(int64(1)<<(10*strings.Index(" kmg", match[2])))); bytes > 0 {
			return bytes, nil
		}
	}
	return 0, fmt.Errorf("%s is not an amount of memory above zero: give one with its unit, such as 128MB or 2GB", Quote(text, 40))
}
