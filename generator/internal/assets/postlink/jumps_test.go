package postlink

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const (
	head    = "\x01\x01\x7f" + "\x23\x00\x21\x01"
	block   = "\x02\x40"
	loop    = "\x03\x40"
	end     = "\x0b"
	test    = "\x20\x01"
	nop     = "\x01"
	byTable = "\x20\x00\x0e"
	tail    = "\x00" + end
)

func TestJumps(t *testing.T) {
	// Piece 0 jumps to 2 on a condition, and otherwise falls into 1.
	start := head + loop + block + block + block + byTable + "\x02\x00\x01\x02" + end +
		test + "\x04\x40" + "\x41\x02\x21\x00\x0c\x03" + end + end + nop + end
	for name, c := range map[string]struct{ body, want string }{
		"forward": {
			start + nop + end + tail,
			head + block + block + byTable + "\x00\x00" + end + test + "\x0d\x00" + nop + end + nop + tail,
		},
		"and back to piece 1": {
			start + "\x41\x01\x21\x00\x0c\x00" + end + tail,
			head + loop + block + block + block + byTable + "\x01\x00\x01" + end +
				test + "\x0d\x01" + end + nop + end + "\x41\x01\x21\x00\x0c\x00" + end + tail,
		},
	} {
		f, ok := parseFunction([]byte(c.body))
		if !ok {
			t.Fatalf("%s: not recognised", name)
		}
		if got := f.withDirectJumps(); string(got) != c.want {
			t.Errorf("%s:\ngot  % x\nwant % x", name, got, c.want)
		}
	}
	for name, body := range map[string]string{
		"an unknown instruction":      start + "\xfd" + end + tail,
		"a jump with no known target": start + "\x0c\x00" + end + tail,
		"a body that is cut short":    start,
	} {
		if _, ok := parseFunction([]byte(body)); ok {
			t.Errorf("%s would be rewritten", name)
		}
	}
}

func TestOnlyTestedVersionsOfGoAreRewritten(t *testing.T) {
	for version, want := range map[string]bool{"go1.26.0": true, "go1.26.8": true, "go1.25.9": false, "go1.99.0": false, "devel +abc": false} {
		if Supports(version) != want {
			t.Errorf("%s: want %t", version, want)
		}
	}
}

func TestRewrittenProgramStillResumes(t *testing.T) {
	run := func(env []string, command ...string) string {
		cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
		cmd.Env = env
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %v\n%s", command, err, out)
		}
		return strings.TrimSpace(string(out))
	}
	file := filepath.Join(t.TempDir(), "resumes.wasm")
	run(append(os.Environ(), "GOOS=js", "GOARCH=wasm"), "go", "build", "-ldflags=-s", "-o", file, "./testdata/resumes")
	linked, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	rewritten, err := Rewrite(linked)
	if err != nil {
		t.Fatal(err)
	}
	// Fails if a new Go lays its functions out so that they are left alone.
	jumps := func(wasm []byte) int { return bytes.Count(wasm, []byte{opLocalSet, 0, opBr}) }
	if before, after := jumps(linked), jumps(rewritten); after > before/2 {
		t.Errorf("%d of %d jumps still go by the table", after, before)
	}
	if name := []byte("main.recovered.func1"); !bytes.Contains(linked, name) || bytes.Contains(rewritten, name) {
		t.Error("the function table still has its names")
	}
	if err := os.WriteFile(file, rewritten, 0o600); err != nil {
		t.Fatal(err)
	}
	runner := filepath.Join(run(nil, "go", "env", "GOROOT"), "lib", "wasm", "wasm_exec_node.js")
	// 2000 × 2001 / 2; 1 + 9 + 25 + 49 + 81; then 1 + 2 + 3 added to 10, or to the 100 of a panic; 100 × 101 / 2, and 1 for a panic.
	const want = "2001000 165 16 106 106 5051"
	if got := run([]string{}, "node", runner, file); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
