package team

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/brokerlab-dev/brokerlab"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
)

func folder(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		file := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func settingsFor(path string) (*Settings, error) {
	return For(path, brokerlab.Files)
}

func metric(t *testing.T, path, source, name string) float64 {
	t.Helper()
	settings, err := settingsFor(path)
	if err != nil {
		t.Fatal(err)
	}
	s, err := scenario.Parse("s.yaml", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	result, err := simulator.Run(settings.Brokers, s, simulator.Options{})
	if err != nil {
		t.Fatal(err)
	}
	value, err := simulator.Metric(result, name)
	if err != nil {
		t.Fatal(err)
	}
	return value
}

// slow has a handler of 40 s and an idle worker, so a timeout of 30 s gives two deliveries and one of 50 s gives one.
func slow(broker, more string) string {
	return "broker: " + broker + "\nproducers: [{count: 1}]\ngroups: [{name: g, workers: 2, handler: {time: 40s}" + more + "}]\n"
}

func TestADefaultHoldsUnlessTheScenarioSetsItsOwn(t *testing.T) {
	for _, c := range []struct {
		defaults, scenario string
		deliveries         float64
	}{
		{"", slow("sqs", ""), 2},
		{"sqs: {ack_timeout: 50s}", slow("sqs", ""), 1},
		{"SQS: {Ack Timeout: 50 s}", slow("sqs", ""), 1},
		{"sqs: {VisibilityTimeout: 50}", slow("sqs", ""), 1},
		{"sqs: {native: {VisibilityTimeout: 50}}", slow("sqs", ", ack_timeout: 30s"), 2},
		{"sqs: {ack_timeout: 50s}", slow("sqs", ", native: {VisibilityTimeout: 30}"), 2},
		{"sqs: {ack_timeout: 50s}", slow("sqs", "") + "team_defaults: false\n", 2},
		{"sqs: {ack_timeout: 50s}", slow("sqs-fifo", ""), 1},
		{"nsq: {ack_timeout: 50s}", slow("sqs", ""), 2},
	} {
		dir := folder(t, map[string]string{"brokerlab.yaml": "\ufeffdefaults:\r\n  " + c.defaults + "\r\n", "a/b/s.yaml": ""})
		if got := metric(t, filepath.Join(dir, "a/b/s.yaml"), c.scenario, "g.deliveries"); got != c.deliveries {
			t.Errorf("%s with %s: %v deliveries", c.defaults, c.scenario, got)
		}
	}
}

func TestDefaultsOfTopicsAndOfRetries(t *testing.T) {
	dir := folder(t, map[string]string{"brokerlab.yml": "defaults:\n  kafka: {partitions: 3, session_timeout: 10s, retry: {delay: 1s}, max_deliveries: 4}\n  lambda: {function_timeout: 1m}\n"})
	const source = "broker: kafka\nproducers: [{count: 30}]\ngroups: [{name: g, workers: 5, handler: {poison: [1]}}]\n"
	if idle, runs := metric(t, dir, source, "g.idle_workers"), metric(t, dir, source, "g.runs"); idle != 5-3 || runs != 29+4 {
		t.Errorf("%v idle workers and %v runs", idle, runs)
	}
}

func TestOnlyTheNearestFileCounts(t *testing.T) {
	dir := folder(t, map[string]string{"brokerlab.yaml": "accept: [a]\nsite_url: https://example.org/a", "sub/brokerlab.yaml": "accept: [b:c]"})
	t.Chdir(filepath.Join(dir, "sub"))
	if s, err := settingsFor("-"); err != nil || s.Accept[0] != "b:c" || s.URL("x.html") != "x.html" {
		t.Errorf("got %+v, %v", s, err)
	}
	if s, err := settingsFor("../x.yaml"); err != nil || s.Accept[0] != "a" || s.URL("x.html") != "https://example.org/a/x.html" {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestAProjectsOwnBrokerFilesHoldForItsScenarios(t *testing.T) {
	builtIn, _ := brokerlab.Files.ReadFile("content/brokers/sqs.yaml")
	edited := regexp.MustCompile(`(?m)^(  ack_timeout: .*value: )"30s"`).ReplaceAllString(string(builtIn), `$1"50s"`)
	dir := folder(t, map[string]string{"content/brokers/sqs.yaml": edited, "content/scenarios/s.yaml": ""})
	if inside, outside := metric(t, filepath.Join(dir, "content/scenarios/s.yaml"), slow("sqs", ""), "g.deliveries"),
		metric(t, filepath.Join(dir, "s.yaml"), slow("sqs", ""), "g.deliveries"); inside != 1 || outside != 2 {
		t.Errorf("%v deliveries inside content/, and %v in a folder that may be anyone's", inside, outside)
	}
}

func TestMistakesAreReportedAtTheirLines(t *testing.T) {
	for text, want := range map[string]string{
		"default: {}":                              `:1:1: .*"defaults"`,
		"site_url: guide.example.org":              `:1:11: .*https://`,
		"defaults:\n  kafak: {prefetch: 1}":        `:2:3: .*"kafka"`,
		"defaults:\n  kafka: {ack_timeuot: 1s}":    `:2:11: .*"ack_timeout"`,
		"defaults:\n  kafka: {ack_timeout: soon}":  `:2:24: ack_timeout`,
		"defaults:\n  sqs: {partitions: 3}":        `:2:9: .*not a setting of`,
		"defaults:\n  sqs: {handler: {time: 1s}}":  `:2:9: handler cannot have a team default`,
		"defaults:\n  sqs: 60s":                    `:2:8: sqs must hold keys`,
		"defaults:\n  sqs: {native: 1}":            `:2:9: native`,
		"defaults:\n  lambda: {ack_timeout: 100s}": `:2:12: .*not a setting of`,
	} {
		_, err := settingsFor(folder(t, map[string]string{"brokerlab.yaml": text}))
		if err == nil || strings.Contains(err.Error(), "\n") || !regexp.MustCompile("brokerlab.yaml"+want).MatchString(err.Error()) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}
