package main

import (
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// The action's script runs here as on GitHub: with its inputs in the environment.
func TestAction(t *testing.T) {
	script, err := filepath.Abs("../../deploy/action.sh")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{Files: []string{"testdata/action.txtar"}, Setup: func(env *testscript.Env) error {
		env.Setenv("ACTION", script)
		return nil
	}})
}
