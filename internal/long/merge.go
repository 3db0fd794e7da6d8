package long

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

// A shardFile is a checkpoint that was given to Merge.
type shardFile struct {
	State
	path string
}

// Merge adds up the finished shards of one count, given in any order, and returns its size and total.
func Merge(paths []string) (n int, total *big.Int, err error) {
	files, err := readShards(paths)
	if err != nil {
		return 0, nil, err
	}
	if err := cmp.Or(checkOneSplit(files), checkComplete(files)); err != nil {
		return 0, nil, err
	}
	total = new(big.Int)
	for _, file := range files {
		total.Add(total, file.Sum)
	}
	return files[0].N, total, nil
}

// readShards reads at least one file, and refuses any that cannot be parts of one count.
func readShards(paths []string) (files []shardFile, err error) {
	if len(paths) == 0 {
		return nil, errors.New("nothing to merge: give the checkpoint file of every shard")
	}
	pathOf := map[int]string{}
	for _, path := range paths {
		s, err := Read(path)
		if err != nil {
			return nil, err
		}
		files = append(files, shardFile{s, path})
		if first := files[0].State; s.N != first.N || s.Shard.Of != first.Shard.Of {
			return nil, fmt.Errorf("%s (%s) and %s (%s) are from different runs: merge the files of one", paths[0], origin(first), path, origin(s))
		}
		if other, twice := pathOf[s.Shard.Index]; twice {
			return nil, fmt.Errorf("shard %v is given twice, as %s and %s: leave one out", s.Shard, other, path)
		}
		pathOf[s.Shard.Index] = path
	}
	return files, nil
}

func origin(s State) string {
	return fmt.Sprintf("N=%d in %d shards, scheme %s", s.N, s.Shard.Of, s.Scheme)
}

// checkOneSplit refuses shards of one scheme whose units cannot belong to one count. Units are
// dealt out like cards, so a later shard has as many as an earlier one, or one fewer.
func checkOneSplit(files []shardFile) error {
	byIndex := func(a, b shardFile) int { return cmp.Compare(a.Shard.Index, b.Shard.Index) }
	ofScheme := map[unit.Scheme][]shardFile{}
	for _, file := range slices.SortedFunc(slices.Values(files), byIndex) {
		before := ofScheme[file.Scheme]
		ofScheme[file.Scheme] = append(before, file)
		if len(before) == 0 {
			continue
		}
		for _, earlier := range []shardFile{before[0], before[len(before)-1]} {
			if fewer := earlier.Units - file.Units; fewer != 0 && fewer != 1 {
				return fmt.Errorf("%s (shard %v, %d units) and %s (shard %v, %d units) cannot belong to one count: "+
					"the split of scheme %.40q changed between them. Count the shards of the earlier split again, in new files",
					earlier.path, earlier.Shard, earlier.Units, file.path, file.Shard, file.Units, file.Scheme)
			}
		}
	}
	return nil
}

// checkComplete says which shards must run again, unless all are finished and of one scheme.
func checkComplete(files []shardFile) error {
	n, shards, scheme := files[0].N, files[0].Shard.Of, leadingScheme(files)
	byIndex := map[int]shardFile{}
	for _, file := range files {
		byIndex[file.Shard.Index] = file
	}
	var missing, unfinished, foreign, rerun []int
	for index := range shards {
		switch file, found := byIndex[index]; {
		case !found:
			missing = append(missing, index)
		case file.Scheme != scheme:
			foreign = append(foreign, index)
		case !file.Finished():
			unfinished = append(unfinished, index)
		default:
			continue
		}
		rerun = append(rerun, index)
	}
	if rerun == nil {
		return nil
	}

	remedy := fmt.Sprintf("rerun shards %s of %d", indexRanges(rerun), shards)
	// Without the flag, a shard that has no file would start on the scheme of new counts.
	if foreign != nil || missing != nil && scheme != catalogue.StoredScheme(n) {
		remedy += fmt.Sprintf(" with --scheme %s", scheme)
	}
	if foreign != nil {
		example := byIndex[foreign[0]]
		return fmt.Errorf("the files mix schemes, whose sums do not add up (%s has scheme %s): move away the files of shards %s, and %s",
			example.path, example.Scheme, indexRanges(foreign), remedy)
	}
	var gaps []string
	if missing != nil {
		gaps = append(gaps, "missing: "+indexRanges(missing))
	}
	if unfinished != nil {
		gaps = append(gaps, "unfinished: "+indexRanges(unfinished))
	}
	return fmt.Errorf("the count is not complete (%s): %s", strings.Join(gaps, "; "), remedy)
}

// leadingScheme returns the scheme in which most of the count is done. In a
// tie it prefers one that new counts do not take, since the run began on that.
func leadingScheme(files []shardFile) unit.Scheme {
	done := map[unit.Scheme]float64{}
	for _, file := range files {
		done[file.Scheme] += file.Percent()
	}
	leader := files[0].Scheme
	for _, file := range files {
		lead := done[file.Scheme] - done[leader]
		if lead > 0 || lead == 0 && leader == catalogue.StoredScheme(file.N) {
			leader = file.Scheme
		}
	}
	return leader
}

// indexRanges spells ascending indices as sbatch --array takes them: 3,7-9.
func indexRanges(indices []int) string {
	var ranges []string
	for from := 0; from < len(indices); {
		to := from
		for to+1 < len(indices) && indices[to+1] == indices[to]+1 {
			to++
		}
		text := fmt.Sprint(indices[from])
		if to > from {
			text += fmt.Sprint("-", indices[to])
		}
		ranges, from = append(ranges, text), to+1
	}
	return strings.Join(ranges, ",")
}
