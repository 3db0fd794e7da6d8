package words

import "strings"

var (
	parts         []string
	block         *[128]byte
	roomy         = make([]byte, 0, 8)
	first, second *int64
)

// Allocate allocates on some of the lines on which a value escapes.
func Allocate(i int) {
	parts = strings.Split("a.b.c", ".")
	if i%4 == 0 {
		block = new([128]byte)
	}
	roomy = append(roomy[:0], 'x')
	if i < 0 {
		panic(i)
	}
	first = new(int64)
	second = new(int64)
}
