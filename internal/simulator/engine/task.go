package engine

// This file has what task frameworks do with a delivery between receiving it and answering for it.

// holdUntilDue sets a delivery aside until its delay is over. It then takes up no room in the worker.
func (d *delivery) holdUntilDue() {
	c, w := d.copy, d.worker
	if r, due := w.group.run, add(c.stored, c.source.delay); due > r.now {
		d.moveTo(scheduled)
		d.uncount()
		r.set(&d.runTimer, due, timing)
	}
}

// unschedule puts what the worker has set aside back in its buffer, before that is given up.
func (w *worker) unschedule() {
	for d := w.at[scheduled].head; d != nil; d = w.at[scheduled].head {
		w.group.run.cancel(&d.runTimer)
		d.moveTo(buffered)
	}
}

// uncount frees the room that a delivery takes up in its worker's window.
func (d *delivery) uncount() {
	if d.counted {
		d.counted = false
		d.worker.window--
	}
}

// acknowledgeEarly ends the broker's part in a delivery whose handler is starting.
// The copy stays in flight, so that the run can tell what became of the work.
func (d *delivery) acknowledgeEarly() {
	if g := d.worker.group; d.isLease() {
		d.copy.committed = true
		d.uncount()
		g.run.cancel(&d.leaseTimer)
		g.leases.releasePending(d.copy)
	}
}

// sleepUntilRetry keeps a failed delivery in its handler's place until the next try.
func (d *delivery) sleepUntilRetry() {
	c, g := d.copy, d.worker.group
	timers := c.ownTimers()
	timers.lastWait = g.Failure.Backoff.Wait(int(d.runs), timers.lastWait, g.leases.jitter.At(uint64(c.number)).At(uint64(c.runs)))
	d.asleep = true
	c.renewers++
	g.run.set(&d.runTimer, g.run.after(timers.lastWait), finishing)
}

// kill is the end of a run on a message that kills what runs it.
func (d *delivery) kill() {
	c, w, g := d.copy, d.worker, d.worker.group
	c.faulted = Poison
	g.tally.HandlerCrashes++
	g.tally.Crasher = int(c.number)
	if !g.Failure.CrashKillsHandler {
		g.tally.CutShort += w.at[running].len - 1
		w.crash()
		g.run.later(g.run.after(g.Lifecycle.Startup), w.recover)
		return
	}
	d.abort(Crashed)
	switch {
	case !d.isLease() || c.committed:
	case g.Failure.CrashRequeues:
		g.leases.takeBack(c, Crashed, 0)
	default:
		g.sub.lose(c, TaskFailed)
	}
	d.close(Crashed)
}
