package engine

import "time"

// throttleWait is how long a poller waits after its invocation was throttled.
const throttleWait = time.Second

// invocation is a worker's part as a function: it runs a whole batch, and
// answers for it at the end.
type invocation struct {
	invoked   bool
	throttled bool
	deadline  timer
}

// invoke says whether the worker may run the batch in its buffer.
func (w *worker) invoke() bool {
	g := w.group
	if w.invoked {
		return true
	}
	if g.pool.invocations >= g.Function.Reserved {
		// The messages were received all the same, and wait out their leases.
		for _, d := range w.at[buffered].all() {
			d.skip(Throttled)
		}
		w.throttled = true
		g.run.later(g.run.after(throttleWait), func() {
			w.throttled = false
			w.wake()
		})
		return false
	}
	w.invoked = true
	g.pool.invocations++
	if w.deadline.callback == nil {
		w.deadline.callback = action(w.timeOutInvocation)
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
			if d.ackAccepted() {
				w.group.sub.lose(d.copy, Swallowed)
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
		w.group.pool.invocations--
		w.group.run.cancel(&w.deadline)
	}
}
