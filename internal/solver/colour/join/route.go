package join

// A Route says to which place each octet of a block adds its matches.
type Route struct {
	// Passes says so in a form that suits vectors. It is empty if the kernels have no Window.
	Passes []Pass
	// Places has the place of each octet, up to the last that is not padding.
	Places []uint16
}

// A Window is what a vector can add to a row of a matrix at once.
type Window struct {
	// Octets is the number of neighbouring bytes that a shuffle can pick from.
	Octets int
	// Places is the number of neighbouring counts that it adds to.
	Places int
}

const (
	// MaxShuffles is the most shuffles in a pass.
	MaxShuffles = 3
	// NoOctet is a pick that yields 0.
	NoOctet = 0x80
	// maxWindowPlaces is the most places of any Window, and maxOctets the most octets of any block.
	maxWindowPlaces, maxOctets = 32, maxLanes / OctetKeys
)

// A Pass adds some octets of a block to one window. A shuffle brings two octets
// side by side for each place, and one more instruction adds such neighbours.
type Pass struct {
	// Picks has two octets for each place of each shuffle, counted from FirstOctet.
	Picks    [MaxShuffles][2 * maxWindowPlaces]uint8
	Shuffles uint32
	// FirstOctet is a multiple of 8, because the tile's rows are subtracted a word at a time.
	FirstOctet, FirstPlace uint32
}

// passOctets is the most octets of one place that a pass takes.
const passOctets = 2 * MaxShuffles

// emptyPass picks nothing.
var emptyPass = func() (p Pass) {
	for shuffle := range p.Picks {
		for i := range p.Picks[shuffle] {
			p.Picks[shuffle][i] = NoOctet
		}
	}
	return p
}()

// AppendPasses appends passes that take each octet once. The places are in ascending order.
func (k *Kernels) AppendPasses(passes []Pass, places []uint16) []Pass {
	if k.Window.Places == 0 {
		return passes
	}
	// A place with many octets needs several passes, so they go in layers. open has the latest pass of each.
	var open [maxOctets/passOctets + 1]struct{ index, endOctet, endPlace int }
	earlier, lastPlace := 0, -1 // earlier counts the octets of this place so far
	for octet, p := range places {
		place := int(p)
		earlier = (earlier + 1) & -oneIf(place == lastPlace) // a branch here would be a coin toss
		lastPlace = place
		layer, slot := &open[uint8(earlier)/passOctets], uint8(earlier)%passOctets
		if octet >= layer.endOctet || place >= layer.endPlace {
			firstOctet := min(octet&^7, k.Lanes/OctetKeys-k.Window.Octets)
			layer.index, layer.endOctet, layer.endPlace = len(passes), firstOctet+k.Window.Octets, place+k.Window.Places
			passes = append(passes, emptyPass)
			passes[layer.index].FirstOctet, passes[layer.index].FirstPlace = uint32(firstOctet), uint32(place)
			earlier -= int(slot) // the place starts afresh in the new pass
			slot = 0
		}
		pass := &passes[layer.index]
		pass.Picks[slot/2][2*(place-int(pass.FirstPlace))+int(slot%2)] = uint8(octet - int(pass.FirstOctet))
		pass.Shuffles = max(pass.Shuffles, uint32(slot/2+1))
	}
	return passes
}
