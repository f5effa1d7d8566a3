package engine

// answerFailure tells the broker, or does not, that a try failed.
func (d *delivery) answerFailure(cause Cause) {
	c, g := d.copy, d.worker.group
	f := &g.Failure
	switch {
	case f.Response == GiveUp && d.ackAccepted(), g.Lease.AutoAck && f.DeadLetter && g.leases.autoAckCause(cause) == cause:
		g.sub.giveUp(c, Rejected)
	case !d.isLease() || g.Lease.AutoAck || f.Response == Silence:
	case f.Response == PassOver:
		g.queue.pass(c, false)
	case f.Check == AtFailure && int(c.tries) >= f.MaxTries:
		g.sub.giveUp(c, Limit)
	default:
		c.committed = false
		g.leases.takeBack(c, cause, g.leases.backoff(c))
	}
	d.close(cause)
}

// exhaust deals with a copy that has had all its tries.
func (s *subscription) exhaust(c *msgCopy) {
	g := s.group
	if g.Failure.ParkAtLimit && !g.Failure.DeadLetter {
		s.detach(c)
		c.setState(parked)
		g.tally.sawGiveUp(c, g.run.now)
		g.note(Park, Limit, c, nil)
		return
	}
	s.giveUp(c, Limit)
}

// death is one link in the list of groups that dead-lettered a message.
type death struct {
	group   *group
	earlier *death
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
	if cause == Limit || cause == Rejected {
		g.tally.sawGiveUp(c, g.run.now)
	}
	g.queue.gaveUp(c)
	if !f.DeadLetter {
		s.lose(c, cause)
		return
	}
	if f.DeadLetterTo < 0 {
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
		m.deaths = &death{g, c.deaths}
	}
	to := g.run.topics[f.DeadLetterTo]
	if f.DeadLetterNeedsRoute && !to.reaches(&m) {
		cause = DeadLetterUnrouted
		if m.deaths = nil; to.reaches(&m) {
			cause = DeadLetterCycle
		}
		s.lose(c, cause)
		return
	}
	s.end(c, deadLettered, cause)
	to.store(&m)
}
