package playground

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
)

// How much is drawn. The table of figures has every group.
const (
	shownGroups     = 100
	shownWorkers    = 12
	shownPartitions = 12
)

// place is where a copy is.
type place uint8

const (
	waiting place = iota
	inFlight
	// returning is a copy whose try has ended badly, and that is not ready again yet.
	returning
	parked
	acked
	deadLettered
	lost
	places
)

func (p place) settled() bool { return p >= acked }

// world is what the events so far add up to.
type world struct {
	topics map[string]*topicCounts
	groups []*group
	byName map[string]*group
}

type topicCounts struct {
	published, turnedAway, unrouted int
	lengths                         [shownPartitions]int
}

type group struct {
	groupCounts
	copies []messageCopy
	// marks runs beside copies, if they are drawn one by one.
	marks []mark
	// ended has the indexes of the last copies to settle.
	ended  []int
	marked bool
	series *series
}

type groupCounts struct {
	exists, outage bool
	at             [places]int
	duplicates     int
	partitions     [shownPartitions]partition
	// workers ends with one entry for all that are not shown.
	workers []worker
}

type messageCopy struct {
	attempt  uint16
	place    place
	repeated bool
}

// mark is a copy as it is drawn.
type mark struct {
	message, partition int
	state              string
}

type partition struct{ copies, settled, owner int }

type worker struct {
	joined, crashed, stalled, evicted bool
	deliveries, buffered, busy        int
	// running has the messages in its handlers, if they are drawn one by one.
	running []int
}

func newWorld(r *recording) *world {
	w := &world{topics: map[string]*topicCounts{}, byName: map[string]*group{}}
	for _, t := range r.scenario.Topics {
		w.topics[t.Name] = &topicCounts{}
	}
	for _, outcome := range r.result.Groups[:min(len(r.result.Groups), shownGroups)] {
		g := &group{marked: r.marked, copies: make([]messageCopy, 0, outcome.Copies)}
		g.workers = make([]worker, min(len(outcome.Workers), shownWorkers+1))
		w.groups, w.byName[outcome.Name] = append(w.groups, g), g
	}
	return w
}

func (w *world) apply(e *result.Event) {
	if e.Group == "" {
		if t := w.topics[e.Topic]; t != nil {
			t.apply(e)
		}
		return
	}
	g := w.byName[e.Group]
	if g == nil {
		return
	}
	if e.Worker > 0 && len(g.workers) > 0 {
		g.workers[min(e.Worker, len(g.workers))-1].apply(e, g.marked)
	}
	if e.Copy == 0 {
		g.apply(e)
		return
	}
	g.applyToCopy(e)
	if g.series != nil {
		g.series.observe(e, g.backlog())
	}
}

func (t *topicCounts) apply(e *result.Event) {
	change := 0
	switch e.Kind {
	case "publish":
		t.published++
		change = 1
	case "refuse", "deduplicate":
		t.turnedAway++
		change = -1
	case "unrouted":
		t.unrouted++
	}
	if e.Partition <= shownPartitions {
		t.lengths[max(e.Partition, 1)-1] += change
	}
}

func (c *groupCounts) backlog() int {
	return c.at[waiting] + c.at[inFlight] + c.at[returning] + c.at[parked]
}

func (g *group) apply(e *result.Event) {
	switch e.Kind {
	case "create", "delete":
		g.exists = e.Kind == "create"
	case "outage", "outage-end":
		g.outage = e.Kind == "outage"
	case "assign":
		g.partition(e).owner = e.Worker
	case "leave", "evict":
		for i := range g.partitions {
			if g.partitions[i].owner == e.Worker {
				g.partitions[i].owner = 0
			}
		}
	}
}

func (g *group) partition(e *result.Event) *partition {
	if e.Partition > shownPartitions {
		return &partition{}
	}
	return &g.partitions[max(e.Partition, 1)-1]
}

func (g *group) applyToCopy(e *result.Event) {
	if e.Kind == "copy" {
		g.copies = append(g.copies, messageCopy{})
		g.at[waiting]++
		g.partition(e).copies++
		if g.marked {
			g.marks = append(g.marks, mark{message: e.Message, partition: max(e.Partition, 1)})
		}
		return
	}
	c := &g.copies[e.Copy-1]
	to := c.next(e)
	if e.Duplicate {
		c.repeated = true
		g.duplicates++
	}
	switch {
	case to.settled() && !c.place.settled():
		g.partition(e).settled++
		if g.marked {
			g.ended = append(g.ended[max(len(g.ended)-queueMarks+1, 0):], e.Copy-1)
		}
	case !to.settled() && c.place.settled():
		g.partition(e).settled--
	}
	g.at[c.place]--
	g.at[to]++
	c.place = to
}

// next is where an event leaves a copy.
func (c *messageCopy) next(e *result.Event) place {
	switch e.Kind {
	case "deliver":
		if !c.place.settled() {
			c.attempt = uint16(e.Attempt)
			return inFlight
		}
	case "fail", "abort", "timeout", "drop":
		// An earlier try may end long after the copy has gone to another worker.
		if c.place == inFlight && c.attempt == uint16(e.Attempt) {
			return returning
		}
	case "requeue", "reopen":
		return waiting
	case "park":
		return parked
	case "ack":
		return acked
	case "dead-letter":
		return deadLettered
	case "lose":
		return lost
	}
	return c.place
}

func (w *worker) apply(e *result.Event, marked bool) {
	switch e.Kind {
	case "deliver":
		w.deliveries++
		w.buffered++
		w.evicted = false
	case "drop":
		w.buffered--
	case "start":
		w.buffered--
		w.busy++
		if marked {
			w.running = append(w.running, e.Message)
		}
	case "succeed", "fail", "abort":
		w.busy--
		if i := slices.Index(w.running, e.Message); i >= 0 {
			w.running = slices.Delete(w.running, i, i+1)
		}
	case "join", "leave":
		w.joined = e.Kind == "join"
	case "crash", "recover":
		w.crashed = e.Kind == "crash"
	case "stall", "resume":
		w.stalled = e.Kind == "stall"
	case "evict", "assign":
		w.evicted = e.Kind == "evict"
	}
}
