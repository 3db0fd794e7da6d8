package colourjoin

import "github.com/nqueens/nqueens/internal/solver/colour/join"

// drain adds the sums that tally left in the tile to the colour's counts. The route
// says which columns each byte stands for. It takes a word of each row at a time, which has the bytes of eight octets.
func drain(matrix []uint16, starts []uint32, tile []uint64, route *join.Route) bool {
	var seen uint16 // the OR of all counts
	for w := 0; 8*w < len(route.Places); w++ {
		var places [8]uint16
		octets := copy(places[:], route.Places[8*w:])
		for spare := octets; spare < 8; spare++ {
			places[spare] = places[0] // it adds 0, to a cell that is looked at anyway
		}
		seen |= drainWord(matrix, starts, tile[w:], &places, ^uint64(0)>>(64-8*octets))
	}
	return seen <= join.MaxCell
}

// drainWord adds the used bytes of each row's first word to their places. It returns the OR of those counts.
func drainWord(matrix []uint16, starts []uint32, tile []uint64, places *[8]uint16, used uint64) (seen uint16) {
	var before uint64
	for i, start := range starts {
		cells := (*[join.MaxPlaces]uint16)(matrix[start:])
		sum := tile[i*maskWords]
		bytes := (sum - before) & used
		before = sum
		add := func(octet int) {
			cell := &cells[places[octet]%join.MaxPlaces]
			*cell += uint16(uint8(bytes >> (8 * octet)))
			seen |= *cell
		}
		// Go does not unroll loops, and here the loop would cost more than its body.
		add(0)
		add(1)
		add(2)
		add(3)
		add(4)
		add(5)
		add(6)
		add(7)
	}
	return seen
}

// turn transposes one colour's counts, to line them up with the other's.
// It takes four rows at a time, so that it writes several cells of each cache line.
func turn(dst, src *join.Matrix, rows, cols int) {
	for i := 0; i < rows; i += 4 {
		from := func(row int) []uint16 { return src.Counts[(i+row)*src.Stride:][:cols] }
		a, b, c, d := from(0), from(1), from(2), from(3)
		for j := range cols {
			to := (*[4]uint16)(dst.Counts[j*dst.Stride+i:])
			to[0], to[1], to[2], to[3] = a[j], b[j], c[j], d[j]
		}
	}
}

// dot multiplies the two colours' counts and the weight of each cell, and adds up the products.
func dot(a, b *join.Matrix, rows int, weights []uint16) (sum uint64) {
	for i := range rows {
		x, y := a.Counts[i*a.Stride:][:len(weights)], b.Counts[i*b.Stride:][:len(weights)]
		for j, weight := range weights {
			sum += uint64(x[j]*weight) * uint64(y[j])
		}
	}
	return sum
}
