package imports

import (
	"strings"
	"testing"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog/catalogtest"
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
	parts, err := Audit(catalogtest.BuiltIn(t), AuditRequest{Subject: playground.Subject{Source: source}}, nil)
	if got := string(parts["audit"]); err != nil || strings.Contains(got, "<img") || !strings.Contains(got, "&lt;img src=g") {
		t.Errorf("got %s, %v", got, err)
	}
}
