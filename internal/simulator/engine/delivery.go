package engine

// stage is how far a worker has come with a delivery. Delivered, running and
// acknowledged are apart because a lease runs while a copy waits in a buffer.
type stage uint8

const (
	buffered   stage = iota
	running          // a handler is at work on it
	handled          // its handler is done, and its batch is not
	scheduled        // the worker holds it until its delay is over
	unanswered       // the worker is done with it and told the broker nothing
	stages
)

// delivery is one hand-out of a copy to a worker. It is the copy's lease until
// the broker takes the copy back, which the worker does not notice.
type delivery struct {
	copy       *msgCopy
	worker     *worker
	prev, next *delivery
	// followers are packed behind it in the buffer.
	followers *pack

	leaseTimer, runTimer  timer
	deliveredAt, leasedAt Time
	// length is the handler's time; left is what remains of it during a stall.
	length, left Time

	attempt int32
	// runs counts its handler's starts, and asleep says that it is waiting for the next.
	runs   int32
	asleep bool
	stage  stage
	fault  Cause // why the handler will fail, or NoCause
	// counted says that it takes up room in the worker's window.
	counted  bool
	renewing bool
	// disconnected says that its connection is gone, so that no answer can arrive.
	disconnected bool
}

// newDelivery makes a copy's next delivery, as its lease.
func (r *run) newDelivery(c *msgCopy, w *worker) *delivery {
	d := r.freeDeliveries
	if d == nil {
		d = &delivery{}
		d.leaseTimer.callback, d.runTimer.callback = (*leaseEnd)(d), (*handlerEnd)(d)
		r.memory += deliveryBytes
	} else {
		r.freeDeliveries = d.next
	}
	c.tries++
	c.deliveries++
	c.lease = d
	d.copy, d.worker, d.attempt, d.deliveredAt = c, w, c.tries, r.now
	d.stage, d.fault, d.renewing, d.disconnected = buffered, NoCause, false, false
	d.counted, d.runs, d.asleep = !w.group.Lease.AutoAck, 0, false
	return d
}

func (d *delivery) isLease() bool { return d.copy.lease == d }

// deliveries is a worker's deliveries at one stage, oldest first.
type deliveries struct {
	head, tail *delivery
	len        int // packed deliveries included
}

func (l *deliveries) push(d *delivery) { l.insertAfter(l.tail, d) }

func (l *deliveries) insertAfter(prev, d *delivery) {
	if d.prev = prev; prev == nil {
		d.next, l.head = l.head, d
	} else {
		d.next, prev.next = prev.next, d
	}
	if d.next == nil {
		l.tail = d
	} else {
		d.next.prev = d
	}
	l.len++
}

func (l *deliveries) remove(d *delivery) {
	d.handOn()
	if d.prev == nil {
		l.head = d.next
	} else {
		d.prev.next = d.next
	}
	if d.next == nil {
		l.tail = d.prev
	} else {
		d.next.prev = d.prev
	}
	l.len--
}

// all returns the deliveries as they are now, for a loop that moves them.
func (l *deliveries) all() []*delivery {
	all := make([]*delivery, 0, l.len)
	for d := l.head; d != nil; d = d.next {
		d.handOn()
		all = append(all, d)
	}
	return all
}

func (d *delivery) moveTo(s stage) {
	at := &d.worker.at
	at[d.stage].remove(d)
	d.stage = s
	at[s].push(d)
}

// close is the last that a worker does with a delivery. If it is still the
// lease, it stays until that runs out.
func (d *delivery) close(cause Cause) {
	c, g := d.copy, d.worker.group
	d.worker.bytes -= c.source.size
	switch {
	case !d.isLease():
	case g.Lease.AutoAck:
		g.sub.lose(c, g.leases.autoAckCause(cause))
	case c.committed && g.Lease.AckOnStart:
		g.sub.lose(c, AutoAcked)
	case c.gone != NoCause:
		g.sub.lose(c, c.gone)
	default:
		c.returned = cause
		d.moveTo(unanswered)
		d.stopRenewing()
		if g.Lease.FromStart && !d.leaseTimer.isSet() {
			d.startLease()
		}
		return
	}
	d.free()
}

// autoAckCause names the loss of a copy that the broker no longer had.
func (t *leaseTable) autoAckCause(cause Cause) Cause {
	if t.group.traits.unstored {
		return cause
	}
	return AutoAcked
}

func (d *delivery) free() {
	c, g := d.copy, d.worker.group
	d.worker.at[d.stage].remove(d)
	d.next, g.run.freeDeliveries = g.run.freeDeliveries, d
	c.deliveries--
	g.sub.recycle(c)
}

// skip takes a delivery out of the buffer without running it.
func (d *delivery) skip(cause Cause) {
	d.worker.group.note(Drop, cause, d.copy, d)
	d.close(cause)
}
