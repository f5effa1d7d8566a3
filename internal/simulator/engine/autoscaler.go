package engine

import (
	"math"
	"time"
)

// Autoscale holds the rules of an autoscaler that follows the backlog. It has two
// loops: one moves between no workers and some, and one sizes a group that has some.
type Autoscale struct {
	Min, Max int
	// Target is the backlog for each worker.
	Target float64
	// Poll is the period of the first loop, and Sync that of the second.
	Poll, Sync Time
	// Cooldown is how long the backlog must stay empty before the last workers go.
	Cooldown Time
	// Stabilization is how long a higher recommendation holds off a scale-down.
	Stabilization Time
	CountInFlight bool
	// CapAtPartitions asks for no more workers than there are partitions.
	CapAtPartitions bool
}

// The defaults of a Kubernetes HorizontalPodAutoscaler.
const (
	tolerance = 0.1
	// In each scaleUpPeriod a group may double, or gain scaleUpWorkers if that is more.
	scaleUpPeriod  = 15 * time.Second
	scaleUpWorkers = 4
)

// sample is a number of workers at a time.
type sample struct {
	at      Time
	workers int
}

// autoscaler is the controller of a group that has Autoscale.
//
// Invariant: the workers in recommended fall from first to last, so the first is the highest.
type autoscaler struct {
	*Autoscale
	group *group
	// poll and sync do not keep a run going. hold does, while there is a worker to add.
	poll, sync, hold timer
	lastActive       Time
	recommended      []sample
	// added has the size of the group before each recent scale-up.
	added []sample
	watch scalingWatch
}

func newAutoscaler(g *group) *autoscaler {
	a := &autoscaler{Autoscale: g.Autoscale, group: g, lastActive: g.JoinAt, recommended: []sample{{g.JoinAt, g.Workers}}}
	a.poll, a.sync = timer{callback: action(a.activate), idle: true}, timer{callback: action(a.resize), idle: true}
	a.hold.callback = action(g.markDirty)
	a.watch.Scaling = &g.tally.Scaling
	return a
}

// backlog is the figure that the autoscaler reads from the broker.
func (a *autoscaler) backlog() int {
	n := &a.group.sub.inState
	switch {
	case !a.CountInFlight:
		return n[waiting]
	case a.group.traits.offsets:
		return n[waiting] + n[inFlight] + n[uncommitted] + n[delayed]
	}
	return n[waiting] + n[inFlight]
}

// needed is how many workers the backlog asks for, before any bound.
func (a *autoscaler) needed() int {
	return int(math.Ceil(min(float64(a.backlog())/a.Target, math.MaxInt32)))
}

// recommend returns the size that the second loop would choose now, but for its limits on change.
func (a *autoscaler) recommend() int {
	current, load := a.group.pool.wanted, float64(a.backlog())/a.Target
	if a.CapAtPartitions {
		load = min(load, float64(a.group.sub.knownPartitions()))
	}
	const roundingError = 1e-9
	if current == 0 || math.Abs(load/float64(current)-1) > tolerance+roundingError {
		current = int(math.Ceil(min(load, float64(a.Max))))
	}
	return min(max(current, a.Min, 1), a.Max)
}

func (a *autoscaler) review() {
	g := a.group
	r, wanted := g.run, g.pool.wanted
	if !g.opened || g.deleted {
		return
	}
	backlog := a.backlog()
	a.watch.sawArrivals(r.now, g.tally.Copies)
	if backlog > 0 || wanted != a.Min {
		a.tick(&a.poll, a.Poll)
		a.tick(&a.sync, a.Sync)
	}
	short := backlog > 0 && a.recommend() > wanted
	if !short {
		r.cancel(&a.hold)
	} else if !a.hold.isSet() {
		r.wait(&a.hold, max(a.Poll, a.Sync))
	}
	a.watch.saw(r.now, g.pool.online, short || g.pool.online < wanted && a.needed() > g.pool.online)
}

// tick sets a loop's timer to its next turn. The loops rest while there is nothing to decide.
func (a *autoscaler) tick(t *timer, period Time) {
	if r := a.group.run; !t.isSet() {
		r.wait(t, period-(r.now-a.group.JoinAt)%period)
	}
}

// activate is KEDA's loop, which starts the first workers and stops the last.
func (a *autoscaler) activate() {
	g := a.group
	now, active := g.run.now, a.backlog() > 0
	if active {
		a.lastActive = now
	}
	switch wanted := g.pool.wanted; {
	case wanted < a.Min || wanted == 0 && active:
		a.scaleTo(max(a.Min, 1))
	case wanted > 0 && a.Min == 0 && !active && now-a.lastActive >= a.Cooldown:
		a.scaleTo(0)
	}
	g.markDirty()
}

// resize is the HPA's loop.
func (a *autoscaler) resize() {
	g := a.group
	now, current := g.run.now, g.pool.wanted
	if g.markDirty(); current == 0 {
		return
	}
	recommended := a.recommend()
	for n := len(a.recommended); n > 0 && a.recommended[n-1].workers <= recommended; n-- {
		a.recommended = a.recommended[:n-1]
	}
	for len(a.recommended) > 0 && now-a.recommended[0].at >= a.Stabilization {
		a.recommended = a.recommended[1:]
	}
	a.recommended = append(a.recommended, sample{now, recommended})
	if recommended > current {
		a.scaleTo(max(min(recommended, a.scaleUpLimit()), a.Min))
		if g.pool.wanted > current {
			a.added = append(a.added, sample{now, current})
		}
	} else {
		a.scaleTo(min(a.recommended[0].workers, current, a.Max))
	}
	a.watch.sawBound(a, a.needed())
}

func (a *autoscaler) scaleUpLimit() int {
	now, current := a.group.run.now, a.group.pool.wanted
	for len(a.added) > 0 && now-a.added[0].at >= scaleUpPeriod {
		a.added = a.added[1:]
	}
	before := current
	if len(a.added) > 0 {
		before = a.added[0].workers
	}
	return max(current, 2*before, before+scaleUpWorkers)
}

func (a *autoscaler) scaleTo(n int) {
	g := a.group
	if n == g.pool.wanted || g.deleted {
		return
	}
	kind := ScaleUp
	if n < g.pool.wanted {
		kind = ScaleDown
	}
	a.watch.sawChange(g.run.now, g.pool.wanted, n)
	g.noteGroup(kind, NoCause)
	g.pool.scaleTo(n, ByAutoscaler)
}
