package pageapi_test

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/brokerlab-dev/brokerlab"
	"github.com/brokerlab-dev/brokerlab/generator"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
	"github.com/brokerlab-dev/brokerlab/internal/ui/demo"
	"github.com/brokerlab-dev/brokerlab/internal/ui/tools"
	"github.com/brokerlab-dev/brokerlab/wasm/internal/pageapi"
)

type wasmCall struct {
	Op      string `json:"op"`
	Request string `json:"request"`
	about   string
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// randomWorkload draws from every distribution, where floating point could differ.
const randomWorkload = `
producers: [{count: 300, rate: 20/s, arrivals: poisson, keys: {count: 20, skew: 1.2}}]
groups:
  - {name: a, workers: 3, max_deliveries: 5, retry: {delay: 1s, multiplier: 1.7, jitter: decorrelated}, handler: {time: {p50: 50ms, p99: 2s}, fail_rate: 10%}}
  - {name: b, workers: 2, handler: {time: {exponential: 80ms}}}
  - {name: c, handler: {time: {uniform: [10ms, 70ms]}}}
`

type object = map[string]any

// The modules are those that the site ships, and Node runs them.
func TestWebAssemblyGivesTheSameBytes(t *testing.T) {
	brokers := must(brokerlab.Brokers())
	calls := map[string][]wasmCall{}
	add := func(module, about, op string, request any) {
		calls[module] = append(calls[module], wasmCall{Op: op, Request: string(must(json.Marshal(request))), about: about})
	}
	for module := range modules {
		add(module, "the broker data", "load", brokers)
	}
	scenarios := 0
	err := fs.WalkDir(brokerlab.Files, "content/scenarios", func(file string, _ fs.DirEntry, err error) error {
		if err == nil && path.Ext(file) == ".yaml" {
			source := string(must(fs.ReadFile(brokerlab.Files, file)))
			add("demo", file, "run", object{"source": source})
			if scenarios++; strings.HasPrefix(path.Base(file), "home-") {
				add("demo", file, "demo", object{"demo": demo.Demo{Source: source}})
				add("demo", file, "demo", object{"demo": demo.Demo{Source: source, View: "timeline"}})
				add("playground", file, "report", object{"source": source})
				add("importer", file, "audit", object{"source": source})
			}
		}
		return err
	})
	if err != nil || scenarios == 0 {
		t.Fatalf("found %d scenarios: %v", scenarios, err)
	}
	for _, id := range simulator.BrokerIDs(brokers) {
		add("demo", id, "run", object{"source": randomWorkload, "set": []string{"broker=" + id}})
	}
	for _, name := range tools.Names() {
		add("playground", name, "tool", object{"tool": tools.Tool{Name: name}})
	}

	for name, module := range must(generator.CompileModules(t.Context(), brokerlab.Files)) {
		replies := callInNode(t, module, calls[name])
		// The native side has the data as it was loaded, and not as it comes back from JSON.
		native := pageapi.API{Operations: modules[name](), Brokers: brokers}
		for i, c := range calls[name][1:] {
			want := native.Call(c.Op, []byte(c.Request))
			if !bytes.HasPrefix(want, []byte(`{"value":`)) {
				t.Errorf("%s %s: %s", c.Op, c.about, want)
			} else if !bytes.Equal(replies[i+1], want) {
				t.Errorf("%s %s:\nnative      %s\nWebAssembly %s", c.Op, c.about, want, replies[i+1])
			}
		}
	}
}

func callInNode(t *testing.T, module *generator.Module, calls []wasmCall) [][]byte {
	dir := t.TempDir()
	for name, content := range map[string][]byte{
		"sim.wasm": must(module.Wasm()), "wasm_exec.js": module.Runtime, "calls.json": must(json.Marshal(calls)),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	node := exec.CommandContext(t.Context(), "node", "testdata/call.cjs", dir)
	node.Stderr = t.Output()
	out, err := node.Output()
	replies := bytes.Split(bytes.TrimSpace(out), []byte("\n"))
	if err != nil || len(replies) != len(calls) {
		t.Fatalf("node gave %d replies to %d calls: %v", len(replies), len(calls), err)
	}
	return replies
}
