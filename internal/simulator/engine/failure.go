package engine

// answerFailure tells the broker, or does not, that a try failed.
func (d *delivery) answerFailure(cause Cause) {
	c, g := d.copy, d.worker.group
	f := &g.Failure
	switch {
	case f.Response == GiveUp && d.ackAccepted(), g.Lease.AutoAck && f.DeadLetter && (g.traits.unstored || f.Check == AtFailure && !g.traits.offsets):
		g.sub.giveUp(c, Rejected)
	case f.Tiers != nil && d.isLease():
		g.sub.moveToTier(c, cause)
	case !d.isLease() || g.Lease.AutoAck || f.Response == Silence:
	case f.Response == PassOver:
		g.queue.pass(c, false)
	case f.RetriesInWorker || f.Check == AtFailure && c.countedTries() >= f.MaxTries:
		if f.DiscardsFailures {
			g.sub.lose(c, TaskFailed)
		} else {
			g.sub.giveUp(c, Limit)
		}
	default:
		c.committed = false
		wait := g.leases.backoff(c)
		if wait > 0 && f.AddsTimeoutStep {
			wait = max(0, add(wait, d.timeout())-g.Lease.Timeouts[0])
		}
		g.leases.takeBack(c, cause, wait)
		if c.state == delayed {
			c.timers.failedAt = d.worker
			g.queue.awaitsRetry(c, d.worker)
		} else if f.RedeliversAll {
			d.worker.redeliverAll()
		}
	}
	d.close(cause)
}

// exhaust deals with a copy that has had all its tries.
func (s *subscription) exhaust(c *msgCopy) {
	g := s.group
	if g.Failure.ParkAtLimit && !g.Failure.DeadLetter {
		g.tally.sawGiveUp(c, g.run.now)
		s.park(c, Limit)
		return
	}
	s.giveUp(c, Limit)
}

// park keeps a copy stored, and offers it no more.
func (s *subscription) park(c *msgCopy, cause Cause) {
	s.detach(c)
	c.setState(parked)
	s.group.note(Park, cause, c, nil)
}

// countReturn notes a try that the limit leaves out, and says whether there have now been too many of those.
func (f *Failure) countReturn(c *msgCopy, cause Cause) (tooMany bool) {
	if f.Counts == CrashesOnly && (cause == Crashed || cause == Restarted) || f.Counts == FailuresOnly && cause.isFailure() {
		return false
	}
	counts := c.ownTimers()
	if counts.uncounted++; cause != Rebalanced {
		counts.interruptions++
	}
	return f.MaxInterruptions > 0 && int(counts.interruptions) >= f.MaxInterruptions
}

func (c Cause) isFailure() bool { return c >= Failed && c <= Overload }

// countedTries is the number of a copy's tries that the limit applies to.
func (c *msgCopy) countedTries() int {
	if c.timers != nil {
		return int(c.tries - c.timers.uncounted)
	}
	return int(c.tries)
}

// resetTries starts the count of a copy's tries again.
func (c *msgCopy) resetTries() {
	if c.tries = 0; c.timers != nil {
		c.timers.uncounted, c.timers.interruptions = 0, 0
	}
}

// redeliverAll empties the buffer and has the broker send again all that the
// worker holds. Running handlers go on, and their acknowledgements still count.
func (w *worker) redeliverAll() {
	for _, s := range []stage{unanswered, running, buffered} {
		for _, d := range w.at[s].all() {
			if d.isLease() {
				w.group.leases.takeBack(d.copy, RedeliveredAll, 0)
			}
			if s == buffered {
				d.skip(RedeliveredAll)
			}
		}
	}
}
