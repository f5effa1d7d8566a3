package engine

// Lifecycle is how a group's workers start and stop.
type Lifecycle struct {
	// Startup is the time from a worker's creation until it takes messages.
	Startup Time
	// Grace is how long a stopping worker may finish its handlers before it is killed.
	Grace Time
	// Managed says that a worker is a process with a life of its own, as a pod is. A
	// new one does not take the number of one that is still stopping or has crashed,
	// and one that commits offsets stays a member of its group until it exits.
	Managed bool
	// Static workers keep their numbers and partitions across a restart.
	Static bool
}

// Stopper is what stopped a worker.
type Stopper uint8

// The things that stop workers.
const (
	ByEvent Stopper = iota
	ByAutoscaler
	ByDeploy
	stoppers
)

// process is a worker's life: created, ready, stopping and gone.
//
// Invariant: starting holds only while the worker is not stopped, and draining only while it is.
type process struct {
	// stopped says that the worker is not wanted. It may still be draining.
	stopped            bool
	starting, draining bool
	// lingers says that it is draining and has not yet left its queue.
	lingers   bool
	stoppedBy Stopper
	// generation is the deploy that it belongs to.
	generation int
	// lifeTimer ends the start-up or the grace period.
	lifeTimer timer
}

// start creates the worker. It takes messages once startup has passed.
func (w *worker) start(startup Time) {
	if !w.stopped {
		return
	}
	g := w.group
	if w.draining {
		w.exit() // Its handlers go on, as part of the worker that takes its number.
	}
	w.stopped, w.generation = false, g.pool.generation
	g.pool.count(+1, +1)
	if startup == 0 {
		w.becomeReady()
		return
	}
	w.starting = true
	g.noteWorker(Launch, w, 0)
	w.lifeTimer.callback = action(w.becomeReady)
	g.run.wait(&w.lifeTimer, startup)
}

func (w *worker) becomeReady() {
	w.starting = false
	w.group.noteWorker(Join, w, 0)
	w.reconnect()
}

// stop shuts a worker down cleanly: it hands back its buffer and finishes what it runs.
func (w *worker) stop(by Stopper) {
	g := w.group
	w.stopped, w.starting, w.draining, w.stoppedBy = true, false, true, by
	g.run.cancel(&w.lifeTimer)
	g.pool.count(-1, 0)
	g.noteWorker(Leave, w, 0)
	busy := w.at[running].len > 0
	if w.connected {
		w.connected = false
		g.pool.online--
		w.handBackBuffer()
		if w.lingers = busy && g.Lifecycle.Managed && g.traits.offsets; !w.lingers {
			g.queue.left(w, false)
		}
		g.checkAbandoned()
	}
	if !busy {
		w.exit()
	} else if g.Lifecycle.Managed {
		w.lifeTimer.callback = action(w.kill)
		g.run.wait(&w.lifeTimer, g.Lifecycle.Grace)
	}
}

func (w *worker) handBackBuffer() {
	g := w.group
	if g.Function != nil || g.Lease.AutoAck {
		return
	}
	w.unschedule()
	for _, s := range []stage{unanswered, buffered} {
		for _, d := range w.at[s].all() {
			if d.isLease() && (s == buffered || g.Lease.EndsWithConnection) {
				g.leases.takeBack(d.copy, Rebalanced, 0)
			}
			if s == buffered {
				d.skip(Rebalanced)
			}
		}
	}
}

// kill ends a stopping worker whose grace period has run out. To the broker it has crashed.
func (w *worker) kill() {
	g := w.group
	t := &g.tally.Scaling
	t.Killed[w.stoppedBy]++
	g.noteWorker(Kill, w, 0)
	for _, d := range w.at[running].all() {
		t.CutShort[w.stoppedBy]++
		t.LongestCutShort = max(t.LongestCutShort, d.length)
		d.abort(Crashed)
	}
	w.dieDraining()
}

// dieDraining drops the connection that a stopping worker kept for its last acknowledgements.
func (w *worker) dieDraining() {
	w.releaseAll(Crashed, w.group.Lease.EndsWithConnection)
	for _, d := range w.at[running].all() {
		d.close(Crashed)
	}
	if w.lingers {
		w.lingers = false
		w.group.queue.left(w, true)
	}
	w.exit()
}

// exit ends the process of a stopped worker.
func (w *worker) exit() {
	g := w.group
	w.draining = false
	g.run.cancel(&w.lifeTimer)
	g.pool.count(0, -1)
	if w.lingers {
		w.lingers = false
		g.queue.left(w, false)
	}
	if p := &g.pool; g.Lifecycle.Static && p.rollout == nil {
		p.grow(p.wanted - p.live)
	}
	g.markDirty()
}
