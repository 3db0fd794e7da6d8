package counting

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
)

// A hierarchy is a tree of Linux's control groups, with which containers and
// batch systems limit a group of processes. Other systems have none of its files.
type hierarchy struct {
	controller string // as /proc/self/cgroup lists it
	mount      string
}

// Version 1 has a tree for each kind of limit, and version 2 one for all.
func version1(controller string) hierarchy {
	return hierarchy{controller, "sys/fs/cgroup/" + controller}
}

var version2 = hierarchy{"", "sys/fs/cgroup"}

// groups returns the folders of the process's group and of all above it. That
// also finds a container's own group where it is mounted as the top.
func (h hierarchy) groups(root fs.FS) (dirs []string) {
	memberships, _ := fs.ReadFile(root, "proc/self/cgroup")
	for line := range strings.Lines(string(memberships)) {
		fields := strings.SplitN(strings.TrimSpace(line), ":", 3) // a number, the controllers, the group
		if len(fields) < 3 || !slices.Contains(strings.Split(fields[1], ","), h.controller) {
			continue
		}
		for group := path.Join("/", fields[2]); group != "/"; group = path.Dir(group) {
			dirs = append(dirs, path.Join(h.mount, group))
		}
		dirs = append(dirs, h.mount)
	}
	return dirs
}

// quotaIsOneCPU reports whether a control group allows the process the time of at most one CPU.
func quotaIsOneCPU(root fs.FS) bool {
	for _, dir := range version2.groups(root) {
		text, _ := fs.ReadFile(root, path.Join(dir, "cpu.max"))
		var quota, period uint64
		if _, err := fmt.Sscan(string(text), &quota, &period); err == nil && quota <= period {
			return true
		}
	}
	for _, dir := range version1("cpu").groups(root) {
		quota, limited := number(root, path.Join(dir, "cpu.cfs_quota_us"), "")
		period, _ := number(root, path.Join(dir, "cpu.cfs_period_us"), "")
		if limited && quota <= period {
			return true
		}
	}
	return false
}

// number returns the number that follows the word key in a file or, with no key, starts the file.
func number(root fs.FS, file, key string) (value uint64, found bool) {
	text, _ := fs.ReadFile(root, file)
	words := strings.Fields(string(text))
	at := slices.Index(words, key) + 1
	if at == len(words) || at == 0 && key != "" {
		return 0, false
	}
	value, err := strconv.ParseUint(words[at], 10, 64)
	return value, err == nil
}
