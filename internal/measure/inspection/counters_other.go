//go:build !linux

package inspection

import (
	"errors"

	"github.com/nqueens/nqueens/internal/sys/child"
)

func countChild([]perfEvent, func(func(*child.Command)) error) ([]uint64, error) {
	return nil, errors.New("only Linux offers them")
}
