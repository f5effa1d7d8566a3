package programs

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/install"
)

// `make lint` runs these. The checkers are pinned beside the libraries, whose types they need.

func run(t *testing.T, command ...string) {
	t.Helper()
	if out, err := exec.CommandContext(t.Context(), command[0], command[1:]...).CombinedOutput(); err != nil {
		t.Errorf("%v: %v\n%s", command, err, out)
	}
}

func TestLintPython(t *testing.T) {
	bin, err := install.Python(t.Context(), "client-python", file("requirements.txt"))
	if err != nil {
		t.Fatal(err)
	}
	ruff := filepath.Join(bin, "ruff")
	run(t, ruff, "check", "--no-cache", "python")
	run(t, ruff, "format", "--no-cache", "--diff", "python")
}

func TestLintTypeScript(t *testing.T) {
	dir, err := typeScriptFolder(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	run(t, "node", filepath.Join(dir, "node_modules/typescript/bin/tsc"), "--project", dir)
}
