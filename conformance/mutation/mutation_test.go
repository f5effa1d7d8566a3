// Package mutation_test breaks rules of the simulator on purpose, and requires
// that the recorded tests of the real brokers catch each one.
package mutation_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// A mutant rewrites whatever matches a pattern in the simulator's source. The
// patterns name only what a rule cannot do without, so that they outlast most
// renaming and moving of code.
type mutant struct {
	name string
	// files is a glob under internal/simulator.
	files string
	// right is a regular expression, and wrong its replacement.
	right, wrong string
	// caughtBy is a test that must disagree, as broker/scenario.
	caughtBy string
}

var mutants = []mutant{
	{"a limit off by one", "engine/*.go", `(== AtReturn && [^{&|]*)>=`, "$1>", "rabbitmq-quorum/dead-letters"},
	{"a receive count off by one", "engine/*.go", `(== AtHandOut && [^{&|]*)>=`, "$1>", "sqs/dead-letters"},
	{"a window one too wide", "engine/*.go", `\.Prefetch - `, ".Prefetch + 1 - ", "rabbitmq/crash-with-buffer"},
	{"a requeue to the front", "broker/nsq*.go", `engine\.AtTail`, "engine.InPlace", "nsq/retry-order"},
	{"a late ack refused", "broker/*.go", `engine\.LateHonoured`, "engine.LateRefused", "jetstream/slow-handler"},
	{"another key hash", "broker/*.go", `keyhash\.Murmur2\((\w+)\)`, "keyhash.Murmur3($1, 0)", "kafka/idle-workers"},
}

func TestBrokenRulesAreCaught(t *testing.T) {
	if out, err := checkReport(t, nil); err != nil {
		t.Fatalf("the simulator disagrees before anything is broken: %v\n%s", err, out)
	}
	for _, m := range mutants {
		t.Run(m.name, func(t *testing.T) {
			t.Parallel()
			if out, err := checkReport(t, m.apply(t)); err == nil || !strings.Contains(out, " "+m.caughtBy+": ") {
				t.Errorf("%s did not catch it:\n%s", m.caughtBy, out)
			}
		})
	}
}

// apply returns a broken copy of each file that has the rule, by the path of the original.
func (m mutant) apply(t *testing.T) map[string]string {
	t.Helper()
	glob, err := filepath.Abs(filepath.Join("../../internal/simulator", m.files))
	if err != nil {
		t.Fatal(err)
	}
	paths, err := filepath.Glob(glob)
	if err != nil {
		t.Fatal(err)
	}
	rule, replaced := regexp.MustCompile(m.right), map[string]string{}
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if rule.Match(source) {
			replaced[path] = tempFile(t, rule.ReplaceAll(source, []byte(m.wrong)))
		}
	}
	if len(replaced) == 0 {
		t.Fatalf("nothing in %s matches %s; point the mutant at the rule's new wording", m.files, m.right)
	}
	return replaced
}

// checkReport compares the report with a simulator built from the replaced files.
func checkReport(t *testing.T, replaced map[string]string) (string, error) {
	t.Helper()
	overlay, err := json.Marshal(map[string]any{"Replace": replaced})
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), "go", "test", "-vet=off", "-timeout=1m", "-overlay", tempFile(t, overlay),
		"-run", "^TestSimulatorAgreesWithRecordedBrokers$", "./internal/analysis/predict")
	cmd.Dir = "../.."
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func tempFile(t *testing.T, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
