package imports

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog/catalogtest"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/ui/playground"
)

func oneFile(name, content string) Files {
	return Files{Files: []playground.File{{Name: name, Content: []byte(content)}}}
}

func TestAFaultyScenarioReachesTheEditorAndNoOtherFileDoes(t *testing.T) {
	brokers := catalogtest.BuiltIn(t)
	const faulty = "broker: sqs\ngroups: [{colour: a}]\n"
	if got, err := Import(brokers, oneFile("a.yaml", faulty)); err != nil || got.Topology || got.Source != faulty {
		t.Errorf("got %+v, %v; want it in the editor", got, err)
	}
	for _, content := range []string{"", "password: hunter2\n", `{"users": [{"password_hash": "x"}], "queues": [{"na`, "\x89PNG\x00"} {
		if got, err := Import(brokers, oneFile("a.json", content)); err == nil {
			t.Errorf("%q opens as %+v; want an error", content, got)
		}
	}
}

func TestNamesStayTextInAnAudit(t *testing.T) {
	const source = `
broker: rabbitmq
topics: [{name: "\"><img src=t>"}]
producers: [{count: 3}]
groups: [{name: "=\"><img src=g>", workers: 2, native: {"<img>": 1}, handler: {time: 1s}}]
`
	audited, err := Audit(catalogtest.BuiltIn(t), AuditRequest{Subject: playground.Subject{Source: source}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	if got := string(audited.Parts["audit"]); strings.Contains(got, "<img") || !strings.Contains(got, "&lt;img src=g") {
		t.Errorf("got %s", got)
	}
}

const queue = `resource "aws_sqs_queue" "%s" {
  name                       = "%[1]s"
  visibility_timeout_seconds = var.timeout
}
`

func folder() Files {
	var files Files
	for name, content := range map[string]string{
		"infra/main.tf": fmt.Sprintf(queue, "orders"), "infra/variables.tf": `variable "timeout" { default = 45 }`,
		"infra/.gitignore": "scratch/\n", "infra/scratch/old.tf": fmt.Sprintf(queue, "forgotten"), "infra/package.json": `{"password": "hunter2"}`,
	} {
		files.Files = append(files.Files, playground.File{Name: name, Content: []byte(content)})
	}
	return files
}

func TestAFolderIsJoinedWithoutWhatGitIgnores(t *testing.T) {
	got, err := Import(catalogtest.BuiltIn(t), folder())
	if err != nil || !strings.Contains(got.Source, "45") || strings.Contains(got.Source, "forgotten") || strings.Contains(got.Source, "hunter2") {
		t.Errorf("got %+v, %v", got, err)
	}
	if got := Candidates([]string{"a/main.tf", "a/logo.png", "a/.gitignore", "a/.env"}); !slices.Equal(got, []string{"a/main.tf", "a/.gitignore"}) {
		t.Errorf("would read %v", got)
	}
}

func TestAnAuditOfFilesTakesOverEditsToTheWorkloadOnly(t *testing.T) {
	brokers, files := catalogtest.BuiltIn(t), folder()
	imported, err := Import(brokers, files)
	if err != nil {
		t.Fatal(err)
	}
	edited, err := scenario.Set([]byte(imported.Source), "groups.1.handler.time=50s", "groups.1.workers=3", "groups.1.max_deliveries=2", "producers.1.count=7")
	if err != nil {
		t.Fatal(err)
	}
	edits := []Edit{{imported.Source, string(edited)}}
	got := slices.Sorted(slices.Values(scenario.Strings(workload(edits))))
	if want := []string{"groups.orders.handler.time=50s", "groups.orders.workers=3", "producers.1.count=7"}; !slices.Equal(got, want) {
		t.Errorf("got %v; want %v", got, want)
	}
	// A handler of 50 s outlasts the file's timeout of 45 s.
	audited, err := Audit(brokers, AuditRequest{Origin: &files, Edits: edits}, nil)
	if err != nil || !strings.Contains(string(audited.Parts["audit"]), "50") || !strings.Contains(string(audited.Parts["audit"]), "infra/main.tf, line") {
		t.Errorf("got %+v, %v", audited, err)
	}
}
