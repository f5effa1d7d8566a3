package engine

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// rollout is the controller of a deploy. It replaces the pool's older workers as a
// Kubernetes Deployment does, or as a StatefulSet does if the workers are static.
//
// Invariant: it keeps at most wanted+surge workers, and stops a ready one only if wanted-unavailable stay ready.
type rollout struct {
	group *group
	rules scenario.Rollout
	// paused is the group's tally of pauses when the deploy began.
	paused Time
	// down says that no worker has been ready since downSince.
	down      bool
	downSince Time
}

// deploy begins a rollout. One that is under way starts over with the new rules.
func (g *group) deploy(rules scenario.Rollout) {
	if g.Function != nil || !g.opened || g.deleted {
		return
	}
	g.pool.generation++
	g.noteGroup(DeployStart, NoCause)
	if g.pool.rollout == nil {
		g.pool.rollout = &rollout{group: g, paused: g.tally.Paused}
	}
	g.pool.rollout.rules = rules
}

// review takes one step at a time, and lets the group hand out in between. A
// worker's leaving and its replacement's joining are then two rebalances, as on a broker.
func (r *rollout) review() {
	g := r.group
	p := &g.pool
	r.watchDowntime()
	unavailable, surge := r.rules.Bounds(p.wanted)
	if g.Lifecycle.Static {
		// Two members with one id would fence each other off. A StatefulSet replaces one at a time by default.
		if surge = 0; unavailable == 0 || r.rules.MaxUnavailable == nil {
			unavailable = 1
		}
	}
	var old []*worker
	for _, w := range p.workers {
		if w.lingers && p.startup == 0 {
			return // Without a start-up time, the replacement would join before this member had left.
		}
		if !w.stopped && w.generation < p.generation {
			old = append(old, w)
		}
	}
	g.run.events += int64(len(p.workers)) / 64
	current := p.live - len(old)
	if p.grow(min(p.wanted+surge-p.live, p.wanted-current)) || p.shrink(current-p.wanted, ByDeploy) {
		g.markDirty()
		return
	}
	if g.queue.rebalancing() {
		return
	}
	for _, w := range old {
		if !w.connected || p.online > p.wanted-unavailable {
			w.stop(ByDeploy)
			g.markDirty()
		}
	}
	if len(old) == 0 && p.live == p.wanted && !slices.ContainsFunc(p.workers, func(w *worker) bool { return w.starting }) {
		p.rollout = nil
		g.noteGroup(DeployEnd, NoCause)
	}
}

func (r *rollout) watchDowntime() {
	g := r.group
	t := &g.tally.Scaling
	if r.down {
		t.DeployDowntime += g.run.now - r.downSince
	}
	r.down, r.downSince = g.pool.online == 0 && g.pool.wanted > 0, g.run.now
	t.DeployPaused += g.tally.Paused - r.paused
	r.paused = g.tally.Paused
}
