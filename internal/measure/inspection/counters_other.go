//go:build !linux

package inspection

import "errors"

func countChild([]perfEvent, func() error) ([]uint64, error) {
	return nil, errors.New("only Linux offers them")
}
