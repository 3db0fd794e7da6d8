// Package meetsimd runs the hot loops of meet in AVX2 assembly.
//
// The bottleneck: meet spends its time in three loops that take a word at a time.
// One builds the half boards, one fills the tables, and one looks up their rows
// and counts the bits.
//
// # An example
//
// A half board is built from its two quarters, or quadrants. Each way to fill a
// quadrant has a key, with a bit for each diagonal that it holds. Two of them make
// a half board if their keys share no bit. A vector has four lanes of 64 bits, so
// we can test one left key, here 0101, against four right keys at once:
//
//	lane          0    1    2    3
//	right keys 0010 0110 1000 1001
//	AND 0101   0000 0100 0000 0001
//	fits        yes   no  yes   no
//	OR 0101    0111 0111 1101 1101
//	kept       0111 1101
//
// The lanes that fit are moved to the front and stored, just as simd keeps its boards.
//
// The change: half boards are built four at a time, as above. A table's row of 256
// bits is one vector, so one instruction ANDs it with another. The results of 16
// look-ups are added up bit by bit before their 1 bits are counted, because AVX2
// has no instruction for counting them.
//
// The cost: it needs an amd64 CPU with AVX2. Elsewhere, and with the purego
// build tag, Count returns an error.
//
// # Words in the code
//
// The kernel below is the one in the example. docs/assembly.md says how to read it.
//
//   - A share is one way to divide a half's rows between its two quadrants.
//   - few and many hold the keys of the quadrant with fewer queens, and of the other.
//   - avoid has the diagonals of the queens on an odd board's middle lines, and add has the bits that every result gets.
//
//nqueens:show variants/meetsimd pairAVX2
package meetsimd
