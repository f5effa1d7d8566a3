package engine

import "time"

// IdleRetention is the retention from which a run without an end time does not
// wait for messages to expire.
const IdleRetention = 24 * time.Hour

// accept gives the group its copy of a message. It returns false if the
// publisher is told that the group is full.
func (g *group) accept(m *message, f *feed, rec record) bool {
	full := g.Store.MaxLength != Unlimited && g.isFull()
	overflow := g.Store.Overflow
	if full && overflow == RefuseNew {
		g.tally.Refusals++
		return false
	}
	if g.fanOut != nil {
		g.fanOut.broadcast(m, f, rec)
		return true
	}
	c := g.newCopy(m, f, rec)
	switch {
	case full && overflow == DropNew:
		g.lose(c, Overflowed)
	case full && overflow == RefuseDeadLetter:
		g.tally.Refusals++
		g.giveUp(c, Overflowed)
		return false
	default:
		g.admit(c)
		if full && overflow == DropOldest {
			g.dropOldest()
		}
	}
	return true
}

func (g *group) newCopy(m *message, f *feed, rec record) *msgCopy {
	r := g.run
	c := r.newCopy()
	g.copyIDs++
	c.message, c.record, c.feed, c.id = *m, rec, f, g.copyIDs
	c.expires = add(rec.stored, min(m.source.ttl, g.Store.TTL))
	c.inMemory = g.inState[waiting] < g.Store.InMemory
	g.inState[unplaced]++
	g.claim(c)
	if g.remembers {
		g.history = append(g.history, c)
	}
	r.events++
	if m.hops < creditedHops {
		r.allowance += EventsPerCopy
	}
	g.tally.arrived(r.now, g.backlog())
	if g.count(Copy, NoCause) {
		g.traceCopy(Copy, NoCause, c, nil)
	}
	return c
}

// claim counts a copy as outstanding.
func (g *group) claim(c *msgCopy) {
	g.run.outstanding++
	c.feed.track(c)
	if c.entry != nil {
		c.entry.wanted++
	}
}

func (g *group) admit(c *msgCopy) {
	if c.expires != Never {
		if g.Store.ExpireAtHead {
			g.hasTTL = true
		} else {
			g.run.set(&c.ownTimers().expiry, max(c.expires, g.run.now), timing)
		}
	}
	delay := c.source.delay
	if delay == 0 {
		delay = g.Store.Delay
	}
	if at := add(c.stored, delay); at > g.run.now {
		c.setState(delayed)
		g.run.set(&c.ownTimers().ready, at, timing)
		return
	}
	c.setState(waiting)
	g.stir()
	g.queue.add(c)
}

// ready puts a copy in line after a delay or a failed try.
func (g *group) ready(c *msgCopy) {
	g.unlock(c)
	c.setState(waiting)
	g.note(Requeue, c.returned, c, nil)
	g.stir()
	if c.returned == NoCause {
		g.queue.add(c)
	} else {
		g.queue.again(c)
	}
}

func (g *group) unlock(c *msgCopy) {
	if c.locks {
		c.locks = false
		g.queue.unlock(c)
		g.stir()
	}
}

// backlog counts the copies that have not ended.
func (g *group) backlog() int {
	n := &g.inState
	return n[unplaced] + n[waiting] + n[delayed] + n[inFlight] + n[uncommitted] + n[parked]
}

func (g *group) isFull() bool {
	if g.Store.LengthCountsUnacked {
		return g.backlog() >= g.Store.MaxLength
	}
	return g.inState[waiting] >= g.Store.MaxLength
}

func (g *group) dropOldest() {
	if !g.Store.LengthCountsUnacked {
		if c := g.queue.next(); c != nil {
			g.drop(c, Overflowed)
		}
		return
	}
	for _, f := range g.feeds {
		if f.oldest != nil {
			g.evict(f.oldest, Overflowed)
			return
		}
	}
}

// drop removes a waiting copy that expired or overflowed.
func (g *group) drop(c *msgCopy, cause Cause) {
	if g.Store.DeadLetterDrops {
		g.giveUp(c, cause)
	} else {
		g.lose(c, cause)
	}
}

// evict takes a copy out of the broker. A worker that has it can still succeed.
func (g *group) evict(c *msgCopy, cause Cause) {
	switch {
	case c.lease != nil && c.lease.stage != unanswered:
		c.gone = cause
		c.feed.untrack(c)
	case c.state == uncommitted && c.succeeded:
		g.end(c, acked, NoCause)
	default:
		if g.commits != nil && cause == Retention && c.state != uncommitted {
			g.commits.overtaken(c)
		}
		g.lose(c, cause)
	}
}

// expireOnTime runs as a timer, so what expires now is not handed out now.
func (g *group) expireOnTime() {
	g.expireHead(g.run.now)
	g.stir()
}

// expireHead drops copies from the head of the line that expired by an instant.
func (g *group) expireHead(by Time) {
	for {
		c := g.queue.next()
		if c == nil || c.expires == Never {
			g.run.cancel(&g.headTimer)
			return
		}
		if c.expires > by {
			g.run.set(&g.headTimer, c.expires, timing)
			return
		}
		g.expire(c)
	}
}

func (g *group) expire(c *msgCopy) {
	if late := g.run.now - c.expires; late > 0 && c.tries == 0 {
		g.tally.ExpiredLate++
		g.tally.LongestLate = max(g.tally.LongestLate, late)
	}
	g.drop(c, Expired)
}

func (g *group) lose(c *msgCopy, cause Cause) { g.end(c, lost, cause) }

// end gives a copy its final state, wherever it is.
func (g *group) end(c *msgCopy, final state, cause Cause) {
	g.detach(c)
	c.feed.untrack(c)
	c.setState(final)
	c.ended = cause
	g.run.outstanding--
	if e := c.entry; e != nil {
		e.wanted--
		e.acked = e.acked || final == acked || cause == Rejected
		c.feed.topic.log.recount(e)
	}
	if c.timers != nil {
		g.run.cancel(&c.timers.expiry)
	}
	if g.count(endKinds[final], cause) {
		g.traceCopy(endKinds[final], cause, c, nil)
	}
	g.recycle(c)
}

var endKinds = [states]Kind{acked: Ack, deadLettered: DeadLetter, lost: Lose}

// detach takes a copy out of its line, its lease and its locks.
func (g *group) detach(c *msgCopy) {
	switch {
	case c.state == waiting:
		g.queue.remove(c)
	case c.list != nil:
		c.list.remove(c)
	case c.state == delayed:
		g.run.cancel(&c.timers.ready)
	}
	c.setState(unplaced)
	if c.lease != nil {
		c.lease.revoke()
	}
	g.unlock(c)
	g.releasePending(c)
}

func (g *group) releasePending(c *msgCopy) {
	if c.pending {
		c.pending = false
		g.pending--
		g.stir()
	}
}
