package engine

import "github.com/brokerlab-dev/brokerlab/internal/model/result"

// worker is one consumer process.
type worker struct {
	result.Worker
	group  *group
	number int
	at     [stages]deliveries
	window int   // leases that the broker counts against it
	bytes  int64 // of the messages it has yet to finish
	busyAt Time  // when its latest run ends
	// fetched counts the deliveries of its latest receive, at fetchedAt.
	fetched   int
	fetchedAt Time

	// Faults may overlap, so each kind is counted.
	crashes, stalls int
	connected       bool
	woken           bool
	// listed says that it is in its queue's line of workers with room.
	listed bool

	process    // its life from start to exit
	owner      // its part in an Owned queue
	invocation // its part as a Function
	cutOff     bool
}

func (w *worker) held() int { return w.at[buffered].len + w.at[running].len }

func (w *worker) wake() {
	if !w.woken {
		w.woken = true
		w.group.pool.woken = append(w.group.pool.woken, w)
		w.group.markDirty()
	}
}

// room is how many more copies the worker can be handed now.
func (w *worker) room() int {
	g := w.group
	switch {
	case !w.connected:
		return 0
	case g.Intake == Window:
		return g.Prefetch - w.window
	case g.Lease.AckOnStart:
		return g.Prefetch - w.at[buffered].len
	case g.Intake == Pull && (w.at[buffered].len > 0 || w.at[running].len >= g.Concurrency || w.stalls > 0):
		return 0
	}
	return g.Prefetch - w.held()
}

func (w *worker) startHandlers() {
	g := w.group
	if w.at[buffered].head == nil || w.stalls > 0 || g.Function != nil && !w.invoke() {
		return
	}
	inOrder := g.Concurrency > 1 && g.traits.keyOrder
	for d := w.at[buffered].head; d != nil && w.at[running].len < g.Concurrency; {
		d.handOn()
		next := d.next
		switch {
		case g.Failure.Check == AtStart && int(d.attempt) > g.Failure.MaxTries:
			if d.ackAccepted() {
				g.sub.giveUp(d.copy, Limit)
			}
			d.skip(Limit)
		case !inOrder || !w.isRunningKey(d.copy.key):
			d.start()
		}
		d = next
	}
	if w.at[buffered].head != nil {
		g.tally.Buffered = true
	}
}

func (w *worker) isRunningKey(key int32) bool {
	for d := w.at[running].head; d != nil; d = d.next {
		if d.copy.key == key {
			return true
		}
	}
	return false
}

// skipKey leaves unrun what would overtake a failed message of the same key.
func (w *worker) skipKey(key int32) {
	for _, d := range w.at[buffered].all() {
		if d.copy.key == key {
			d.skip(Batch)
		}
	}
}

// reconnect connects the worker if nothing keeps it away.
func (w *worker) reconnect() {
	g := w.group
	if w.connected || w.crashes > 0 || w.stopped || w.starting || !g.opened || g.deleted {
		return
	}
	w.connected = true
	g.pool.online++
	g.run.cancel(&g.lingerTimer)
	g.queue.joined(w)
	if !g.exists {
		g.create()
	}
	w.wake()
}

// disconnect drops the connection and the buffer. Running handlers go on, but
// the broker will not hear from them. briefly says that it comes straight back.
func (w *worker) disconnect(cause Cause, briefly bool) {
	g := w.group
	if !w.connected {
		return
	}
	w.connected = false
	g.pool.online--
	w.releaseAll(cause, g.Lease.EndsWithConnection)
	g.queue.left(w, cause == Crashed)
	if !briefly {
		g.checkAbandoned()
	}
}

// releaseAll empties the buffer and gives up every delivery that the worker holds.
func (w *worker) releaseAll(cause Cause, takeBack bool) {
	g := w.group
	w.unschedule()
	for _, s := range []stage{unanswered, handled, running, buffered} {
		for _, d := range w.at[s].all() {
			if s == running && g.Lease.AckOnStart && d.isLease() && cause != Crashed {
				continue // It was acknowledged, so its handler no longer needs the broker.
			}
			if d.counted {
				d.counted = false
				w.window--
			}
			d.disconnected = !g.Lease.AutoAck
			if takeBack && d.disconnected && d.isLease() {
				g.leases.takeBack(d.copy, cause, 0)
			}
			if s == buffered {
				d.skip(cause)
			}
		}
	}
}

func (w *worker) crash() {
	if w.crashes++; w.crashes > 1 {
		return
	}
	w.group.noteWorker(Crash, w, 0)
	for _, d := range w.at[running].all() {
		d.abort(Crashed)
	}
	if w.draining {
		w.dieDraining()
	}
	w.disconnect(Crashed, false)
	for _, s := range []stage{handled, running} {
		for _, d := range w.at[s].all() {
			d.close(Crashed)
		}
	}
	w.endInvocation()
}

func (w *worker) recover() {
	if w.crashes--; w.crashes == 0 {
		w.group.noteWorker(Recover, w, 0)
		w.reconnect()
	}
}

// stall freezes the handlers while the connection stays up.
func (w *worker) stall() {
	if w.stalls++; w.stalls > 1 {
		return
	}
	r := w.group.run
	w.group.noteWorker(Stall, w, 0)
	for d := w.at[running].head; d != nil; d = d.next {
		d.left = r.due(&d.runTimer) - r.now
		r.cancel(&d.runTimer)
		d.stopWork()
	}
	for d := w.at[buffered].head; d != nil; d = d.next {
		if d.isLease() {
			d.stopRenewing()
		}
	}
	w.wake()
}

func (w *worker) resume() {
	if w.stalls--; w.stalls > 0 {
		return
	}
	r := w.group.run
	w.group.noteWorker(Resume, w, 0)
	w.cutOff = false
	for d := w.at[running].head; d != nil; d = d.next {
		d.copy.renewers++
		r.set(&d.runTimer, r.after(d.left), finishing)
	}
	w.wake()
}
