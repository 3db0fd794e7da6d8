package counting

import (
	"testing"
	"testing/fstest"
)

func fileSystem(files map[string]string) fstest.MapFS {
	root := fstest.MapFS{}
	for file, text := range files {
		root[file] = &fstest.MapFile{Data: []byte(text)}
	}
	return root
}

func TestAQuotaOfOneCPUIsSeen(t *testing.T) {
	for quota, want := range map[string]bool{"50000": true, "100000": true, "150000": false, "max": false, "-1": false} {
		for _, files := range []map[string]string{
			{"proc/self/cgroup": "0::/job/step\n", "sys/fs/cgroup/job/cpu.max": quota + " 100000\n"},
			{"proc/self/cgroup": "5:cpu,cpuacct:/docker/abc\n", "sys/fs/cgroup/cpu/cpu.cfs_quota_us": quota + "\n", "sys/fs/cgroup/cpu/cpu.cfs_period_us": "100000\n"},
		} {
			if got := quotaIsOneCPU(fileSystem(files)); got != want {
				t.Errorf("%q: got %t", files, got)
			}
		}
	}
}

func TestLimitsAreRead(t *testing.T) {
	for name, c := range map[string]struct {
		files map[string]string
		want  uint64
	}{
		"nothing to read": {nil, unlimited},
		"no container":    {map[string]string{"proc/meminfo": "MemTotal: 9 kB\nMemAvailable:  2 kB\n", "proc/self/cgroup": "0::/\n"}, 2048},
		"version 2, limited above the process's group": {map[string]string{
			"proc/self/cgroup":                  "0::/job/step\n",
			"sys/fs/cgroup/job/step/memory.max": "max\n",
			"sys/fs/cgroup/job/memory.max":      "1000\n",
			"sys/fs/cgroup/job/memory.current":  "700\n",
			"sys/fs/cgroup/job/memory.stat":     "anon 200\ninactive_file 400\nactive_file 100\n",
		}, 800},
		"version 2, over its soft limit": {map[string]string{
			"proc/self/cgroup":             "0::/\n",
			"sys/fs/cgroup/memory.high":    "500\n",
			"sys/fs/cgroup/memory.current": "600\n",
		}, 0},
		"version 1, with the container's group mounted as the top": {map[string]string{
			"proc/self/cgroup":                           "5:cpu,cpuacct:/other\n4:memory:/docker/abc\n0::/\n",
			"sys/fs/cgroup/memory/memory.limit_in_bytes": "900\n",
			"sys/fs/cgroup/memory/memory.usage_in_bytes": "300\n",
			"sys/fs/cgroup/memory/memory.stat":           "inactive_file 1\ntotal_inactive_file 50\n",
		}, 650},
	} {
		root := fileSystem(c.files)
		if got := min(availableMemory(root), cgroupRoom(root)); got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}
