package engine

// Wait is the time that one message spent not being worked on, and what is known of why.
type Wait struct {
	Length  Time
	Message int
	// Published is when the wait began, and Stored when this group's topic got the message.
	Published, Stored Time
	// Delay is how long the broker was asked to hold the message back.
	Delay Time
	// InBuffer is the part of it that the message spent in a worker, waiting for a handler.
	InBuffer Time
	// Tries counts its deliveries by then, and Returned is why it last came back.
	Tries    int
	Returned Cause
}

// Waits holds a group's longest waits.
type Waits struct {
	// First is the longest from a publish to the first run, and Whole to the successful one.
	First, Whole Wait
	// Hoarded is the longest in a busy worker's buffer that ended with another worker idle.
	// HoardedWork is how long that message's own run took.
	Hoarded     Wait
	HoardedWork Time
	// lookedAt is the longest wait in a buffer for which an idle worker was looked for.
	lookedAt Time
}

func (w *Wait) record(c *msgCopy, length Time) {
	*w = Wait{
		Length: length, Message: int(c.number), Published: c.born, Stored: c.stored,
		Delay: max(c.source.delay, c.feed.group.Store.Delay), Tries: int(c.tries), Returned: c.returned,
	}
}

func (t *Tally) sawStart(d *delivery, now Time) {
	c, waits := d.copy, &t.Waits
	if c.runs == 1 && now-c.born > waits.First.Length {
		waits.First.record(c, now-c.born)
		waits.First.InBuffer = now - d.deliveredAt
	}
	if held := now - d.deliveredAt; held > waits.lookedAt && d.worker.group.sub.inState[waiting] == 0 {
		// Looking costs a pass over the workers, so the next look waits for a wait that is a tenth longer.
		waits.lookedAt = add(held, held/10)
		for _, other := range d.worker.group.pool.workers {
			if other.connected && other.stalls == 0 && other.held() == 0 && now-other.busyAt >= held/4 {
				waits.Hoarded.record(c, held)
				waits.HoardedWork = d.length
				break
			}
		}
	}
	d.worker.busyAt = add(now, d.length)
}

func (t *Tally) sawSuccess(d *delivery, now Time) {
	c := d.copy
	t.latency.add(now - c.born)
	t.worstMinute.add(now, now-c.born)
	if t.endToEnd != nil {
		t.endToEnd.add(c.upstream + now - c.born)
	}
	if wait := now - c.born - d.length; wait > t.Waits.Whole.Length {
		t.Waits.Whole.record(c, wait)
	}
}

func (t *Tally) sawPause(from, to Time) {
	if t.Paused += to - from; t.sessionExpiredAt > from {
		t.PausedBySessions += t.sessionExpiredAt - from
	}
}
