package engine

// answerFailure tells the broker, or does not, that a try failed.
func (d *delivery) answerFailure(cause Cause) {
	c, g := d.copy, d.worker.group
	f := &g.Failure
	switch {
	case f.Response == GiveUp && d.speaksFor(), g.Lease.AutoAck && f.DeadLetter && g.unsafeCause(cause) == cause:
		g.giveUp(c, Rejected)
	case !d.isLease() || g.Lease.AutoAck || f.Response == Silence:
	case f.Response == PassOver:
		g.commits.pass(c, false)
	case f.Check == AtFailure && int(c.tries) >= f.MaxTries:
		g.giveUp(c, Limit)
	default:
		c.committed = false
		g.takeBack(c, cause, g.backoff(c))
	}
	d.close(cause)
}

func (g *group) backoff(c *msgCopy) Time {
	policy := &g.Failure.Backoff
	if policy.Delay == 0 && policy.Steps == nil {
		return 0
	}
	timers := c.ownTimers()
	timers.lastWait = policy.Wait(int(c.tries), timers.lastWait, g.waits.At(uint64(c.number)).At(uint64(c.tries)))
	return timers.lastWait
}

// takeBack ends a copy's lease and has it tried again after a wait.
func (g *group) takeBack(c *msgCopy, cause Cause, wait Time) {
	c.lease.revoke()
	c.setState(unplaced)
	c.returned = cause
	g.tally.sawReturn(c)
	switch {
	case c.gone != NoCause:
		g.lose(c, c.gone)
	case c.committed:
		g.lose(c, AutoAcked)
	case g.Failure.Check == AtReturn && int(c.tries) >= g.Failure.MaxTries:
		g.exhaust(c)
	case wait > 0:
		c.setState(delayed)
		g.run.set(&c.ownTimers().ready, g.run.after(wait), timing)
		if owned, ok := g.Sharing.(Owned); ok && !owned.InOrder {
			g.unlock(c)
		}
	default:
		g.ready(c)
	}
}

// exhaust deals with a copy that has had all its tries.
func (g *group) exhaust(c *msgCopy) {
	if g.Failure.ParkAtLimit && !g.Failure.DeadLetter {
		g.detach(c)
		c.setState(parked)
		g.tally.sawGiveUp(c, g.run.now)
		g.note(Park, Limit, c, nil)
		return
	}
	g.giveUp(c, Limit)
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
func (g *group) giveUp(c *msgCopy, cause Cause) {
	f := &g.Failure
	if cause == Limit || cause == Rejected {
		g.tally.sawGiveUp(c, g.run.now)
	}
	if g.commits != nil {
		g.commits.passAll(c)
	}
	if !f.DeadLetter {
		g.lose(c, cause)
		return
	}
	if f.DeadLetterTo < 0 {
		g.end(c, deadLettered, cause)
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
		g.lose(c, DeadLetterUnrouted)
		return
	}
	g.end(c, deadLettered, cause)
	to.spread(&m)
}

func (t *topic) reaches(m *message) bool {
	for _, s := range t.route(m.source).stops {
		for _, f := range s.feeds {
			if f.group.exists && !m.deaths.includes(f.group) {
				return true
			}
		}
	}
	return false
}
