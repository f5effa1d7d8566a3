package simulator_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/brokerlab-dev/brokerlab/internal/simulator"
)

var update = flag.Bool("update", false, "rewrite the golden traces and docs/findings.md")

const findingsPreface = `# Findings

<!-- Generated: go test ./internal/simulator -run Reference -update -->

After a run, each finding says what happened, why, and which setting mends it, under the broker's own name. In JSON it has
` + "`id`, `group`, `text`, `severity`, `guide` and, where a change of settings helps, `mend`: a list of values for `--set`.\n" +
	"`expect` counts them, as in `findings.retry-loop: 0`." + ` The severity below is the usual one; it is lower where no harm came of it.

| Id | Severity | Means |
|---|---|---|
`

func TestReferenceListsEveryFinding(t *testing.T) {
	const file = "../../docs/findings.md"
	var want strings.Builder
	want.WriteString(findingsPreface)
	for _, k := range simulator.FindingKinds() {
		source := "../content/" + strings.Replace(k.Guide, ".html", ".md", 1)
		fmt.Fprintf(&want, "| [`%s`](%s) | %s | %s |\n", k.ID, source, k.Severity, k.Summary)
	}
	if *update {
		if err := os.WriteFile(file, []byte(want.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(file); string(got) != want.String() {
		t.Errorf("%s is out of date; run go test ./internal/simulator -run Reference -update", file)
	}
}
