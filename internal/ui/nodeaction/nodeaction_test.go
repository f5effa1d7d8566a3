package nodeaction

import (
	"fmt"
	"strings"
	"testing"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

func TestActionsBecomeEvents(t *testing.T) {
	const source = `
broker: kafka
cluster: {nodes: 3}
producers: [{count: 1}]
groups: [{name: billing}]
events: [{at: 10s, for: 4s, pause_node: [2, 3]}, {at: 13s, kill_node: 1}]
`
	const written = "pause_node [2 3] 10s 4s; kill_node [1] 13s <nil>"
	for _, c := range []struct {
		actions []Action
		want    string
	}{
		{[]Action{{scenario.IsolateNode, 2, 1500.9}}, written + "; isolate_node [2] 1.5s <nil>"},
		{[]Action{{Revive, 1, 20_000}}, "pause_node [2 3] 10s 4s; kill_node [1] 13s 7s"},
		{[]Action{{Revive, 1, 13_000}}, "pause_node [2 3] 10s 4s"},
		{[]Action{{Revive, 3, 11_000}}, "pause_node [2] 10s 4s; kill_node [1] 13s <nil>; pause_node [3] 10s 1s"},
		{[]Action{{Revive, 3, 14_000}, {Revive, 1, 12_000}}, written},
		{[]Action{{scenario.KillNode, 2, 11_000}, {Revive, 2, 12_000}}, "pause_node [3] 10s 4s; kill_node [1] 13s <nil>; kill_node [2] 11s 1s; pause_node [2] 10s 2s"},
	} {
		s, err := scenario.Parse("test", []byte(source))
		if err != nil {
			t.Fatal(err)
		}
		changes, _ := Changes(s, c.actions...)
		if s, err = scenario.Parse("test", []byte(source), changes...); err != nil {
			t.Fatalf("%v: %v", changes, err)
		}
		var got []string
		for _, e := range s.Events {
			got = append(got, fmt.Sprint(e.Kind, " ", e.Nodes, " ", e.At, " ", e.For))
		}
		if got := strings.Join(got, "; "); got != c.want {
			t.Errorf("%v:\ngot  %s\nwant %s", c.actions, got, c.want)
		}
	}
	if _, err := Changes(&scenario.Scenario{}, Action{scenario.Crash, 1, 0}); err == nil {
		t.Error("a worker's fault was applied to a node")
	}
}
