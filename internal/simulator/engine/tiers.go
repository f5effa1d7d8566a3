package engine

// moveToTier republishes a failed copy to its next retry topic or queue. The broker
// is done with it meanwhile, so it holds up no partition, key or cap on messages in flight.
func (s *subscription) moveToTier(c *msgCopy, cause Cause) {
	g := s.group
	f, timers := &g.Failure, c.ownTimers()
	if int(c.tries) >= f.MaxTries || timers.tier >= len(f.Tiers) && !f.RepeatLastTier {
		s.giveUp(c, Limit)
		return
	}
	g.queue.gaveUp(c)
	s.detach(c)
	c.returned, c.committed, c.gone = cause, false, NoCause
	if c.chain == nil {
		c.feed.track(c)
	}
	g.tally.sawReturn(c)
	c.setState(delayed)
	g.run.set(&timers.ready, g.run.after(f.Tiers[min(timers.tier, len(f.Tiers)-1)]), timing)
	timers.tier++
	timers.inTier = true
}

// leaveTier says whether the copy was in a tier, from which it comes back as a new message would.
func (c *msgCopy) leaveTier() bool {
	if c.timers == nil || !c.timers.inTier {
		return false
	}
	c.timers.inTier = false
	return true
}
