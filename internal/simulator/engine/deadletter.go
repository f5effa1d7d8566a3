package engine

// death is one link in the list of groups that dead-lettered a message.
type death struct {
	group   *group
	earlier *death
	// keepsClock counts the retention of the dead letter from firstStored.
	keepsClock  bool
	firstStored Time
}

func (d *death) includes(g *group) bool {
	for ; d != nil; d = d.earlier {
		if d.group == g {
			return true
		}
	}
	return false
}

// giveUp dead-letters a copy, or loses it if there is nowhere to send it.
func (s *subscription) giveUp(c *msgCopy, cause Cause) {
	g := s.group
	f := &g.Failure
	if cause == Limit || cause == Rejected || cause == Interrupted {
		g.tally.sawGiveUp(c, g.run.now)
	}
	g.queue.gaveUp(c)
	if !f.DeadLetter {
		s.lose(c, cause)
		return
	}
	since := g.run.now
	if f.DeadLetterKeepsClock {
		since = c.firstStored()
	}
	if f.DeadLetterTo < 0 {
		if c.expires = Never; f.DeadLetterRetention > 0 {
			c.expires = add(since, f.DeadLetterRetention) // A redrive looks at this.
		}
		s.end(c, deadLettered, cause)
		return
	}
	m, subject := c.message, c.source.Subject
	if f.DeadLetterSubject != nil {
		subject = *f.DeadLetterSubject
	}
	m.source, m.hops, m.deaths = m.source.sentOn(subject), m.hops+1, nil
	if g.Store.DeadLetterDrops && cause != Rejected {
		// A circle that no handler takes part in would never end, so the broker cuts it.
		m.deaths = &death{group: g, earlier: c.deaths}
	} else if f.DeadLetterKeepsClock {
		m.deaths = &death{keepsClock: true, firstStored: since}
	}
	to := g.run.topics[f.DeadLetterTo]
	switch obstacle := to.deadLetterObstacle(&m); {
	case obstacle == NoCause || !f.DeadLetterNeedsRoute:
		s.end(c, deadLettered, cause)
		to.store(&m)
	case f.DeadLetterWaits:
		g.tally.DeadLettersKept++
		s.park(c, obstacle)
	default:
		s.lose(c, obstacle)
	}
}

// firstStored is when the copy's retention began.
func (c *msgCopy) firstStored() Time {
	if c.deaths != nil && c.deaths.keepsClock {
		return c.deaths.firstStored
	}
	return c.stored
}

// deadLetterObstacle says why no group would keep a dead letter, or else NoCause.
func (t *topic) deadLetterObstacle(m *message) Cause {
	if !t.reaches(m) {
		if t.reaches(&message{source: m.source}) {
			return DeadLetterCycle
		}
		return DeadLetterUnrouted
	}
	for _, s := range t.route(m.source).stops {
		for _, f := range s.feeds {
			if g := f.group; g.exists && !m.deaths.includes(g) && (g.Store.Overflow != RefuseNew || !g.sub.isFull()) {
				return NoCause
			}
		}
	}
	return DeadLetterRefused
}
