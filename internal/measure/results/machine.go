package results

import (
	"cmp"
	"os"
	"os/exec"
	"runtime"
	"strings"
)

// Machine describes where the measurements are made, under the keys that go test uses.
func Machine() []Setting {
	return []Setting{
		{Key: "cpu", Value: cmp.Or(strings.TrimSpace(cpuName()), "unknown")},
		{Key: "goos", Value: runtime.GOOS},
		{Key: "goarch", Value: runtime.GOARCH},
		{Key: "go", Value: runtime.Version()},
	}
}

func cpuName() string {
	switch runtime.GOOS {
	case "windows":
		return os.Getenv("PROCESSOR_IDENTIFIER")
	case "darwin":
		name, _ := exec.Command("sysctl", "-n", "machdep.cpu.brand_string").Output()
		return string(name)
	}
	info, _ := os.ReadFile("/proc/cpuinfo")
	for line := range strings.Lines(string(info)) {
		if key, name, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == "model name" {
			return name
		}
	}
	return ""
}
