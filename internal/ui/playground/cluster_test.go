package playground

import (
	"strings"
	"testing"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/ui/nodeaction"
	"github.com/brokerlab-dev/brokerlab/internal/ui/playground/editor"
)

// lonelyLeader sends a message each second from 0 s. Those of 5, 6 and 7 s, numbers 6 to 8, reach only node 1.
const lonelyLeader = `
broker: kafka
cluster: {nodes: 3, latency: 1ms}
topics: [{name: orders, replicas: 3, min_in_sync: 2}]
producers: [{count: 30, rate: 1/s, confirm: leader}]
groups: [{name: billing}]
events:
  - {at: 4500ms, for: 3500ms, pause_node: [2, 3]}
  - {at: 7500ms, kill_node: 1}
`

func TestTheNodesShowWhatALeaderStandsToLose(t *testing.T) {
	s := newSession()
	for atMS, want := range map[float64][]string{
		4400: {"Node 1 up", "leader 5 records", "in sync 5 records", "5 confirmed 0 waiting 0 failed 0 confirmed, lost"},
		7400: {"leader 3 only here 8 records", "Node 2 frozen Revive node 2", "in sync 3 behind 5 records", "8 confirmed"},
		1e9:  {"Node 1 killed", "out of sync 3 removed 5 records", "leader 27 records", "30 confirmed 0 waiting 0 failed 3 confirmed, lost", "log 27"},
	} {
		wantText(t, must(s.Frame(FrameRequest{Source: lonelyLeader, AtMS: atMS})).Parts["stage"], want...)
	}
}

func TestAMessageIsFollowedFromSendToLoss(t *testing.T) {
	s := newSession()
	report := must(s.Report(ReportRequest{Subject: Subject{Source: lonelyLeader}}))
	wantText(t, report.Parts["sentence"], "30 confirmed, and 3 of those confirmed were lost")
	if report.Message != 6 {
		t.Errorf("message %d is followed; want 6, the first that was lost", report.Message)
	}
	for message, steps := range map[int][]string{
		6: {"5 s sent", "5.001 s written to node 1", "5.002 s confirmed", "7.5 s node 1 is killed", "node 2 now leads", "removed from the log", "lost, although it was confirmed"},
		2: {"1.001 s written to node 1", "1.002 s copied to node 2", "1.003 s committed", "acknowledged"},
	} {
		rest := text(must(s.Life(LifeRequest{lonelyLeader, message}))["life"])
		for _, step := range steps {
			_, after, found := strings.Cut(rest, step)
			if rest = after; !found {
				t.Fatalf("message %d: %q is missing, or out of order", message, step)
			}
		}
	}
}

func TestRevivingTheLeaderInTimeLosesNothing(t *testing.T) {
	s := newSession()
	revived := must(editor.Edit(s.Brokers, editor.Request{Source: lonelyLeader, Node: &nodeaction.Action{Kind: nodeaction.Revive, Node: 1, AtMS: 7500}}))
	if r := must(s.recording(revived.Source)); r.Result.ConfirmedLost != 0 || strings.Contains(revived.Source, string(scenario.KillNode)) {
		t.Errorf("%d were lost in\n%s", r.Result.ConfirmedLost, revived.Source)
	}
}
