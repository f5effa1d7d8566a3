package engine

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/chance"
)

// queue is a Sharing at work: it holds a group's waiting copies and hands them out.
type queue interface {
	// add takes a new copy, and again one that comes back.
	add(c *msgCopy)
	again(c *msgCopy)
	// remove takes out a waiting copy that will not be handed out.
	remove(c *msgCopy)
	// unlock frees the key or partition that a handed-out copy held.
	unlock(c *msgCopy)
	// next returns the copy that is next in line, if there is a single line.
	next() *msgCopy

	joined(w *worker)
	left(w *worker, crashed bool)
	// offer notes that a worker may have room.
	offer(w *worker)
	dispatch()
}

type group struct {
	*GroupPlan
	run        *run
	feeds      []*feed
	partitions int
	queue      queue
	// commits is the queue, where progress is an offset and not an ack for each copy.
	commits *membership
	// fanOut is the queue, where each worker takes a copy of its own.
	fanOut *transient
	handler
	workers []*worker
	wanted  int // workers that the scenario asks for
	online  int

	opened, exists, deleted bool
	stirred                 bool
	// woken workers may start a handler or take more; timedOut ones after the rest.
	woken, timedOut []*worker

	// leases has a series for each of the lease's timeouts.
	leases  []*series
	inState [states]int
	pending int
	copyIDs int32
	// hasTTL says that some copy expires when it reaches the head.
	hasTTL                 bool
	headTimer, lingerTimer timer
	rampTimer              timer
	invocations, suspended int
	rewinds, remembers     bool
	history                []*msgCopy // every copy, if a rewind or redrive may bring one back
	choices, waits         chance.Stream
	tally                  Tally
}

func newGroup(r *run, plan *GroupPlan) *group {
	g := &group{
		GroupPlan: plan, run: r, wanted: plan.Workers,
		choices: chance.New(r.plan.Seed, "dispatch "+plan.Name), waits: chance.New(r.plan.Seed, "retry "+plan.Name),
		handler: newHandler(r.plan.Seed, plan),
	}
	for _, b := range plan.Bindings {
		i := slices.IndexFunc(g.feeds, func(f *feed) bool { return f.topic.index == b.Topic })
		if i < 0 {
			i, g.feeds = len(g.feeds), append(g.feeds, newFeed(g, r.topics[b.Topic]))
		}
		g.feeds[i].filters = append(g.feeds[i].filters, b.Filter)
	}
	for _, e := range r.plan.Events {
		if e.Group == plan.Name {
			g.rewinds = g.rewinds || e.Kind == scenario.Rewind
			g.remembers = g.remembers || g.rewinds || e.Kind == scenario.Redrive
		}
	}
	for _, onward := range []int{plan.PublishTo, plan.Failure.DeadLetterTo} {
		if onward >= 0 {
			r.topics[onward].revisited = true
		}
	}
	for _, timeout := range plan.Lease.Timeouts {
		g.leases = append(g.leases, r.newSeries(timeout))
	}
	g.headTimer.alarm = action(g.expireOnTime)
	g.lingerTimer.alarm = action(func() { g.dissolve(Ephemeral) })
	g.rampTimer.alarm = action(g.ramp)
	g.queue = plan.Sharing.newQueue(g)
	return g
}

// open brings the group into being at its join time, with its workers.
func (g *group) open() {
	if g.deleted {
		return
	}
	g.opened = true
	if !g.Ephemeral {
		g.create()
	}
	g.scaleTo(g.wanted)
}

func (g *group) create() {
	g.exists = true
	g.noteGroup(Create, NoCause)
	for _, f := range g.feeds {
		f.topic.bequeath()
		if g.FromEarliest && f.topic.log != nil {
			for _, e := range f.topic.log.readable(f) {
				g.tally.Missed = max(0, g.tally.Missed-1)
				g.accept(&e.message, f, e.record)
			}
		}
	}
}

// dissolve removes the group and all that it holds.
func (g *group) dissolve(cause Cause) {
	if !g.exists {
		return
	}
	g.exists = false
	g.noteGroup(Delete, cause)
	for _, f := range g.feeds {
		f.each(func(c *msgCopy) { g.evict(c, cause) })
	}
}

func (g *group) stir() {
	if !g.stirred {
		g.stirred = true
		g.run.stirred = append(g.run.stirred, g)
	}
}

// dispatch is the last step of an instant: handlers start, and copies go out.
func (g *group) dispatch() {
	g.attend()
	if g.isReachable() {
		g.queue.dispatch()
		if g.Function != nil {
			g.considerRamp()
		}
	}
	for _, w := range g.timedOut {
		w.wake()
	}
	g.timedOut = g.timedOut[:0]
	if g.hasTTL && !g.stirred {
		g.expireHead(g.run.now)
	}
}

func (g *group) attend() {
	for i := 0; i < len(g.woken); i++ { //nolint:intrange // the list grows meanwhile
		w := g.woken[i]
		w.startHandlers()
		w.woken = false
		g.queue.offer(w)
	}
	g.woken = g.woken[:0]
}

// isReachable is false while the group's broker restarts.
func (g *group) isReachable() bool { return g.run.restarts == 0 || g.feeds[0].topic.Hosted }
