//go:build !amd64 || purego

package avx2

import "runtime"

// Missing returns why the assembly kernels cannot run.
func Missing() string {
	if runtime.GOARCH == "amd64" {
		return "built with the purego tag"
	}
	return "it needs amd64 with AVX2, and this is " + runtime.GOARCH
}
