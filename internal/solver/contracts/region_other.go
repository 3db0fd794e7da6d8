//go:build !unix

package contracts

import "bytes"

// A region is regionBytes of memory, and then a fence of guard bytes.
type region []byte

func newRegion() region { return append(make(region, regionBytes), guard...) }

func (r region) fenceStands() bool { return bytes.HasSuffix(r, guard) }

func (region) free() {}
