package engine

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
)

// Stop is why a run ended.
type Stop uint8

// The ends of a run.
const (
	Settled Stop = iota // nothing more can happen
	ReachedUntil
	ReachedEvents
	ReachedBacklog
	ReachedMemory
	Cancelled
)

// IsLimit says that one of the simulator's own limits cut the run short.
func (s Stop) IsLimit() bool { return s == ReachedEvents || s == ReachedBacklog || s == ReachedMemory }

// Options are the hooks of a run; see sim.Options.
type Options struct {
	Observe   func(*result.Event)
	Progress  func(done float64) bool
	MaxEvents int
	MaxMemory int64
}

type run struct {
	clock
	Options
	plan      *Plan
	topics    []*topic
	producers []*producer
	groups    []*group
	cluster   *cluster // nil if the plan has none
	// hasPipeline says that some handler publishes.
	hasPipeline bool
	// dirty lists the groups that may have something to hand out.
	dirty []*group

	keys     []string
	keyIndex map[string]int32
	messages int32 // messages that producers have sent
	places   int64 // messages stored anywhere
	restarts int   // restarts under way

	events, allowance int64
	eventsBeforeNow   int64
	nextCheck         int64
	outstanding       int
	// unstored counts the writes that the broker has and has yet to give to every group.
	unstored     int
	lastActivity Time
	totals       Totals
	traced       result.Event

	freeCopies     *msgCopy
	freeDeliveries *delivery
	freeChunks     fifo[[]byte]
	sources        []*source
	packing        packing
	// memory counts the bytes that the run holds. It goes by the sizes of types, so that every platform stops at the same event.
	memory int64
}

// Run plays a plan to its end.
func Run(p *Plan, o Options) *Outcome {
	r := &run{Options: o, plan: p, keyIndex: map[string]int32{}, allowance: BaseEvents, memory: p.Memory(), packing: packingOf(p)}
	r.hasPipeline = slices.ContainsFunc(p.Groups, func(g *GroupPlan) bool { return g.PublishTo >= 0 })
	if p.Cluster != nil {
		r.cluster = newCluster(r)
	}
	for i, t := range p.Topics {
		r.topics = append(r.topics, &topic{run: r, TopicPlan: t, index: i})
	}
	for _, g := range p.Groups {
		r.groups = append(r.groups, newGroup(r, g))
	}
	for _, t := range r.topics {
		t.connect()
	}
	for i := range p.Producers {
		r.producers = append(r.producers, newProducer(r, i))
	}
	if r.cluster != nil {
		r.cluster.open()
	}
	for _, g := range r.groups {
		if g.JoinAt == 0 {
			g.open()
		} else {
			r.later(g.JoinAt, g.open)
		}
	}
	r.scheduleFaults()
	return r.outcome(r.loop())
}

func (r *run) loop() Stop {
	until, open := min(r.plan.Until, Horizon), r.plan.Until == Never
	for {
		if r.events >= r.nextCheck {
			if stop := r.checkLimits(); stop != Settled {
				return stop
			}
		}
		if len(r.heap) == 0 || r.heap[0].at > r.now {
			if len(r.dirty) > 0 {
				r.handOut()
				r.checkInvariants()
				continue
			}
			if len(r.heap) == 0 || open && r.keepAlive == 0 {
				return Settled
			}
			if r.heap[0].at > until {
				if r.keepAlive == 0 {
					return Settled
				}
				r.now = until
				return ReachedUntil
			}
			r.now, r.eventsBeforeNow = r.heap[0].at, r.events
		}
		t := r.heap[0].timer
		r.unschedule(t)
		r.events++
		t.callback.fire()
		r.checkInvariants()
	}
}

// handOut gives each dirty group one turn. A group marked dirty meanwhile waits
// for the next round, so that the limits are checked in between.
func (r *run) handOut() {
	n := len(r.dirty)
	for i := range n {
		g := r.dirty[i]
		g.dirty = false
		g.dispatch()
	}
	if n == len(r.dirty) {
		r.dirty = r.dirty[:0]
		return
	}
	r.events++
	r.dirty = append(r.dirty[:0], r.dirty[n:]...)
}

func (r *run) progress() float64 {
	total, copies := 0, 0
	for _, p := range r.producers {
		total += p.Count
	}
	for _, g := range r.groups {
		copies += g.tally.Copies
	}
	if total == 0 || copies == 0 {
		return 0
	}
	done := float64(r.messages) / float64(total) * float64(copies-r.outstanding) / float64(copies)
	return min(1, max(done, float64(r.now)/float64(max(r.plan.Until, 1))))
}
