package ci_test

import (
	"encoding/json"
	"encoding/xml"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/xeipuuv/gojsonschema"

	"github.com/brokerlab-dev/brokerlab/internal/analysis/audit"
	"github.com/brokerlab-dev/brokerlab/internal/analysis/ci"
	"github.com/brokerlab-dev/brokerlab/internal/analysis/suite"
	"github.com/brokerlab-dev/brokerlab/internal/importer/source"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog/catalogtest"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// report has folded findings, a note and a broken file, with names that each format would act on.
func report(t *testing.T) *audit.Report {
	t.Helper()
	files := source.Single("a b,c:#.json", []byte(`{"queues": [{"name": "<img src=x>[a](b)\n::error::%0A@all"},
		{"name": "b", "arguments": {"x-expires": 5}}, {"name": "c"}]}`))
	if err := files.Add("/cut.json", []byte(`{"queues": [`)); err != nil {
		t.Fatal(err)
	}
	r := must(audit.Files(catalogtest.BuiltIn(t), files, audit.Options{}))
	r.Findings[0].Guide = "https://guide.example.org/" + r.Findings[0].Guide
	return r
}

// sarifSchema returns OASIS's schema, which go-sarif carries in its source. The package's own
// check would see a log only after decoding it, which drops unknown keys.
func sarifSchema(t *testing.T) *gojsonschema.Schema {
	t.Helper()
	dir := must(exec.CommandContext(t.Context(), "go", "list", "-f", "{{.Dir}}", "github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif").Output())
	text := string(must(os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "schema.go"))))
	return must(gojsonschema.NewSchema(gojsonschema.NewStringLoader(text[strings.Index(text, "`")+1 : strings.LastIndex(text, "`")])))
}

func TestSARIF(t *testing.T) {
	schema := sarifSchema(t)
	encoded := must(json.Marshal(ci.SARIF(report(t), "1.0")))
	for _, log := range [][]byte{encoded, must(json.Marshal(ci.SARIF(&audit.Report{}, "1.0")))} {
		if verdict := must(schema.Validate(gojsonschema.NewBytesLoader(log))); !verdict.Valid() {
			t.Errorf("%v in\n%s", verdict.Errors(), log)
		}
	}
	if must(schema.Validate(gojsonschema.NewStringLoader(strings.Replace(string(encoded), "ruleId", "rule_id", 1)))).Valid() {
		t.Error("the schema takes a mistyped key")
	}
	first := must(sarif.FromBytes(encoded)).Runs[0].Results[0]
	if uri := *first.Locations[0].PhysicalLocation.ArtifactLocation.URI; uri != "./a%20b,c:%23.json" || first.Level != "error" || len(first.RelatedLocations) != 2 {
		t.Errorf("the first result is at %s in\n%s", uri, encoded)
	}
}

func TestGitHub(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(ci.GitHub(report(t))), "\n")
	want := []string{"::error file=/cut.json,line=1,", "::error file=a b%2Cc%3A#.json,line=1,col=22,title=no-dead-letter-queue::", "::warning ", "::warning ", "::warning ", "Audited 3 of 3"}
	if len(lines) != len(want) || !strings.Contains(lines[1], "%250A") {
		t.Fatalf("got %q", lines)
	}
	for i, start := range want {
		if !strings.HasPrefix(lines[i], start) {
			t.Errorf("got %q, want it to start with %q", lines[i], start)
		}
	}
}

func TestMarkdown(t *testing.T) {
	got := ci.Markdown(report(t))
	if strings.Contains(got, "<img") || strings.Contains(got, "[a](b)") || strings.Contains(got, "@all") ||
		!strings.Contains(got, "**serious** [no-dead-letter-queue](https://guide.example.org/guides/") || !strings.Contains(got, "1 file could not be read") {
		t.Errorf("got\n%s", got)
	}
}

func TestJUnit(t *testing.T) {
	text := must(ci.JUnit(&suite.Report{Failed: 1, Tests: []suite.Test{
		{File: "a.yaml", Status: suite.Passed},
		{File: "b.yaml", Title: "</testcase>\x00", Status: suite.Failed, Problems: diag.List{{What: "expected lost to be < 1"}}},
	}}))
	var got struct {
		Failures int `xml:"failures,attr"`
		Cases    []struct {
			Failure string `xml:"failure"`
		} `xml:"testsuite>testcase"`
	}
	if err := xml.Unmarshal(text, &got); err != nil || got.Failures != 1 || len(got.Cases) != 2 || got.Cases[1].Failure != "expected lost to be < 1" {
		t.Errorf("got %+v, %v from\n%s", got, err, text)
	}
}
