// Package input reads text as people really type and save it.
package input

import (
	"io"
	"strconv"
	"strings"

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
