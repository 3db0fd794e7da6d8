package blocking

// schedule has each top tried once against each bottom, in any order. A call of try
// takes one top and a stretch of the bottoms, whose numbers start at from and end before to.
func schedule(tops, bottoms int, try func(top, from, to int)) {
	for top := range tops {
		try(top, 0, bottoms)
	}
}
