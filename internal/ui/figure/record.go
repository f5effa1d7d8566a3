package figure

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
)

// keptEvents bounds the trace that is kept whole, for the timeline and the film.
// Counts and states go on to the end of the run.
const keptEvents = 20_000

// run is what the views draw from: a scenario, its result and what was seen on the way.
type run struct {
	brokers  *catalog.Catalog
	scenario *scenario.Scenario
	result   *result.Result
	topics   []*topic
	groups   []*group
	events   []result.Event
	// cut says that the trace went on past events.
	cut bool
}

type topic struct {
	*scenario.Topic
	broker *catalog.Broker
	// log says that the topic stores messages, and its groups are cursors.
	log bool
	// lengths counts the messages of each partition.
	lengths            []int
	received, unrouted int
}

type group struct {
	*scenario.Group
	result *result.Group
	// topic is the first that feeds it.
	topic  *topic
	broker *catalog.Broker
	shape  string
	copies []messageCopy
	// workers has what the result lacks about each, by number.
	workers map[int]*worker
	backlog []sample
	// furthest has, by key, the latest message to have succeeded.
	furthest map[string]int
}

type messageCopy struct {
	key string
	// overtaken says that a later message with its key succeeded first.
	overtaken                 bool
	message, partition, runs  int
	state                     state
	settled, repeated, parked bool
}

type worker struct {
	partitions []int
	// mishap is crashed, restarted or empty.
	mishap string
}

// sample is how many copies were outstanding from a moment on.
type sample struct {
	atMS  float64
	count int
}

func (r *run) topic(name string) *topic {
	for _, t := range r.topics {
		if t.Name == name {
			return t
		}
	}
	return nil
}

func (r *run) group(name string) *group {
	for _, g := range r.groups {
		if g.Name == name {
			return g
		}
	}
	return nil
}

// record runs a scenario and watches it.
func record(brokers *catalog.Catalog, s *scenario.Scenario) (*run, error) {
	r, err := describe(brokers, s)
	if err != nil {
		return nil, err
	}
	if r.result, err = simulator.Run(brokers, s, simulator.Options{Observe: r.observe}); err != nil {
		return nil, err
	}
	for i, g := range r.groups {
		g.result = &r.result.Groups[i]
	}
	return r, nil
}

func (r *run) observe(e *result.Event) {
	if len(r.events) < keptEvents {
		r.events = append(r.events, *e)
	} else {
		r.cut = true
	}
	if g := r.group(e.Group); g != nil {
		g.observe(e)
		return
	}
	switch t := r.topic(e.Topic); {
	case t == nil:
	case e.Kind == "publish":
		t.received++
		partition := max(e.Partition, 1)
		t.lengths = grow(t.lengths, partition)
		t.lengths[partition-1]++
	case e.Kind == "unrouted":
		t.unrouted++
	}
}

func (g *group) observe(e *result.Event) {
	switch e.Kind {
	case "crash":
		g.worker(e.Worker).mishap = "crashed"
	case "recover":
		g.worker(e.Worker).mishap = "restarted"
	}
	if e.Copy == 0 {
		return
	}
	g.copies = grow(g.copies, e.Copy)
	c := &g.copies[e.Copy-1]
	switch e.Kind {
	case "copy":
		*c = messageCopy{message: e.Message, key: e.Key, partition: max(e.Partition, 1), state: held}
		g.changeBacklog(e.AtMS, +1)
	case "reopen":
		c.state, c.settled, c.parked = held, false, false
		g.changeBacklog(e.AtMS, +1)
	case "deliver":
		if w := g.worker(e.Worker); e.Partition > 0 && !slices.Contains(w.partitions, e.Partition) {
			w.partitions = append(w.partitions, e.Partition)
		}
	case "park":
		c.parked = true
	case "start":
		c.runs++
	case "succeed":
		c.repeated = c.repeated || e.Duplicate
		if c.key != "" && !e.Duplicate {
			c.overtaken = g.furthest[c.key] > c.message
			g.furthest[c.key] = max(g.furthest[c.key], c.message)
		}
	case "ack", "dead-letter", "lose":
		if !c.settled {
			g.changeBacklog(e.AtMS, -1)
		}
		c.state, c.settled = endStates[string(e.Kind)], true
	}
}

func (g *group) worker(number int) *worker {
	if g.workers[number] == nil {
		g.workers[number] = &worker{}
	}
	return g.workers[number]
}

func (g *group) changeBacklog(atMS float64, by int) {
	var last sample
	if n := len(g.backlog); n > 0 {
		last = g.backlog[n-1]
		if last.atMS == atMS {
			g.backlog = g.backlog[:n-1]
		}
	}
	g.backlog = append(g.backlog, sample{atMS, last.count + by})
}

// mark is the state in which a copy is drawn.
func (c messageCopy) mark() state {
	if c.repeated && c.state == acked {
		return duplicate
	}
	return c.state
}

func grow[T any](list []T, length int) []T {
	if missing := length - len(list); missing > 0 {
		return append(list, make([]T, missing)...)
	}
	return list
}
