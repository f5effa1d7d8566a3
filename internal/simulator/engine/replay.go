package engine

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// rewind moves the group's cursor: what lies before the new place is skipped,
// and what the log still has after it is read again.
func (s *subscription) rewind(e *scenario.Event) { s.seek(e, Rewound) }

func (s *subscription) seek(e *scenario.Event, cause Cause) {
	g := s.group
	if !g.exists {
		return
	}
	ahead := func(m *message, rec *record) bool {
		if e.ToTime != nil {
			return rec.stored >= Time(*e.ToTime)
		}
		return int(m.number) >= e.To
	}
	had := make(map[int64]*msgCopy, len(s.history))
	for _, c := range s.history {
		had[c.place] = c
	}
	g.run.events += int64(len(s.history))
	for _, f := range s.feeds {
		if f.topic.log == nil {
			continue
		}
		f.each(func(c *msgCopy) {
			if !ahead(&c.message, &c.record) {
				s.evict(c, Skipped)
			}
		})
		var again []*msgCopy
		for _, entry := range f.topic.log.readable(f) {
			switch c := had[entry.place]; {
			case !ahead(&entry.message, &entry.record):
			case c == nil:
				g.tally.Missed = max(0, g.tally.Missed-1)
				c = s.newCopy(&entry.message, f, entry.record)
				again = append(again, c)
			case c.hasEnded() || c.state == parked || c.state == uncommitted:
				again = append(again, c)
			}
		}
		s.reopen(again, cause)
	}
}

// redrive sends the group's dead letters back to it.
func (s *subscription) redrive() {
	g := s.group
	if !g.exists {
		return
	}
	var again []*msgCopy
	waitingAs, expired := s.deadLettersWaiting(), 0
	for _, c := range s.history {
		if c.state != deadLettered {
			continue
		}
		if g.Failure.DeadLetterTo < 0 && c.expires <= g.run.now {
			expired++
			continue
		}
		if waitingAs != nil {
			held := waitingAs[c.number]
			if held == nil {
				continue // something has read it there
			}
			delete(waitingAs, c.number)
			held.feed.group.sub.uncount(held)
		}
		// It comes back as a new message would: last in line, with a new clock.
		g.run.places++
		c.place, c.stored, c.expires = g.run.places, g.run.now, Never
		if c.deaths != nil && c.deaths.keepsClock {
			c.deaths = nil
		}
		again = append(again, c)
	}
	g.tally.DeadLettersExpired = max(g.tally.DeadLettersExpired, expired)
	s.reopen(again, Redriven)
}

// deadLettersWaiting finds, by message, the copies that wait at the group's
// dead-letter topic. It returns nil if that topic has no group.
func (s *subscription) deadLettersWaiting() map[int32]*msgCopy {
	g := s.group
	if g.Failure.DeadLetterTo < 0 || len(g.run.topics[g.Failure.DeadLetterTo].feeds) == 0 {
		return nil
	}
	found := map[int32]*msgCopy{}
	for _, f := range g.run.topics[g.Failure.DeadLetterTo].feeds {
		f.each(func(c *msgCopy) {
			if c.state == waiting && c.runs == 0 && found[c.number] == nil {
				found[c.number] = c
			}
		})
	}
	return found
}

// uncount removes a copy that has moved back to where it came from.
func (s *subscription) uncount(c *msgCopy) {
	s.lose(c, Redriven)
	c.place = -1 // so that no rewind finds it
	s.group.tally.Copies--
	s.group.tally.Events[Lose][Redriven]--
	s.inState[lost]--
}

// reopen makes copies ready again, with a fresh count of tries.
func (s *subscription) reopen(copies []*msgCopy, cause Cause) {
	g := s.group
	order := slices.Backward(copies) // each then goes to the front of its feed
	if cause == Redriven {
		order = slices.All(copies)
	}
	for _, c := range order {
		if c.hasEnded() {
			g.tally.Events[endKinds[c.state]][c.ended]--
			s.claim(c)
			g.note(Reopen, cause, c, nil)
		}
		s.detach(c)
		c.resetTries()
		c.gone, c.committed, c.returned = NoCause, false, cause
	}
	for _, c := range copies {
		g.run.allowance += EventsPerCopy
		s.ready(c)
	}
}
