package simulator_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/brokerlab-dev/brokerlab"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
)

func meetsExpect(t *testing.T, text string) *result.Result {
	t.Helper()
	s, r := play(t, text, simulator.Options{})
	if len(s.Expect) == 0 {
		t.Error("the scenario expects nothing")
	}
	for _, problem := range simulator.Check(s, r) {
		t.Errorf("%s: %s", s.Title, problem.What)
	}
	return r
}

func readScenarios(t *testing.T, file string) []string {
	t.Helper()
	src, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(string(src), "\n---\n")
}

// Each file of testdata/rules holds scenarios whose figures follow from the
// broker's documented rule, stated in the title, by arithmetic.
func TestRules(t *testing.T) {
	files, _ := filepath.Glob("testdata/rules/*.yaml")
	if len(files) == 0 {
		t.Fatal("no rules were found")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			for _, text := range readScenarios(t, file) {
				meetsExpect(t, text)
			}
		})
	}
}

// The gallery's broken scenarios must be explained, and the first finding's own fix must clear it.
func TestGallery(t *testing.T) {
	files, _ := fs.Glob(brokerlab.Files, "content/scenarios/*/*-broken.yaml")
	if len(files) == 0 {
		t.Fatal("the gallery is empty")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			broken, _ := brokerlab.Files.ReadFile(file)
			fixed, err := brokerlab.Files.ReadFile(strings.Replace(file, "-broken", "-mended", 1))
			if err != nil {
				t.Fatal(err)
			}
			cause := meetsExpect(t, string(broken)).Findings[0]
			isCause := func(f result.Finding) bool { return f.ID == cause.ID && f.Severity == cause.Severity }
			if !strings.Contains(string(broken), "findings."+cause.ID) {
				t.Errorf("the first finding is not the expected cause: %s", cause.Text)
			}
			if after := meetsExpect(t, string(fixed)); slices.ContainsFunc(after.Findings, isCause) {
				t.Errorf("the fixed scenario still has %s", cause.ID)
			}
			if _, after := play(t, string(broken), simulator.Options{}, cause.Mend...); len(cause.Mend) > 0 && slices.ContainsFunc(after.Findings, isCause) {
				t.Errorf("%q does not fix: %s", cause.Mend, cause.Text)
			}
		})
	}
}
