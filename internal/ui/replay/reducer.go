package replay

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
)

// reducer holds what the events so far add up to.
type reducer struct {
	topics      []Topic
	groups      []*groupReducer
	topicByName map[string]*Topic
	groupByName map[string]*groupReducer
	// lastPartition is where the latest publish went. The event that turns it away does not say.
	lastPartition int
	// cluster is nil unless the run has one.
	cluster *clusterReducer
}

type groupReducer struct {
	Group
	detailed, readsLog bool
	copies             []Copy
	// messages has the message of each copy in a detailed run.
	messages []int
	// logs and lastSettled hold indexes into copies.
	logs        [MaxPartitions][]int32
	lastSettled []int32
	// starting holds the numbers of the workers that are starting.
	starting map[int]bool
	// latest has, for each key, the latest message that has succeeded.
	latest map[string]int
	series *Series
}

func newReducer(run *Run) *reducer {
	r := &reducer{
		topics:      make([]Topic, min(len(run.Layout.Topics), MaxGroups)),
		topicByName: map[string]*Topic{}, groupByName: map[string]*groupReducer{},
	}
	if run.HasCluster() {
		r.cluster = newClusterReducer(run.Scenario.Nodes())
	}
	for i := range r.topics {
		r.topicByName[run.Layout.Topics[i].Name] = &r.topics[i]
	}
	for i, outcome := range run.Result.Groups[:min(len(run.Result.Groups), MaxGroups)] {
		g := &groupReducer{starting: map[int]bool{}, latest: map[string]int{}, detailed: run.Detailed, readsLog: run.Layout.Groups[i].Shape == "log", copies: make([]Copy, 0, outcome.Copies)}
		g.Workers = make([]Worker, min(len(outcome.Workers), MaxWorkers+1))
		r.groups, r.groupByName[outcome.Name] = append(r.groups, g), g
	}
	return r
}

func (r *reducer) apply(e *result.Event) {
	if r.cluster != nil {
		r.cluster.apply(e)
	}
	if e.Group != "" {
		if g := r.groupByName[e.Group]; g != nil {
			g.apply(e)
		}
	} else if t := r.topicByName[e.Topic]; t != nil {
		r.applyToTopic(t, e)
	}
}

func (r *reducer) applyToTopic(t *Topic, e *result.Event) {
	stored := -1
	switch e.Kind {
	case result.Publish:
		t.Published++
		stored, r.lastPartition = 1, max(e.Partition, 1)-1
	case result.Refuse:
		t.Refused++
	case result.Deduplicate:
		t.Deduplicated++
	case result.Unrouted:
		t.Unrouted++
		return
	case result.Replicas:
		t.replicated = true
		return
	case result.Append, result.Truncate:
		if n := max(e.Partition, 1) - 1; n < MaxPartitions {
			t.Stored[n] = e.Offset
		}
		return
	default:
		return
	}
	if r.lastPartition < MaxPartitions && !t.replicated {
		t.Stored[r.lastPartition] += stored
	}
}

func (g *groupReducer) apply(e *result.Event) {
	if e.Worker > 0 && len(g.Workers) > 0 {
		g.Workers[min(e.Worker, len(g.Workers))-1].apply(e, g.detailed)
	}
	switch e.Kind {
	case result.Create, result.Delete:
		g.Exists = e.Kind == result.Create
	case result.OutageStart, result.OutageEnd:
		g.Outage = e.Kind == result.OutageStart
	case result.Assign:
		if e.Partition <= MaxPartitions {
			g.Partitions[max(e.Partition, 1)-1].Owner = e.Worker
		}
	case result.DegradeStart, result.DegradeEnd:
		g.Degraded = e.Kind == result.DegradeStart
	case result.DeployStart, result.DeployEnd:
		g.Deploying = e.Kind == result.DeployStart
	case result.Launch, result.Join:
		g.countWorker(e)
	case result.Leave, result.Evict:
		g.countWorker(e)
		for i := range g.Partitions {
			if g.Partitions[i].Owner == e.Worker {
				g.Partitions[i].Owner = 0
			}
		}
	case result.Copy:
		g.copies = append(g.copies, Copy{})
		g.Copies[Ready]++
		if g.detailed {
			g.messages = append(g.messages, e.Message)
		}
	}
	if e.Copy == 0 {
		return
	}
	g.applyToCopy(e)
	if g.readsLog && e.Partition <= MaxPartitions {
		g.moveCursor(e)
	}
	if g.series != nil {
		g.series.change(e.AtMS, &g.Group)
		g.series.count(e)
	}
}

