package engine

// invocation is a worker's part as a function: it runs a whole batch, and
// answers for it at the end.
type invocation struct {
	invoked bool
	// throttled says that it is in its pool's list of throttled workers.
	throttled bool
	// startedLate says that its batch had to wait for room.
	startedLate bool
	deadline    timer
}

// invoke says whether the worker may run the batch in its buffer.
func (w *worker) invoke() bool {
	g := w.group
	if w.invoked {
		return true
	}
	if g.pool.invocations >= g.Function.Reserved {
		// The messages were received all the same, so their leases run while the batch waits.
		if !w.throttled {
			w.throttled = true
			g.pool.throttled = append(g.pool.throttled, w)
			g.tally.Throttles++
		}
		return false
	}
	w.invoked, w.startedLate = true, w.at[buffered].head.leasedAt < g.run.now && g.tally.Throttles > 0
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
		w.group.pool.retryThrottled()
	}
}

// isThrottled says whether the worker holds a batch for which the function has no room.
func (w *worker) isThrottled() bool { return w.group.Function != nil && !w.invoked && w.stalls == 0 }

// retryThrottled gives the room that has come free to one throttled batch.
// Pollers retry independently, so it is not always the one that has waited longest.
func (p *pool) retryThrottled() {
	for n := len(p.throttled); n > 0; n-- {
		i := p.group.choices.Below(int64(n))
		w := p.throttled[i]
		p.throttled[i], p.throttled, w.throttled = p.throttled[n-1], p.throttled[:n-1], false
		if w.isThrottled() && w.at[buffered].len > 0 {
			w.wake()
			return
		}
	}
}
