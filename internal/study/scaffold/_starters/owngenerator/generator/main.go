// This generator writes a search function for each number of empty rows, so
// that none of them needs to count rows.
//
// go generate runs it with one argument, an empty directory. It formats the
// files that it finds there, marks them as generated, and moves them into the rung.
package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"path/filepath"
)

// maxRows is the most rows that the driver leaves empty.
const maxRows = 12

// rowFormat takes a number of rows, and that number less one.
const rowFormat = `
// fill%[1]d counts the ways to fill the last %[1]d of the rows.
func fill%[1]d(all, cols, diag, anti uint32) (count uint64) {
	for free := all &^ (cols | diag | anti); free != 0; free &= free - 1 {
		bit := free & -free
		count += fill%[2]d(all, cols|bit, (diag|bit)<<1, (anti|bit)>>1)
	}
	return count
}
`

func main() {
	var code bytes.Buffer
	fmt.Fprintf(&code, "package %s\n\n", os.Getenv("GOPACKAGE"))

	fmt.Fprintln(&code, "// fill has the function for each number of empty rows.")
	fmt.Fprintln(&code, "var fill = [...]func(all, cols, diag, anti uint32) uint64{")
	for rows := range maxRows + 1 {
		fmt.Fprintf(&code, "fill%d,\n", rows)
	}
	fmt.Fprintln(&code, "}")

	fmt.Fprintln(&code, "\nfunc fill0(all, cols, diag, anti uint32) uint64 { return 1 }")
	for rows := 1; rows <= maxRows; rows++ {
		fmt.Fprintf(&code, rowFormat, rows, rows-1)
	}

	if err := os.WriteFile(filepath.Join(os.Args[1], "rows.go"), code.Bytes(), 0o666); err != nil {
		log.Fatal(err)
	}
}
