package blocking

// blockSize is small enough for a block of bottoms to stay in the fastest cache, and large enough to pay for a call.
const blockSize = 64

// schedule has each top tried once against each bottom, in any order. A call of try
// takes one top and a stretch of the bottoms, whose numbers start at from and end before to.
func schedule(tops, bottoms int, try func(top, from, to int)) {
	for from := 0; from < bottoms; from += blockSize {
		for top := range tops {
			try(top, from, min(from+blockSize, bottoms))
		}
	}
}
