package compat_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const scenarios = "testdata/scenarios/"

// result runs a command that prints JSON, and adds its exit status to the figures.
func result(t *testing.T, input []byte, args ...string) any {
	out, status := brokerlab(t, input, append(args, "--json")...)
	observed, _ := figures(out).(map[string]any)
	if observed == nil {
		observed = map[string]any{}
	}
	observed["exit"] = status
	return observed
}

func TestRuns(t *testing.T) {
	t.Parallel()
	today := recording{}
	for _, pattern := range []string{"*.yaml", "*/*.yaml"} {
		for _, name := range must(fs.Glob(os.DirFS(scenarios), pattern)) {
			today["run "+name] = result(t, nil, "run", scenarios+name)
		}
	}
	for _, name := range []string{"crash", "dead-letters", "expiry", "fan-out", "key-order", "late-group", "retry-backoff", "slow-handler"} {
		today["compare "+name] = result(t, nil, "compare", scenarios+"mechanisms/"+name+".yaml")
	}
	file := scenarios + "handled-twice/sqs-visibility-broken.yaml"
	today["run with flags"] = result(t, must(os.ReadFile(file)), "run", "-", "--broker", "nsq", "--seed", "7", "--set", "groups.*.workers=3")
	today["compare with flags"] = result(t, nil, "compare", file, "--brokers", "nsq,sqs", "--seed", "7", "--set", "groups.*.workers=3")
	today["run with its fix"] = duplicatesOnceFixed(t, file)

	sweep := []string{"sweep", scenarios + "ack-gap.yaml", "--vary", "groups.ledger.workers=1,2", "--seeds", "2"}
	today["sweep"] = result(t, nil, sweep...)
	table, _ := brokerlab(t, nil, append(sweep, "--csv")...)
	today["sweep as CSV"] = cells(table)
	for _, name := range []string{"ack-gap", "mechanisms/dead-letters"} {
		trace, _ := brokerlab(t, nil, "run", scenarios+name+".yaml", "--trace", "-")
		today["trace "+name] = eventsByKind(trace)
	}
	today.check(t, "runs")
}

// duplicatesOnceFixed hands a finding's mend to --set, as a script would.
func duplicatesOnceFixed(t *testing.T, file string) any {
	out, _ := brokerlab(t, nil, "run", file, "--json")
	args := []string{"run", file, "--json"}
	for _, change := range decode[struct{ Findings []struct{ Mend []string } }](out).Findings[0].Mend {
		args = append(args, "--set", change)
	}
	out, _ = brokerlab(t, nil, args...)
	return decode[struct{ Groups []struct{ Duplicates int } }](out).Groups[0].Duplicates
}

// cells keys each cell by its place, since new columns must follow the released ones.
func cells(table []byte) any {
	observed := map[string]any{}
	for i, row := range must(csv.NewReader(bytes.NewReader(table)).ReadAll()) {
		for j, cell := range row {
			observed[fmt.Sprintf("%d.%d", i+1, j+1)] = cell
		}
	}
	return observed
}

// eventsByKind numbers the events of each kind apart, so that a new kind moves none.
func eventsByKind(trace []byte) any {
	observed, seen := map[string]any{}, map[string]int{}
	for line := range bytes.Lines(trace) {
		kind := decode[struct{ Kind string }](line).Kind
		seen[kind]++
		observed[fmt.Sprint(kind, "-", seen[kind])] = figures(line)
	}
	return observed
}

func TestAudits(t *testing.T) {
	t.Parallel()
	today := recording{}
	for _, file := range must(filepath.Glob("testdata/topologies/*")) {
		name := filepath.Base(file)
		today["audit "+name] = result(t, nil, "audit", file)
		imported, _ := brokerlab(t, nil, "import", file)
		today["import "+name] = result(t, imported, "run", "-")
	}
	for _, name := range []string{"dead-poison", "home-fan-out", "imported-orders", "kafka-model", "lambda-model"} {
		today["audit "+name] = result(t, nil, "audit", scenarios+name+".yaml")
	}
	today["audit with flags"] = result(t, must(os.ReadFile("testdata/topologies/definitions.json")),
		"audit", "-", "--vhost", "shop", "--accept", "no-dead-letter-queue")
	today.check(t, "audits")
}

// flagLine matches a flag in a command's help: its letter, its name, whether it takes a value, and its default.
var flagLine = regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[\w-]+)( \S)?.*?(?:\(default (\S+)\))?$`)

func TestCommands(t *testing.T) {
	t.Parallel()
	today := recording{}
	for _, command := range strings.Fields("audit build check compare import init match run schema serve sweep") {
		help, _ := brokerlab(t, nil, command, "--help")
		_, flags, _ := strings.Cut(string(help), "Flags:")
		observed := map[string]any{}
		for _, m := range flagLine.FindAllStringSubmatch(flags, -1) {
			flag := map[string]any{"takes a value": m[3] != ""}
			if m[1] != "" {
				flag["letter"] = m[1]
			}
			if m[4] != "" {
				flag["default"] = m[4]
			}
			observed[m[2]] = flag
		}
		today["flags of "+command] = observed
	}
	guide := filepath.Join(t.TempDir(), "guide")
	match := []string{"match", "--broker", "rabbitmq", "--message", `{"subject": "orders.eu.new"}`, "--filter"}
	for _, c := range []struct {
		name string
		args []string
	}{
		{"the version", []string{"--version"}},
		{"a completion script", []string{"completion", "bash"}},
		{"the schema", []string{"schema"}},
		{"a match", slices.Concat(match, []string{"orders.#"})},
		{"no match", slices.Concat(match, []string{"orders.*"})},
		{"an unmet expectation", []string{"run", scenarios + "ack-gap.yaml", "--set", "expect={published: 999}"}},
		{"a missing file", []string{"run", "missing.yaml"}},
		{"an unknown flag", []string{"run", "--no-such-flag"}},
		{"init", []string{"init", guide}},
		{"check", []string{"check", guide}},
	} {
		_, today["exit status of "+c.name] = brokerlab(t, nil, c.args...)
	}
	today.check(t, "commands")
}
