package contracts

import (
	"bytes"
	"fmt"
	"unsafe"
)

// Assembly checks no bounds. So each argument lies at the end of a region of
// its own, between guard bytes and a fence. Where the system allows it, the
// fence is a page that cannot even be read. Elsewhere it is more guard bytes.

// regionBytes holds any argument and its guard.
const regionBytes = 1 << 20

// guard is what must still be there after a call.
var guard = bytes.Repeat([]byte{0xa5}, 256)

// A buffer is one argument of a kernel.
type buffer struct {
	name     string
	region   region
	content  []byte // before the call
	readOnly bool
}

// input returns a guarded copy of items that the kernel must not change.
func input[T any](c *checker, name string, items []T) []T {
	guarded := output(c, name, items)
	c.buffers[len(c.buffers)-1].readOnly = true
	return guarded
}

// output returns a guarded copy of items, which must hold no pointers. It is filled just before the call.
func output[T any](c *checker, name string, items []T) []T {
	if len(c.buffers) == len(c.regions) {
		c.regions = append(c.regions, newRegion())
	}
	var item T
	content := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(items))), len(items)*int(unsafe.Sizeof(item)))
	b := buffer{name: name, region: c.regions[len(c.buffers)], content: bytes.Clone(content)}
	c.buffers = append(c.buffers, b)
	return unsafe.Slice((*T)(unsafe.Pointer(&b.region[b.start()])), len(items))
}

func (b buffer) start() int { return regionBytes - len(b.content) }

func (b buffer) fill() {
	copy(b.region[b.start()-len(guard):], guard)
	copy(b.region[b.start():], b.content)
}

// checkForDamage fails on a write that the kernel had no right to.
func (b buffer) checkForDamage() {
	switch {
	case !bytes.HasSuffix(b.region[:b.start()], guard):
		failf("it writes before the start of %s", b.name)
	case !b.region.fenceStands():
		failf(overrun, b.name)
	case b.readOnly && !bytes.Equal(b.region[b.start():regionBytes], b.content):
		failf("it changes %s", b.name)
	}
}

const overrun = "it reaches past the end of %s"

// explain puts the cause of a panic in words. It names the buffer whose fence was touched, if that was the cause.
func (c *checker) explain(cause any) string {
	switch cause := cause.(type) {
	case fault:
		return string(cause)
	case interface{ Addr() uintptr }:
		for _, b := range c.buffers {
			if cause.Addr()-uintptr(unsafe.Pointer(&b.region[0])) < uintptr(len(b.region)) {
				return fmt.Sprintf(overrun, b.name)
			}
		}
	}
	return fmt.Sprint("it panics: ", cause)
}

func (c *checker) freeRegions() {
	for _, r := range c.regions {
		r.free()
	}
}
