package engine

import "time"

// throttleRest is how long a poller waits after its invocation was throttled.
const throttleRest = time.Second

// invocation is a worker's part as a function: it runs a whole batch, and
// answers for it at the end.
type invocation struct {
	invoked  bool
	resting  bool
	deadline timer
}

// invoke says whether the worker may run the batch in its buffer.
func (w *worker) invoke() bool {
	g := w.group
	if w.invoked {
		return true
	}
	if g.invocations >= g.Function.Reserved {
		// The messages were received all the same, and wait out their leases.
		for _, d := range w.at[buffered].all() {
			d.skip(Throttled)
		}
		w.resting = true
		g.run.later(g.run.after(throttleRest), func() {
			w.resting = false
			w.wake()
		})
		return false
	}
	w.invoked = true
	g.invocations++
	if w.deadline.alarm == nil {
		w.deadline.alarm = action(w.timeOutInvocation)
	}
	g.run.wait(&w.deadline, g.Function.Timeout)
	return true
}

func (w *worker) continueInvocation(done *delivery) {
	done.moveTo(handled)
	if w.at[buffered].len > 0 {
		return
	}
	fn := w.group.Function
	failed := false
	for d := w.at[handled].head; d != nil; d = d.next {
		failed = failed || d.fault != NoCause
	}
	for d := w.at[handled].head; d != nil; d = w.at[handled].head {
		switch {
		case d.fault == NoCause && (!failed || fn.Partial || fn.Swallows || w.group.Failure.Response == GiveUp):
			d.acknowledge()
		case d.fault == NoCause:
			d.answerFailure(Batch)
		case fn.Swallows && !fn.Partial:
			if d.speaksFor() {
				w.group.lose(d.copy, Swallowed)
			}
			d.close(Swallowed)
		default:
			d.answerFailure(d.fault)
		}
	}
	w.endInvocation()
}

// timeOutInvocation fails the whole batch: a function that is cut off reports nothing.
func (w *worker) timeOutInvocation() {
	for _, d := range w.at[running].all() {
		d.abort(FunctionTimeout)
	}
	for _, s := range []stage{handled, running} {
		for _, d := range w.at[s].all() {
			if len(w.group.Lease.Timeouts) == 0 {
				d.answerFailure(FunctionTimeout)
			} else {
				d.close(FunctionTimeout)
			}
		}
	}
	for _, d := range w.at[buffered].all() {
		d.skip(FunctionTimeout)
	}
	w.endInvocation()
	w.wake()
}

func (w *worker) endInvocation() {
	if w.invoked {
		w.invoked = false
		w.group.invocations--
		w.group.run.cancel(&w.deadline)
	}
}

// considerRamp adds workers while copies wait that one could take.
func (g *group) considerRamp() {
	for g.needsWorker() && !g.rampTimer.isSet() {
		if g.Function.Every > 0 {
			g.run.wait(&g.rampTimer, g.Function.Every)
			return
		}
		g.ramp()
		g.attend()
		g.queue.dispatch()
	}
}

func (g *group) needsWorker() bool {
	return g.exists && g.suspended == 0 && g.queue.next() != nil && g.unhired() != nil
}

func (g *group) ramp() {
	if g.needsWorker() {
		g.unhired().hire()
		g.stir()
	}
}

// unhired returns the first worker that the ramp has yet to start.
func (g *group) unhired() *worker {
	for n := g.online + 1; n <= g.wanted; n++ {
		if w := g.worker(n); w.retired {
			return w
		}
	}
	return nil
}
