// Package terraform_test checks that Terraform source is evaluated as OpenTofu evaluates it.
//
// Each file of testdata is a root module. Its resources are of the built-in type terraform_data,
// which needs no provider, and their planned addresses and inputs are the right answers.
package terraform_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/install"
	"github.com/brokerlab-dev/brokerlab/internal/importer/source"
	"github.com/brokerlab-dev/brokerlab/internal/importer/terraform/hcleval"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestSourceEvaluatesAsInOpenTofu(t *testing.T) {
	tofu := filepath.Join(must(install.Conda(t.Context(), "opentofu", "opentofu=1.11.5")), "tofu")
	for _, name := range must(filepath.Glob("testdata/*.txtar")) {
		t.Run(filepath.Base(name), func(t *testing.T) {
			dir := t.TempDir()
			if err := txtar.Write(must(txtar.ParseFile(name)), dir); err != nil {
				t.Fatal(err)
			}
			got, want := evaluated(t, dir), planned(t, tofu, dir)
			if len(got) != len(want) || len(want) == 0 {
				t.Errorf("there are %d instances, and OpenTofu plans %d", len(got), len(want))
			}
			for address, input := range want {
				if ours, has := got[address]; !has || !reflect.DeepEqual(ours, input) {
					t.Errorf("%s is %#v, and in OpenTofu %#v", address, ours, input)
				}
			}
			t.Logf("compared %d instances", len(want))
		})
	}
}

// evaluated returns the input of each instance by its address.
func evaluated(t *testing.T, dir string) map[string]any {
	t.Helper()
	files := &source.Set{}
	if err := files.AddFolder(os.DirFS(dir), "."); err != nil {
		t.Fatal(err)
	}
	request := hcleval.Request{Wanted: func(string) bool { return true }}
	for _, f := range files.Files {
		if hcleval.IsSource(f.Name) {
			request.Files = append(request.Files, f)
		}
	}
	result, inputs := hcleval.Evaluate(files, request), map[string]any{}
	if len(result.Problems) > 0 {
		t.Fatal(result.Problems)
	}
	for _, in := range result.Instances {
		inputs[in.Address] = yamlfile.Plain(yamlfile.Get(in.Values, "input"))
	}
	return inputs
}

func planned(t *testing.T, tofu, dir string) map[string]any {
	t.Helper()
	var output []byte
	for _, args := range [][]string{{"init", "-input=false"}, {"plan", "-input=false", "-out=plan"}, {"show", "-json", "plan"}} {
		cmd := exec.CommandContext(t.Context(), tofu, append(args[:1:1], append([]string{"-no-color"}, args[1:]...)...)...)
		// No variable of the caller's, such as TF_VAR_name, may reach it.
		cmd.Dir, cmd.Env, cmd.Stderr = dir, []string{"HOME=" + t.TempDir(), "CHECKPOINT_DISABLE=1"}, t.Output()
		output = must(cmd.Output())
	}
	var plan struct {
		Changes []struct {
			Address string
			Change  struct{ After struct{ Input any } }
		} `json:"resource_changes"`
	}
	if err := json.Unmarshal(output, &plan); err != nil {
		t.Fatal(err)
	}
	inputs := map[string]any{}
	for _, c := range plan.Changes {
		inputs[c.Address] = c.Change.After.Input
	}
	return inputs
}
