package picture

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/ui/nodeaction"
	"github.com/brokerlab-dev/brokerlab/internal/ui/replay"
)

const (
	shownNodes = 9
	// A log of up to this many records has a cell for each. A longer one is a bar.
	mostCells = 48
)

// cluster draws a row for each node. Every replica of a log has the same scale, so that a lag is a step between rows.
type cluster struct {
	*replay.Run
	now  *replay.Cluster
	atMS float64
	// followed may be nil.
	followed *replay.Journey
}

// Cluster draws the nodes at a moment, and what the producers have been told. It marks the record of a
// message that is followed. It is empty for a run without a cluster, and keeps its size from one moment to the next.
func Cluster(r *replay.Run, atMS float64, followed *replay.Journey) markup.HTML {
	if !r.HasCluster() {
		return ""
	}
	c := cluster{r, r.At(atMS).Cluster, atMS, followed}
	return markup.E("div.cluster", markup.A("data-broker", r.Layout.Topics[0].Broker), markup.A("data-at", min(atMS, r.SpanMS)), c.nodes(), c.sends())
}

var nodeStates = map[result.NodeState]string{
	result.NodeUp: "up", result.NodeIsolated: "isolated", result.NodePaused: "frozen", result.NodeKilled: "killed", result.NodePoweredOff: "no power",
}

func (c cluster) nodes() markup.HTML {
	if !slices.ContainsFunc(c.Layout.Topics, func(t simulator.TopicLayout) bool { return !t.Hosted }) {
		return markup.E("p.cluster-hosted", c.BrokerNames(), " runs its own nodes, so there are none here to fail.")
	}
	rows := markup.Each(c.now.Nodes[:min(len(c.now.Nodes), shownNodes)], func(i int, state result.NodeState) markup.HTML {
		return markup.E("li.node", markup.A("data-node-state", state), nodeMenu(i+1, state), markup.E("div.node-logs", c.replicas(i+1)))
	})
	var omitted []string
	if rest := len(c.now.Nodes) - shownNodes; rest > 0 {
		omitted = append(omitted, words.Plural(rest, "more node"))
	}
	if rest := c.End.Cluster.MoreLogs; rest > 0 {
		omitted = append(omitted, words.Plural(rest, "more log"))
	}
	return markup.E("ul.nodes", markup.A("aria-label", "Nodes"), rows) + markup.If(omitted != nil, note("Not drawn: ", words.List(omitted), "."))
}

// nodeMenu is a node's name, which opens on what can be done to it at the playhead.
func nodeMenu(node int, state result.NodeState) markup.HTML {
	action := func(kind scenario.Fault, label string, offered bool) markup.HTML {
		return markup.If(offered, markup.E("button", markup.A("type", "button"), markup.A("data-node-action", kind), markup.A("data-node", node),
			label, markup.E("span.visually-hidden", " node ", node)))
	}
	alive := state != result.NodeKilled && state != result.NodePoweredOff
	return markup.E("details.node-menu",
		markup.E("summary", markup.E("b", "Node ", node), " ", markup.E("span", nodeStates[state])),
		markup.E("div", action(nodeaction.Revive, "Revive", state != result.NodeUp), action(scenario.KillNode, "Kill", alive),
			action(scenario.PauseNode, "Freeze", alive && state != result.NodePaused), action(scenario.IsolateNode, "Isolate", state == result.NodeUp),
			action(scenario.PowerCut, "Cut the power", alive)))
}

func (c cluster) replicas(node int) markup.HTML {
	// A partition that is added later has its line from the start.
	lines := markup.Each(c.End.Cluster.Logs, func(i int, end replay.Log) markup.HTML {
		n := slices.IndexFunc(end.Replicas, func(r replay.Replica) bool { return r.Node == node })
		if n < 0 {
			return ""
		}
		if i >= len(c.now.Logs) {
			return markup.E("div.replica", markup.E("span.replica-role", c.logLabel(end.LogID), "not created yet"))
		}
		log := &c.now.Logs[i]
		r := log.Replicas[n]
		return markup.E("div.replica", markup.Class("replica-leads", log.Leader == node), markup.Class("replica-out", !r.InSync && log.Leader != node),
			markup.E("span.replica-role", c.logLabel(log.LogID), markup.E("span", c.role(log, r))), c.strip(log, r, end.Longest), replicaCount(log, r))
	})
	return cmp.Or(lines, markup.E("div.replica", markup.E("span.replica-none", "holds no replica")))
}

func (c cluster) logLabel(id replay.LogID) markup.HTML {
	name := cmp.Or(id.Group, id.Topic)
	if id.Partition > 0 && len(c.Layout.Topics) == 1 {
		name = PartitionName(id.Partition)
	} else if id.Partition > 0 {
		name += " " + PartitionName(id.Partition)
	}
	return markup.If(len(c.End.Cluster.Logs) > 1, markup.E("code", name)+" ")
}

