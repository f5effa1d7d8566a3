// Package compat_test checks today's product against recordings of the release. See README.md.
package compat_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

var record = flag.String("record", "", "rewrite the recordings from the release checked out in this `folder`")

var (
	// tree is the checkout under test, and binary the command built from it.
	tree   = ".."
	binary string
)

func TestMain(m *testing.M) {
	flag.Parse()
	if *record != "" {
		tree = *record
	}
	os.Exit(buildAndRun(m))
}

func buildAndRun(m *testing.M) int {
	dir, err := os.MkdirTemp("", "brokerlab-compat-")
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "brokerlab")
	build := exec.Command("go", "build", "-ldflags=-s -w", "-o", binary, "./cmd/brokerlab")
	build.Dir, build.Stderr = tree, os.Stderr
	if err := build.Run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return m.Run()
}

// brokerlab runs the command, and returns its standard output and exit status.
func brokerlab(t *testing.T, input []byte, args ...string) ([]byte, int) {
	t.Helper()
	var problems bytes.Buffer
	cmd := exec.CommandContext(t.Context(), binary, args...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &problems
	out, err := cmd.Output()
	if exit := (*exec.ExitError)(nil); err != nil && !errors.As(err, &exit) {
		t.Fatal(err)
	}
	if cmd.ProcessState.ExitCode() > 1 {
		t.Logf("brokerlab %q: %s", args, &problems)
	}
	return out, cmd.ProcessState.ExitCode()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func decode[T any](text []byte) (value T) {
	if err := json.Unmarshal(text, &value); err != nil {
		panic(err)
	}
	return value
}