func (g *groupReducer) countWorker(e *result.Event) {
	switch {
	case e.Kind == result.Launch:
		g.starting[e.Worker] = true
	case e.Kind == result.Join:
		delete(g.starting, e.Worker)
		g.Ready++
	case e.Kind == result.Leave && g.starting[e.Worker]:
		delete(g.starting, e.Worker)
	case e.Kind == result.Leave:
		g.Ready--
	}
	if g.Starting = len(g.starting); g.series != nil {
		g.series.change(e.AtMS, &g.Group)
	}
}

func (g *groupReducer) applyToCopy(e *result.Event) {
	c := &g.copies[e.Copy-1]
	before := *c
	c.apply(e)
	g.Copies[before.Status]--
	g.Copies[c.Status]++
	if e.Duplicate {
		g.Duplicates++
	} else if e.Kind == result.Succeed {
		g.Succeeded, g.SlowestMS = true, max(g.SlowestMS, e.LatencyMS)
		if e.Message < g.latest[e.Key] {
			g.OutOfOrder++
		} else if e.Key != "" {
			g.latest[e.Key] = e.Message
		}
	}
	if before.HandledAgain() {
		g.HandledAgain--
	}
	if c.HandledAgain() {
		g.HandledAgain++
	}
	if g.detailed && c.Status.Settled() && !before.Status.Settled() {
		g.lastSettled = append(g.lastSettled[max(len(g.lastSettled)-queueMarks+1, 0):], int32(e.Copy-1))
	}
}

// moveCursor keeps the partition's cursor just before its first unsettled record.
func (g *groupReducer) moveCursor(e *result.Event) {
	n, index := max(e.Partition, 1)-1, int32(e.Copy-1)
	p := &g.Partitions[n]
	switch e.Kind {
	case result.Copy:
		g.logs[n] = append(g.logs[n], index)
		p.Length++
	case result.Reopen:
		position, _ := slices.BinarySearch(g.logs[n], index)
		p.Cursor = min(p.Cursor, position)
	}
	for p.Cursor < p.Length && g.copies[g.logs[n][p.Cursor]].Status.Settled() {
		p.Cursor++
	}
}

func (w *Worker) apply(e *result.Event, detailed bool) {
	switch e.Kind {
	case result.Deliver:
		w.Deliveries++
		w.Buffered++
		w.Evicted = false
		if e.Partition > 0 {
			w.Served = append(w.Served, make([]bool, max(e.Partition-len(w.Served), 0))...)
			w.Served[e.Partition-1] = true
		}
	case result.Drop:
		w.Buffered--
	case result.Start:
		w.Buffered--
		w.Busy++
		if detailed {
			w.Running = append(w.Running, e.Message)
		}
	case result.Succeed, result.Fail, result.Abort:
		w.Busy--
		if i := slices.Index(w.Running, e.Message); i >= 0 {
			w.Running = slices.Delete(w.Running, i, i+1)
		}
	case result.Launch, result.Join, result.Leave:
		w.Starting, w.Joined = e.Kind == result.Launch, e.Kind == result.Join
	case result.Crash, result.Recover:
		w.Crashed, w.Restarted = e.Kind == result.Crash, e.Kind == result.Recover
	case result.Stall, result.Resume:
		w.Stalled = e.Kind == result.Stall
	case result.Evict, result.Assign:
		w.Evicted = e.Kind == result.Evict
	}
}
