package playground

import (
	"encoding/json"
	"html"
	"regexp"
	"testing"

	"github.com/brokerlab-dev/brokerlab/internal/simulator"
	"github.com/brokerlab-dev/brokerlab/internal/ui/playground/editor"
)

// fiveBusy has ten messages a second of 450 ms each, which keeps 4.5 workers busy.
const fiveBusy = `
broker: sqs
producers: [{count: 600, rate: 10/s}]
groups: [{name: billing, handler: {time: 450ms}}]
`

func TestSizeFindsTheWorkersAndItsAnswerCanBeApplied(t *testing.T) {
	s := newSession()
	drawn := must(s.Size(SizeRequest{Source: fiveBusy, Latency: "1 s"}))["size"]
	wantText(t, drawn, "5 workers", "Meets the goal")
	var changes []string
	if err := json.Unmarshal([]byte(html.UnescapeString(regexp.MustCompile(`data-changes="([^"]*)"`).FindStringSubmatch(string(drawn))[1])), &changes); err != nil {
		t.Fatal(err)
	}
	r := must(s.recording(must(editor.Edit(s.Brokers, editor.Request{Source: fiveBusy, Changes: changes})).Source))
	if unmet := simulator.Check(r.Scenario, r.Result); len(r.Scenario.Expect) != 2 || len(unmet) > 0 {
		t.Errorf("the goal %v is not met: %v", r.Scenario.Expect, unmet)
	}
}

func TestSizeGivesNoAnswerToAGoalThatCannotBeMetOrRead(t *testing.T) {
	s := newSession()
	wantText(t, must(s.Size(SizeRequest{Source: fiveBusy, Latency: "400ms"}))["size"], "No set-up meets the goal", "Misses the goal")
	wantText(t, must(s.Size(SizeRequest{Source: fiveBusy, Latency: "0,5 s"}))["size"], "comma")
}
