package builds

import (
	"os"
	"slices"

	"golang.org/x/mod/modfile"
)

// sameRequirements reports whether two go.mod files require the same versions of the same modules.
func sameRequirements(a, b string) bool {
	return slices.Equal(requirements(a), requirements(b))
}

func requirements(goMod string) (versions []string) {
	text, _ := os.ReadFile(goMod) // the go command reports a file that cannot be read
	file, err := modfile.ParseLax(goMod, text, nil)
	if err != nil {
		return nil
	}
	for _, required := range file.Require {
		versions = append(versions, required.Mod.String())
	}
	slices.Sort(versions)
	return versions
}
