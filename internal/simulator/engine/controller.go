package engine

// controller starts and stops a group's workers as the run goes on.
type controller interface {
	// review is called whenever the group has handed out all that it can.
	review()
}

// ramp is the controller of a function: it adds workers while copies wait that one could take.
//
// Invariant: it never starts more workers than the pool wants, and never stops one.
type ramp struct {
	group *group
	timer timer
}

func newRamp(g *group) *ramp {
	r := &ramp{group: g}
	r.timer.callback = r
	return r
}

func (r *ramp) review() {
	g := r.group
	for r.nextToStart() != nil && !r.timer.isSet() {
		if g.Function.Every > 0 {
			g.run.wait(&r.timer, g.Function.Every)
			return
		}
		r.fire()
		g.pool.serveWoken()
		g.queue.dispatch()
	}
}

func (r *ramp) fire() {
	if w := r.nextToStart(); w != nil {
		w.start(0)
		r.group.markDirty()
	}
}

// nextToStart returns the first worker that has yet to start, if one is needed.
func (r *ramp) nextToStart() *worker {
	g := r.group
	if !g.exists || g.pool.suspended > 0 || g.queue.next() == nil {
		return nil
	}
	for n := g.pool.online + 1; n <= g.pool.wanted; n++ {
		if w := g.pool.worker(n); w.stopped {
			return w
		}
	}
	return nil
}
