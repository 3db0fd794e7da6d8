package verify

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

// Only from N=14 on does a run take its paths both ways, which is above the sizes whose every unit a usual check compares.
func TestEveryUnitOfShapesWithSeveralRuns(t *testing.T) {
	rung, c := catalogue.DefaultFor(unit.Shapes, 14), newChecker(t.Context(), LadderOptions{})
	if err := c.everyUnit(subject{Rung: rung}, 14); err != nil {
		t.Error(err)
	}
}

// These faults are in the driver, where no kernel can plant them. So the test
// builds nqueens with each fault behind a switch in the driver's source.
func TestFaultsInSharingShapesAreCaught(t *testing.T) {
	if !*slow {
		t.Skip("needs -slow")
	}
	faults := []struct{ name, file, sound, faulty, check string }{
		{"a rank that reversal changes", "bycolour/path.go", "b.Move(Even, least, position)", "b.Move(Even, least, position&^1)", countsCheck},
		{"a table that is kept too long", "bycolour/path.go", "partner & 1", "partner >> 1 & 1", countsCheck},
		{"folded ties that weigh too much", "join/fold.go", "p.cells.Weight(kept, kept)", "p.cells.Weight(-1, -1)", countsCheck},
		{"cells without their weight", "join/tables.go", "p.cells.Weight(evens.from, odds.from)", "1", piecesCheck},
		{"a lookup that mirrors one set only", "join/shapes.go", "by >= mirrored", "by >= mirrored && l == s.keys", countsCheck},
		{"a lookup that is wrong on large boards", "join/shapes.go", "reflected(columns, n-1)", "reflected(columns, n-1) >> (n / 26 * 2)", piecesCheck},
	}
	driver, err := filepath.Abs("../internal/solver/colour")
	if err != nil {
		t.Fatal(err)
	}
	const switchText = "\nimport \"os\"\nvar fault = os.Getenv(\"FAULT\")\n" +
		"func planted[T any](name string, sound, faulty T) T { if name == fault { return faulty }; return sound }\n"
	texts := map[string]string{"bycolour/planted.go": "package bycolour" + switchText, "join/planted.go": "package join" + switchText}
	for _, f := range faults {
		if texts[f.file] == "" {
			text, _ := os.ReadFile(filepath.Join(driver, f.file))
			texts[f.file] = string(text)
		}
		if strings.Count(texts[f.file], f.sound) != 1 {
			t.Fatalf("%s must have %q once", f.file, f.sound)
		}
		texts[f.file] = strings.Replace(texts[f.file], f.sound, `planted("`+f.name+`", `+f.sound+", "+f.faulty+")", 1)
	}
	nqueens := buildWith(t, driver, texts)
	for _, f := range faults {
		verify := exec.CommandContext(t.Context(), nqueens, "verify", "--variant", "colourshift", "--max-n", "14")
		verify.Env = append(os.Environ(), "FAULT="+f.name)
		out, err := verify.CombinedOutput()
		if err == nil || !strings.Contains(strings.Join(strings.Fields(string(out)), " "), "FAIL colourshift "+f.check) {
			t.Errorf("%s was not caught by the check %s:\n%s", f.name, f.check, out)
		}
	}
}

// buildWith builds nqueens with some files of a folder replaced or added, and returns the program.
func buildWith(t *testing.T, folder string, texts map[string]string) string {
	dir, replace := t.TempDir(), map[string]string{}
	write := func(name string, text []byte) string {
		path := filepath.Join(dir, filepath.Base(filepath.Dir(name))+filepath.Base(name))
		if err := os.WriteFile(path, text, 0o644); err != nil {
			t.Fatal(err)
		}
		return path
	}
	for name, text := range texts {
		replace[filepath.Join(folder, name)] = write(name, []byte(text))
	}
	overlay, _ := json.Marshal(map[string]any{"Replace": replace})
	program := filepath.Join(dir, "nqueens.exe")
	if out, err := exec.Command("go", "build", "-overlay", write("the/overlay.json", overlay), "-o", program, "../cmd/nqueens").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return program
}
