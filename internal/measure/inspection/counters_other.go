//go:build !linux

package inspection

import "errors"

func countChild([]counter, func() error) ([]uint64, error) {
	return nil, errors.New("only Linux offers them")
}
