//go:build !linux

package inspection

import (
	"context"
	"errors"
)

func (*watch) readCounters(context.Context, pass) (tally, error) {
	return nil, errors.New("only Linux offers them")
}
