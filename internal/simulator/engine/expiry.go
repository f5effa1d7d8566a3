package engine

// expireOnTime runs as a timer, so what expires now is not handed out now.
func (s *subscription) expireOnTime() {
	s.expireHead(s.group.run.now)
	s.group.markDirty()
}

// expireHead drops copies from the head of the line that expired by an instant.
func (s *subscription) expireHead(by Time) {
	g := s.group
	for {
		c := g.queue.next()
		if c == nil || c.expires == Never {
			g.run.cancel(&s.headTimer)
			return
		}
		if c.expires > by {
			g.run.set(&s.headTimer, c.expires, timing)
			return
		}
		s.expire(c)
	}
}

func (s *subscription) expire(c *msgCopy) {
	g := s.group
	if late := g.run.now - c.expires; late > 0 && c.tries == 0 {
		g.tally.ExpiredLate++
		g.tally.LongestLate = max(g.tally.LongestLate, late)
	}
	s.drop(c, Expired)
}

// expireAnywhere ends a copy whose time is up, wherever it is in line.
func (s *subscription) expireAnywhere(c *msgCopy) {
	switch {
	case c.deaths != nil && c.deaths.keepsClock && c.expires > s.group.run.now:
		s.evict(c, Retention)
	case s.group.Store.DeadLetterDrops && c.lease == nil:
		s.giveUp(c, Expired)
	default:
		s.evict(c, Expired)
	}
}

// retainFromFirstStore times the retention of a dead letter that arrives with part of it used up.
func (s *subscription) retainFromFirstStore(c *msgCopy) {
	g := s.group
	if at := min(c.expires, add(c.deaths.firstStored, g.Store.Retention)); at != Never {
		expiry := &c.ownTimers().expiry
		expiry.idle = at < c.expires && g.Store.Retention >= IdleRetention
		g.run.set(expiry, max(at, g.run.now), timing)
	}
}
