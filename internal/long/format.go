// Package long is for counts that take long. It saves their progress in
// checkpoints, resumes them, merges shards, and estimates a count before it is made.
// docs/long-counts.md documents the file format.
package long

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/internal/counting"
	"github.com/nqueens/nqueens/internal/solver/unit"
	"github.com/nqueens/nqueens/internal/sys/input"
	"github.com/nqueens/nqueens/internal/sys/safefile"
)

const (
	magic = "nqueens checkpoint"
	// version is the format that is written. Every earlier one must stay readable.
	version = 1
	// maxFileSize is far above a file with counting.MaxJobs pending units, even in UTF-16.
	maxFileSize = 1 << 20
)

// A State is the content of a checkpoint.
type State = counting.State

// Encode returns the file's content.
func Encode(s State) []byte {
	text := fmt.Appendf(nil, "%s %d\nn %d\nscheme %s\nshard %v\nunits %d\nnext %d\npending", magic, version, s.N, s.Scheme, s.Shard, s.Units, s.Next)
	for _, index := range s.Pending {
		text = fmt.Appendf(text, " %d", index)
	}
	text = fmt.Appendf(text, "\nsum %v\n", s.Sum)
	return fmt.Appendf(text, "sha256 %x\n", sha256.Sum256(text))
}

// Decode reads a file's content. Only its words matter, so a file survives a
// change of line ends or encoding on its way between machines.
func Decode(data []byte) (State, error) {
	words := strings.Fields(input.Decode(data))
	if len(words) == 0 {
		return State{}, errors.New("is empty, so it is no checkpoint: remove it, or choose another name")
	}
	if len(words) < 3 || words[0]+" "+words[1] != magic {
		return State{}, errors.New("is not an nqueens checkpoint: check the name")
	}
	if v, err := strconv.Atoi(words[2]); err == nil && v > version {
		return State{}, fmt.Errorf("has format version %d, and this nqueens reads up to %d: use a newer release", v, version)
	}

	// Read the values loosely. If anything is amiss, encoding them gives other words.
	after := func(key string) []string { return words[slices.Index(words, key)+1:] }
	s := State{Tally: counting.Tally{Sum: new(big.Int)}}
	var shard string
	for key, value := range map[string]any{"n": &s.N, "scheme": &s.Scheme, "shard": &shard, "units": &s.Units, "next": &s.Next, "sum": s.Sum} {
		if rest := after(key); len(rest) > 0 {
			fmt.Sscan(rest[0], value)
		}
	}
	s.Shard, _ = counting.ParseShard(shard)
	for _, word := range after("pending") {
		index, err := strconv.Atoi(word)
		if err != nil {
			break
		}
		s.Pending = append(s.Pending, index)
	}
	if !slices.Equal(words, strings.Fields(string(Encode(s)))) || !consistent(s) {
		return State{}, errors.New("is damaged: restore it from a copy, or remove it to start again")
	}
	return s, nil
}

// consistent reports whether a run could have reached the state.
func consistent(s State) bool {
	last := -1
	for _, index := range s.Pending {
		if index <= last {
			return false
		}
		last = index
	}
	most := new(big.Int).Mul(big.NewInt(int64(s.Done())), new(big.Int).SetUint64(math.MaxUint64))
	sumIsPossible := s.Sum.Sign() >= 0 && s.Sum.Cmp(most) <= 0
	return unit.CheckSizeUpTo(s.N, unit.MaxBigN) == nil && s.Shard.Of > 0 && last < s.Next && s.Next <= s.Units && sumIsPossible
}

// Read loads a checkpoint. Its error wraps fs.ErrNotExist if there is no such file.
func Read(path string) (State, error) {
	// Opening a pipe would block, and a device may have no end.
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > maxFileSize) {
		return State{}, fmt.Errorf("%s is not an nqueens checkpoint: check the name", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return State{}, fmt.Errorf("cannot read %s: %w", path, safefile.Cause(err))
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFileSize))
	if err != nil {
		return State{}, fmt.Errorf("cannot read %s: %w", path, safefile.Cause(err))
	}
	state, err := Decode(data)
	if err != nil {
		return State{}, fmt.Errorf("%s %w", path, err)
	}
	return state, nil
}
