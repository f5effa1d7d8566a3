package engine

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
	if n := len(g.leases); n > 0 {
		g.leases[min(int(d.attempt), n)-1].wait(&d.leaseTimer)
	}
}

// revoke ends a lease. The copy is left for the caller to place.
func (d *delivery) revoke() {
	w := d.worker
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

// leaseEnd is a delivery as the alarm of its lease.
type leaseEnd delivery

func (e *leaseEnd) ring() {
	d := (*delivery)(e)
	c, w, g := d.copy, d.worker, d.worker.group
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
		g.timedOut = append(g.timedOut, w)
		g.stir()
	}
	var wait Time
	if g.Failure.DelaysTimeouts {
		wait = g.backoff(c)
	}
	g.takeBack(c, cause, wait)
}

func (d *delivery) timeoutCause() Cause {
	switch {
	case d.stage == unanswered:
		return d.copy.returned
	case d.worker.stalls > 0:
		return Stalled
	case d.stage == running && d.length > d.timeout():
		return SlowHandler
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

// speaksFor says whether the broker heeds what the worker says about d.
func (d *delivery) speaksFor() bool {
	c := d.copy
	switch {
	case d.isLease():
		return true
	case d.void || c.hasEnded():
		return false
	}
	late := d.worker.group.Lease.Late
	return late == LateHonoured || late == LateIfHeldAgain && c.lease != nil && c.lease.worker == d.worker
}

func (d *delivery) acknowledge() {
	c, g := d.copy, d.worker.group
	switch {
	case !d.speaksFor():
		if !c.hasEnded() || c.state != acked {
			g.tally.RefusedAcks++
		}
	case g.commits != nil:
		g.commits.pass(c, true)
	default:
		g.end(c, acked, NoCause)
	}
	d.close(NoCause)
}
