package sim_test

import (
	"bytes"
	"context"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/brokerlab-dev/brokerlab/sim"
)

const program = `package main

import (
	"context"
	"fmt"

	"github.com/brokerlab-dev/brokerlab/sim"
)

func main() {
	var s *sim.Scenario
	var r *sim.Result
	s, _ = sim.Parse("s.yaml", []byte("{broker: kafka, producers: [{count: 7}], groups: [{name: g}]}"))
	r, _ = sim.Simulate(context.Background(), s)
	var g sim.GroupResult = r.Groups[0]
	fmt.Print(g.Acked)
}
`

func TestProgramInAnotherModule(t *testing.T) {
	root, _ := filepath.Abs("..")
	dir := t.TempDir()
	read := func(name string) []byte {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	// With this module's own requirements and sums, the build needs no network.
	const module = "github.com/brokerlab-dev/brokerlab"
	mod := strings.Replace(string(read("../go.mod")), module, "example.org/user", 1) + "\nrequire " + module + " v0.0.0\nreplace " + module + " => " + root + "\n"
	for name, text := range map[string]string{"go.mod": mod, "go.sum": string(read("../go.sum")), "main.go": program} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	binary := filepath.Join(dir, "user.exe")
	build := exec.Command("go", "build", "-o", binary)
	build.Dir, build.Env = dir, append(os.Environ(), "GOWORK=off")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	if out, err := exec.Command(binary).Output(); string(out) != "7" {
		t.Errorf("the program printed %q (%v), want 7", out, err)
	}
	if bytes.Contains(read(binary), read("../content/guides/retries.md")) {
		t.Error("the program carries the guide, and needs only the broker data")
	}
}

func TestSignaturesNameNoInternalType(t *testing.T) {
	files, _ := filepath.Glob("*.go")
	for _, name := range files {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && file.Name.Name == "sim" {
				ast.Inspect(f.Type, func(n ast.Node) bool {
					if s, ok := n.(*ast.SelectorExpr); ok && s.X.(*ast.Ident).Name != "context" {
						t.Errorf("%s names %s.%s; give it an alias in types.go", f.Name, s.X, s.Sel)
					}
					return true
				})
			}
		}
	}
}

func TestSimulateStopsWithItsContext(t *testing.T) {
	s, _ := sim.Parse("s.yaml", []byte(orders))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := sim.Simulate(ctx, s); !errors.Is(err, context.Canceled) {
		t.Errorf("the error is %v, want that of the context", err)
	}
	if _, err := sim.Simulate(t.Context(), &sim.Scenario{Broker: "sqs"}); err == nil {
		t.Error("a scenario that was never parsed ran")
	}
}