func (c cluster) role(log *replay.Log, r replay.Replica) string {
	broker := c.Layout.Topics[0].Broker
	for _, t := range c.Layout.Topics {
		if t.Name == log.Topic {
			broker = t.Broker
		}
	}
	// Only a broker that can elect from outside its in-sync set has one. On any other, a follower may lag without limit.
	hasInSyncSet := c.Brokers.Setting(c.Brokers.Get(broker), "unclean_election") != nil
	switch {
	case log.Leader == r.Node:
		return "leader"
	case hasInSyncSet && r.InSync:
		return "in sync"
	case hasInSyncSet:
		return "out of sync"
	case r.InSync:
		return "follower"
	}
	return "not following"
}

// replicaCount has the replica's length, and the most important thing to say about it.
func replicaCount(log *replay.Log, r replay.Replica) markup.HTML {
	longest := 0
	for _, other := range log.Replicas {
		longest = max(longest, other.Length)
	}
	var remark markup.HTML
	switch from, to := log.Exposed(r); {
	case to > from:
		remark = markup.E("em.replica-exposed", words.Count(to-from), " only here")
	case r.Removed > 0:
		remark = markup.E("em.replica-removed", Lost.Icon(), words.Count(r.Removed), " removed")
	case r.Length < longest:
		remark = markup.E("em", words.Count(longest-r.Length), " behind")
	}
	return markup.E("span.replica-count", remark, " ", markup.E("b", words.Count(r.Length), markup.E("span.visually-hidden", " records")))
}

// strip draws a replica's records on a scale that fits the longest that the log will be.
func (c cluster) strip(log *replay.Log, r replay.Replica, longest int) markup.HTML {
	const width = 1000.0
	// Runs of one workload on several brokers share a scale.
	scale := max(longest, c.Result.Published/(len(c.End.Cluster.Logs)+c.End.Cluster.MoreLogs), 12)
	x := func(offset int) float64 { return width * float64(offset) / float64(scale) }
	records := func(class string, from, to, top, height int) markup.HTML {
		var path strings.Builder
		box := func(left, length float64) {
			fmt.Fprintf(&path, "M%.1f %dh%.1fv%dh-%.1[3]fz", left, top, length, height)
		}
		if scale > mostCells && to > from {
			box(x(from), max(x(to)-x(from), width/200)) // A few records of many must still be seen.
		}
		for offset := from; scale <= mostCells && offset < to; offset++ {
			box(x(offset)+0.1*x(1), 0.8*x(1))
		}
		return markup.If(to > from, markup.F(`<path class="records-%s" d="%s"/>`, class, path.String()))
	}
	committed := min(r.Length, log.Commit)
	exposedFrom, exposedTo := log.Exposed(r)
	drawing := markup.F(`<svg viewBox="0 0 1000 24" preserveAspectRatio="none"><path class="records-track" d="M0 12H1000"/>%s%s%s%s</svg>`,
		records("committed", 0, committed, 7, 10), records("uncommitted", committed, r.Length, 7, 10),
		records("exposed", exposedFrom, exposedTo, 7, 10), records("removed", r.RemovedFrom, r.RemovedTo, 19, 3))
	drawing += markup.F(`<line class="records-commit" x1="%.1f%%" x2="%.1[1]f%%" y1="2" y2="22"/>`, x(log.Commit)/10)
	if c.followed != nil {
		for _, record := range c.followed.Records {
			if record.Log == log.LogID && record.Offset <= r.Length && record.FromMS <= c.atMS && c.atMS < record.UntilMS {
				drawing += markup.F(`<svg x="%.1f%%">%s</svg>`, (x(record.Offset)-x(1)/2)/10, followedMark)
			}
		}
	}
	return markup.E("svg.records", decorative, drawing)
}

const followedMark markup.HTML = `<path class="records-followed" d="M-4 0h8l-4 6z"/>`

// sends counts the messages by what their producer has been told.
func (c cluster) sends() markup.HTML {
	return markup.E("ul.side-counts.cluster-sends", markup.A("aria-label", "What the producers have been told"),
		bigCount(Acked, c.now.Confirmed, "confirmed"), bigCount(Waiting, c.now.Unanswered(), "waiting"),
		bigCount(Failed, c.now.Failed, "failed"), bigCount(Lost, c.now.ConfirmedLost, "confirmed, lost"))
}

// ClusterKey explains the marks of Cluster, and says that a node can be clicked. It is empty if no run has a replicated log.
func ClusterKey(runs ...*replay.Run) markup.HTML {
	if !slices.ContainsFunc(runs, func(r *replay.Run) bool { return r.HasCluster() && len(r.End.Cluster.Logs) > 0 }) {
		return ""
	}
	entry := func(drawing markup.HTML, text string) markup.HTML {
		return markup.E("li", markup.E("svg", markup.A("viewBox", "0 0 12 12"), decorative, drawing), text)
	}
	cell := func(class string) markup.HTML { return markup.F(`<path class="records-%s" d="M1 1h10v10H1z"/>`, class) }
	return markup.E("ul.cluster-key",
		entry(cell("committed"), "committed"), entry(cell("uncommitted"), "not committed"), entry(cell("exposed"), "confirmed, but on one node only"),
		entry(`<path class="records-removed" d="M0 5h12v3H0z"/>`, "removed"), entry(`<line class="records-commit" x1="6" x2="6" y2="12"/>`, "commit point"),
		markup.E("li.cluster-hint", "Click a node to kill, freeze, isolate or revive it."))
}
