package replay

import "slices"

const (
	// queueMarks is how many copies are listed at the head of a queue.
	queueMarks = 7
	// logMarks is how many records are listed around a cursor, and marksBehind how many of them it has passed.
	logMarks    = 14
	marksBehind = 4
	// MaxMarks is the most copies that a group lists in full.
	MaxMarks = 120
)

// Snapshot is the system at one moment, with topics and groups in the scenario's
// order. Later events do not change it.
type Snapshot struct {
	Topics []Topic
	Groups []Group
	// Cluster is nil unless the run has one.
	Cluster *Cluster
}

// Topic counts what has been published to a topic.
type Topic struct {
	Published, Refused, Deduplicated, Unrouted int
	// Stored counts the messages that each partition has accepted.
	Stored [MaxPartitions]int

	// replicated says that the trace tells of each record, which is more exact than counting publishes.
	replicated bool
}

// Group is the state of one group.
type Group struct {
	Exists, Outage, Degraded, Deploying bool
	// Copies counts the group's copies by their status.
	Copies [statusCount]int
	// Duplicates counts successes after a copy's first, and HandledAgain the acknowledged copies that had any.
	Duplicates, HandledAgain int
	// OutOfOrder counts first successes that came after that of a later message with the same key.
	OutOfOrder int
	// SlowestMS is the longest latency so far, if any handler has Succeeded.
	SlowestMS  float64
	Succeeded  bool
	Partitions [MaxPartitions]Partition
	// Ready counts the workers that take messages, and Starting those that were created but do not yet.
	Ready, Starting int
	// Workers ends with one entry that sums all those beyond MaxWorkers.
	Workers []Worker

	// These lists are filled only in a Detailed run. All has every copy if there are at most
	// MaxMarks, Queue has the oldest unsettled ones, and Settled the last to settle, newest first.
	All, Queue, Settled []Mark
}

// Mark is a copy together with the number of its message.
type Mark struct {
	Copy
	Message int
}

// Partition is a group's progress through one partition of a log.
type Partition struct {
	// Cursor counts the records before the first unsettled one, out of Length.
	Cursor, Length int
	// Owner is the worker that the partition is assigned to, or 0.
	Owner int
	// Window lists the records around the cursor in a Detailed run, starting at WindowStart.
	Window      []Mark
	WindowStart int
}

// Worker is the state of one worker.
type Worker struct {
	Starting, Joined, Crashed, Restarted, Stalled, Evicted bool
	Deliveries, Buffered, Busy                             int
	// Running lists the messages in its handlers in a Detailed run.
	Running []int
	// Served says, for each partition, whether the worker has had a message from it.
	Served []bool
}

// Backlog counts the copies that are not settled.
func (g *Group) Backlog() int {
	return g.Copies[Ready] + g.Copies[InFlight] + g.Copies[Retrying] + g.Copies[Parked]
}

// Finished counts the copies that are settled.
func (g *Group) Finished() int { return g.Copies[Acked] + g.Copies[DeadLettered] + g.Copies[Lost] }

func (r *reducer) snapshot() Snapshot {
	s := Snapshot{Topics: slices.Clone(r.topics)}
	if r.cluster != nil {
		s.Cluster = r.cluster.snapshot()
	}
	for _, g := range r.groups {
		s.Groups = append(s.Groups, g.snapshot())
	}
	return s
}

func (g *groupReducer) snapshot() Group {
	s := g.Group
	s.Workers = slices.Clone(s.Workers)
	for i, w := range s.Workers {
		s.Workers[i].Running, s.Workers[i].Served = slices.Clone(w.Running), slices.Clone(w.Served)
	}
	if !g.detailed {
		return s
	}
	mark := func(i int32) Mark { return Mark{g.copies[i], g.messages[i]} }
	for i := range int32(len(g.copies)) {
		if len(g.copies) <= MaxMarks {
			s.All = append(s.All, mark(i))
		}
		if !g.copies[i].Status.Settled() && len(s.Queue) < queueMarks {
			s.Queue = append(s.Queue, mark(i))
		}
	}
	for _, i := range slices.Backward(g.lastSettled) {
		if g.copies[i].Status.Settled() {
			s.Settled = append(s.Settled, mark(i))
		}
	}
	for n, log := range g.logs {
		p := &s.Partitions[n]
		p.WindowStart = max(min(p.Cursor-marksBehind, len(log)-logMarks), 0)
		for _, i := range log[p.WindowStart:min(p.WindowStart+logMarks, len(log))] {
			p.Window = append(p.Window, mark(i))
		}
	}
	return s
}
