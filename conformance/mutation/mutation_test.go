// Package mutation_test breaks rules of the simulator on purpose, and requires
// that the recorded tests of the real brokers catch each one.
package mutation_test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// A mutant replaces the one place where a file under internal/simulator has some text.
type mutant struct {
	name, file, right, wrong string
	// caughtBy is a test that must disagree, as broker/scenario.
	caughtBy string
}

var mutants = []mutant{
	{"a limit off by one", "engine/failure.go", "AtReturn && int(c.tries) >= ", "AtReturn && int(c.tries) > ", "rabbitmq-quorum/dead-letters"},
	{"a receive count off by one", "engine/competing.go", "AtHandOut && int(c.tries) >= ", "AtHandOut && int(c.tries) > ", "sqs/dead-letters"},
	{"a window one too wide", "engine/worker.go", "g.Prefetch - w.window", "g.Prefetch - w.window + 1", "rabbitmq/crash-with-buffer"},
	{"a requeue to the front", "broker/nsq.go", "engine.AtTail", "engine.InPlace", "nsq/retry-order"},
	{"a late ack refused", "broker/nats.go", "engine.LateHonoured", "engine.LateRefused", "jetstream/slow-handler"},
	{"another key hash", "broker/kafka.go", "keyhash.Murmur2(key)", "keyhash.Murmur3(key, 0)", "kafka/idle-workers"},
}

func TestBrokenRulesAreCaught(t *testing.T) {
	if out, err := checkReport(t, nil); err != nil {
		t.Fatalf("the simulator disagrees before anything is broken: %v\n%s", err, out)
	}
	for _, m := range mutants {
		t.Run(m.name, func(t *testing.T) {
			t.Parallel()
			path, err := filepath.Abs(filepath.Join("../../internal/simulator", m.file))
			if err != nil {
				t.Fatal(err)
			}
			source, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			if n := bytes.Count(source, []byte(m.right)); n != 1 {
				t.Fatalf("%s has %q %d times; point the mutant at the rule's new wording", m.file, m.right, n)
			}
			broken := tempFile(t, bytes.Replace(source, []byte(m.right), []byte(m.wrong), 1))
			if out, err := checkReport(t, map[string]string{path: broken}); err == nil || !strings.Contains(out, " "+m.caughtBy+": ") {
				t.Errorf("%s did not catch it:\n%s", m.caughtBy, out)
			}
		})
	}
}

// checkReport compares the report with a simulator built from the replaced files.
func checkReport(t *testing.T, replaced map[string]string) (string, error) {
	t.Helper()
	overlay, err := json.Marshal(map[string]any{"Replace": replaced})
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), "go", "test", "-vet=off", "-overlay", tempFile(t, overlay),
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
