package replay

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
)

// MaxLogs is how many replicated logs a snapshot holds.
const MaxLogs = 4

// Cluster is the broker's nodes, and what the producers have been told.
type Cluster struct {
	// Nodes has the state of node n at n-1.
	Nodes []result.NodeState
	Logs  []Log
	// MoreLogs counts those beyond MaxLogs.
	MoreLogs int

	Published, Confirmed, Failed, Resent, ConfirmedLost int
}

// LogID names a replicated log: a partition of a topic, or a group's queue.
type LogID struct {
	Topic, Group string
	Partition    int
}

func logOf(e *result.Event) LogID { return LogID{e.Topic, e.Group, e.Partition} }

// Log is a replicated log. Its numbers count records from its start.
type Log struct {
	LogID
	// Leader is a node's number, or 0 while there is none.
	Leader   int
	Replicas []Replica
	// Commit is how far groups may read, and Confirmed how far producers have been told that the broker has.
	Commit, Confirmed int
	// Longest is the most records that any replica has held.
	Longest int
}

// Replica is one node's copy of a log.
type Replica struct {
	Node, Length int
	InSync       bool
	// Removed counts its records that were cut from the log. The latest of them followed RemovedFrom, up to RemovedTo.
	Removed, RemovedFrom, RemovedTo int

	reached int
}

// Unanswered counts the messages whose producer is still waiting.
func (c *Cluster) Unanswered() int { return c.Published - c.Confirmed - c.Failed }

// Exposed returns the confirmed records that only this replica has: those after from, up to and at to.
func (l *Log) Exposed(r Replica) (from, to int) {
	if len(l.Replicas) == 1 {
		return 0, 0
	}
	for _, other := range l.Replicas {
		if other.Node != r.Node {
			from = max(from, other.Length)
		}
	}
	return from, max(min(r.Length, l.Confirmed), from)
}

// truncate also counts the records that the replica had lost already, in a crash.
func (r *Replica) truncate(length int) {
	if r.reached > length {
		r.Removed, r.RemovedFrom, r.RemovedTo = r.Removed+r.reached-length, length, r.reached
	}
	r.Length, r.reached = min(r.Length, length), min(r.reached, length)
}

// place is where a log has stored a message.
type place struct{ log, offset int }

type clusterReducer struct {
	Cluster
	// unconfirmed has an entry for each message that was sent and not confirmed.
	unconfirmed map[int][]place
}

func newClusterReducer(nodes int) *clusterReducer {
	return &clusterReducer{Cluster{Nodes: slices.Repeat([]result.NodeState{result.NodeUp}, nodes)}, map[int][]place{}}
}

func (c *clusterReducer) apply(e *result.Event) {
	switch e.Kind {
	case result.Publish:
		c.Published++
	case result.Send:
		c.unconfirmed[e.Message] = nil
	case result.Resend:
		c.Resent++
	case result.Confirm:
		c.Confirmed++
		for _, at := range c.unconfirmed[e.Message] {
			c.Logs[at.log].Confirmed = max(c.Logs[at.log].Confirmed, at.offset)
		}
		delete(c.unconfirmed, e.Message)
	case result.GiveUp:
		c.Failed++
	case result.LoseConfirmed:
		c.ConfirmedLost++
	case result.NodeChange:
		c.Nodes[e.Node-1] = e.State
	case result.Replicas:
		c.addLog(e)
	case result.Leader, result.InSync, result.Append, result.Replicate, result.Commit, result.Truncate:
		if i := slices.IndexFunc(c.Logs, func(l Log) bool { return l.LogID == logOf(e) }); i >= 0 {
			c.applyToLog(i, e)
		}
	}
}

func (c *clusterReducer) addLog(e *result.Event) {
	if len(c.Logs) == MaxLogs {
		c.MoreLogs++
		return
	}
	log := Log{LogID: logOf(e)}
	for _, node := range e.Nodes {
		log.Replicas = append(log.Replicas, Replica{Node: node})
	}
	c.Logs = append(c.Logs, log)
}

func (c *clusterReducer) applyToLog(i int, e *result.Event) {
	log := &c.Logs[i]
	switch e.Kind {
	case result.Leader:
		log.Leader = e.Node
	case result.Commit:
		log.Commit = e.Offset
	case result.Append:
		log.Longest = max(log.Longest, e.Offset)
		if places, waiting := c.unconfirmed[e.Message]; waiting {
			c.unconfirmed[e.Message] = append(places, place{i, e.Offset})
		} else {
			log.Confirmed = e.Offset // Its producer waited for no answer.
		}
	case result.Truncate:
		log.Commit, log.Confirmed = min(log.Commit, e.Offset), min(log.Confirmed, e.Offset)
		for message, places := range c.unconfirmed {
			c.unconfirmed[message] = slices.DeleteFunc(places, func(at place) bool { return at.log == i && at.offset > e.Offset })
		}
	}
	for n := range log.Replicas {
		switch r := &log.Replicas[n]; {
		case e.Kind == result.InSync:
			r.InSync = slices.Contains(e.Nodes, r.Node)
		case e.Kind == result.Truncate:
			r.truncate(e.Offset)
		case r.Node == e.Node && (e.Kind == result.Append || e.Kind == result.Replicate):
			r.Length, r.reached = e.Offset, max(r.reached, e.Offset)
		}
	}
}

func (c *clusterReducer) snapshot() *Cluster {
	s := c.Cluster
	s.Nodes, s.Logs = slices.Clone(s.Nodes), slices.Clone(s.Logs)
	for i := range s.Logs {
		s.Logs[i].Replicas = slices.Clone(s.Logs[i].Replicas)
	}
	return &s
}
