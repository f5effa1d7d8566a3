package engine

import "github.com/brokerlab-dev/brokerlab/internal/simulator/chance"

// leaseTable hands a group's copies to workers, and takes them back.
//
// Invariant: a copy has a lease exactly while it is in flight, and pending
// counts the copies that are marked pending.
type leaseTable struct {
	group *group
	// timeouts has a series for each of the lease's timeouts.
	timeouts []*series
	// pending is what the group's cap on unacknowledged copies is held against.
	pending int
	jitter  chance.Stream
}

func newLeaseTable(g *group) leaseTable {
	t := leaseTable{group: g, jitter: chance.New(g.run.plan.Seed, "retry "+g.Name)}
	for _, timeout := range g.Lease.Timeouts {
		t.timeouts = append(t.timeouts, g.run.newSeries(timeout))
	}
	return t
}

// deliver hands a copy, already out of its line, to a worker.
func (t *leaseTable) deliver(c *msgCopy, w *worker) {
	g := t.group
	r := g.run
	d := r.newDelivery(c, w)
	c.setState(inFlight)
	w.at[buffered].push(d)
	w.bytes += c.source.size
	w.Deliveries++
	g.tally.sawDelivery(w, r.now)
	r.events++
	if g.count(Deliver, NoCause) {
		g.traceCopy(Deliver, NoCause, c, d)
	}
	if g.Lease.AutoAck {
		c.feed.untrack(c)
		g.sub.unlock(c)
		return
	}
	w.window++
	if !c.pending {
		c.pending = true
		t.pending++
	}
	if !g.Lease.FromStart {
		d.startLease()
	}
	if g.Lease.WaitsInWorker {
		d.holdUntilDue()
	}
}

// takeBack ends a copy's lease and has it tried again after a wait.
func (t *leaseTable) takeBack(c *msgCopy, cause Cause, wait Time) {
	g := t.group
	c.lease.revoke()
	c.setState(unplaced)
	c.returned = cause
	g.tally.sawReturn(c)
	interrupted := g.Failure.Counts != AllTries && g.Failure.countReturn(c, cause)
	switch {
	case c.gone == Expired && g.Store.DeadLetterDrops:
		g.sub.giveUp(c, Expired)
	case c.gone != NoCause:
		g.sub.lose(c, c.gone)
	case c.committed:
		g.sub.lose(c, AutoAcked)
	case interrupted:
		g.sub.giveUp(c, Interrupted)
	case g.Failure.Check == AtReturn && c.countedTries() >= g.Failure.MaxTries:
		g.sub.exhaust(c)
	case wait > 0:
		c.setState(delayed)
		g.run.set(&c.ownTimers().ready, g.run.after(wait), timing)
		if g.traits.retryUnlocks {
			g.sub.unlock(c)
		}
	default:
		g.sub.ready(c)
	}
}

func (t *leaseTable) backoff(c *msgCopy) Time {
	policy := &t.group.Failure.Backoff
	if policy.Delay == 0 && policy.Steps == nil {
		return 0
	}
	timers := c.ownTimers()
	timers.lastWait = policy.Wait(max(c.countedTries(), 1), timers.lastWait, t.jitter.At(uint64(c.number)).At(uint64(c.tries)))
	return timers.lastWait
}

func (t *leaseTable) releasePending(c *msgCopy) {
	if c.pending {
		c.pending = false
		t.pending--
		t.group.markDirty()
	}
}

func (d *delivery) timeout() Time {
	timeouts := d.worker.group.Lease.Timeouts
	if len(timeouts) == 0 {
		return Never
	}
	return timeouts[min(int(d.attempt), len(timeouts))-1]
}

func (d *delivery) startLease() {
	g := d.worker.group
	d.leasedAt = g.run.now
	if n := len(g.leases.timeouts); n > 0 {
		g.leases.timeouts[min(int(d.attempt), n)-1].wait(&d.leaseTimer)
	}
}

// revoke ends a lease. The copy is left for the caller to place.
func (d *delivery) revoke() {
	w := d.worker
	d.handOn()
	d.copy.lease = nil
	w.group.run.cancel(&d.leaseTimer)
	if d.counted {
		d.counted = false
		w.window--
		w.wake()
	}
	if d.stage == unanswered {
		d.free()
	}
}

// leaseEnd is a delivery as the callback of its lease.
type leaseEnd delivery

func (e *leaseEnd) fire() {
	d := (*delivery)(e)
	c, w, g := d.copy, d.worker, d.worker.group
	if d.handOn(); d.stage == buffered && w.isThrottled() {
		// The poller gives up on a batch once its messages are visible again.
		w.wake()
		if d.skip(Throttled); !d.isLease() {
			return
		}
	}
	if d.isRenewed() {
		// One timer stands for all the renewals to come.
		d.renewing = true
		g.run.set(&d.leaseTimer, add(d.leasedAt, g.Lease.MaxRenewal), timing)
		return
	}
	cause := d.timeoutCause()
	g.note(Timeout, cause, c, d)
	if cause == SlowHandler || cause == LongBuffer {
		g.tally.sawTimeout(d)
	}
	if g.Lease.ClosesChannel {
		w.disconnect(cause, true)
		w.reconnect()
		return
	}
	if d.counted {
		// Workers that were waiting already come before the one that ran out of time.
		d.counted = false
		w.window--
		g.pool.timedOut = append(g.pool.timedOut, w)
		g.markDirty()
	}
	wait := g.Failure.TimeoutWait
	if g.Failure.DelaysTimeouts {
		wait = g.leases.backoff(c)
	}
	if g.leases.takeBack(c, cause, wait); g.Failure.RedeliversAll {
		w.redeliverAll()
	}
}

func (d *delivery) timeoutCause() Cause {
	switch {
	case d.stage == unanswered:
		return d.copy.returned
	case d.worker.stalls > 0:
		return Stalled
	case d.stage == scheduled:
		return NotYetDue
	case d.stage == running && d.length > d.timeout():
		return SlowHandler
	case d.worker.startedLate:
		return Throttled
	}
	return LongBuffer
}

func (d *delivery) isRenewed() bool {
	g := d.worker.group
	switch {
	case !g.Lease.RenewRunning || g.run.now >= add(d.leasedAt, g.Lease.MaxRenewal):
		return false
	case g.Lease.Late == LateHonoured && d.copy.renewers > 0:
		return true // such a broker takes a renewal from an earlier delivery too
	case d.worker.stalls > 0:
		return false
	}
	return d.stage == running || d.stage == buffered && g.Lease.RenewBuffered
}

// stopRenewing lets the lease run to the end of its latest renewal.
func (d *delivery) stopRenewing() {
	if !d.renewing {
		return
	}
	d.renewing = false
	r, period := d.worker.group.run, max(d.timeout(), 1)
	left := period - (r.now-d.leasedAt)%period
	r.set(&d.leaseTimer, min(r.after(left), r.due(&d.leaseTimer)), timing)
}

// ackAccepted says whether the broker accepts what the worker says about d.
func (d *delivery) ackAccepted() bool {
	c := d.copy
	switch {
	case d.isLease():
		return true
	case d.disconnected || c.hasEnded():
		return false
	}
	late := d.worker.group.Lease.Late
	return late == LateHonoured || c.lease != nil && (late == LateIfHeld || late == LateIfHeldAgain && c.lease.worker == d.worker)
}

func (d *delivery) acknowledge() {
	c, g := d.copy, d.worker.group
	if d.ackAccepted() {
		g.queue.pass(c, true)
	} else if c.state != acked {
		g.tally.RefusedAcks++
	}
	d.close(NoCause)
}
