package generator

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/brokerlab-dev/brokerlab"
	"github.com/brokerlab-dev/brokerlab/generator/internal/assets"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// files maps slash-separated paths to their content.
type files map[string]string

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, dir string, content files) {
	t.Helper()
	for name, text := range content {
		file := filepath.Join(dir, filepath.FromSlash(name))
		ok(t, os.MkdirAll(filepath.Dir(file), 0o755))
		ok(t, os.WriteFile(file, []byte(text), 0o644))
	}
}

func read(t *testing.T, dir string) files {
	t.Helper()
	all := files{}
	ok(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			all[name] = string(must(os.ReadFile(filepath.Join(dir, name))))
		}
		return err
	}))
	return all
}

func options(dir string) Options {
	return Options{Dir: dir, BuiltIn: brokerlab.Files, modules: assets.Modules{}}
}

func newProject(t *testing.T, content files) Options {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "project")
	write(t, dir, content)
	return options(dir)
}

// built builds a project that must have neither errors nor warnings.
func built(t *testing.T, opts Options) files {
	t.Helper()
	out := t.TempDir()
	summary, err := Build(t.Context(), opts, out)
	ok(t, err)
	if len(summary.Problems) > 0 {
		t.Fatal(strings.Join(summary.Problems, "\n"))
	}
	return read(t, out)
}

// pageFrom returns the <main> of the page that a markdown text becomes.
func pageFrom(t *testing.T, text string) string {
	t.Helper()
	return mainOf(built(t, newProject(t, files{"content/guides/a.md": text}))["guides/a.html"])
}

func mainOf(page string) string { return regexp.MustCompile(`(?s)<main.*</main>`).FindString(page) }

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("missing %s in\n%.3000s", part, text)
		}
	}
}

func wantNone(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if at := strings.Index(text, part); at >= 0 {
			t.Errorf("found %s in …%.300s", part, text[max(at-100, 0):])
		}
	}
}

// wantProblems checks a project, and matches its problems, in order, with these patterns.
func wantProblems(t *testing.T, opts Options, patterns ...string) {
	t.Helper()
	summary, err := Check(t.Context(), opts)
	if summary.Pages == 0 {
		t.Fatal(err)
	}
	all := strings.Join(summary.Problems, "\n")
	if len(summary.Problems) != len(patterns) {
		t.Fatalf("want %d problems, got:\n%s", len(patterns), all)
	}
	for i, pattern := range patterns {
		if !regexp.MustCompile("^" + pattern).MatchString(summary.Problems[i]) {
			t.Errorf("problem %d is\n%s\nwant\n%s", i+1, summary.Problems[i], pattern)
		}
	}
	if onlyWarnings := strings.Count(all, "warning: ") == len(patterns); onlyWarnings != (err == nil) {
		t.Errorf("the error is %v", diag.From(err))
	}
}
