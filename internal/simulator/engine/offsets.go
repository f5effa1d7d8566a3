package engine

import "github.com/brokerlab-dev/brokerlab/internal/model/scenario"

// offsets is the gap between a lane's position and its committed offset.
type offsets struct {
	// passed holds the copies that the position has left behind, uncommitted.
	passed list
	// current is the copy that was last given to a handler.
	current      *msgCopy
	currentID    int32
	awaitsCommit bool
	// overtaken says that retention removed the message at the position.
	overtaken bool
	// committer is the member whose next poll may commit it.
	committer *worker
	// retrying is the copy at the position, while its holder waits to try it again.
	retrying *msgCopy
	// reader took the position into its memory when it had left the group readerDepartures times.
	reader           *worker
	readerDepartures int
	hasCommit        bool
}

// started notes the offset that an automatic commit will write: that of the
// last message given to a handler, finished or not.
func (m *membership) started(c *msgCopy) {
	if m.AutoCommit > 0 && !m.CommitsInPoll && !m.StoresAfterHandler {
		l := m.laneOf(c)
		l.current, l.currentID = c, c.id
		m.awaitCommit(l)
	}
}

func (m *membership) awaitCommit(l *lane) {
	if !l.awaitsCommit {
		l.awaitsCommit = true
		m.uncommitted = append(m.uncommitted, l)
	}
	if r := m.group.run; !m.commitTimer.isSet() {
		r.wait(&m.commitTimer, m.AutoCommit-r.now%m.AutoCommit)
	}
}

// pass moves a lane's position beyond a copy, which succeeded or was given up on.
func (m *membership) pass(c *msgCopy, succeeded bool) {
	g, l := m.group, m.laneOf(c)
	if c.committed || c.gone != NoCause || succeeded && m.AutoCommit == 0 && !m.CommitsInPoll {
		m.commit(l)
		m.settle(c)
		return
	}
	g.sub.detach(c)
	c.setState(uncommitted)
	l.passed.push(c)
	if m.CommitsInPoll {
		m.awaitPoll(l)
	} else if m.AutoCommit > 0 {
		m.awaitCommit(l)
	}
}

// gaveUp commits up to a copy that the application has dealt with another way.
func (m *membership) gaveUp(c *msgCopy) { m.commit(m.laneOf(c)) }

func (m *membership) commit(l *lane) {
	l.hasCommit = true
	for l.passed.head != nil {
		m.settle(l.passed.head)
	}
}

func (m *membership) settle(c *msgCopy) {
	if c.succeeded {
		m.group.sub.end(c, acked, NoCause)
	} else {
		m.group.sub.lose(c, Skipped)
	}
}

func (m *membership) autoCommit() {
	for _, l := range m.uncommitted {
		l.awaitsCommit = false
		m.commit(l)
		// The copy may have ended since, and its memory gone to another.
		if c := l.current; c != nil && c.feed != nil && c.feed.group == m.group && c.id == l.currentID && c.state == inFlight {
			c.committed = true
		}
	}
	m.uncommitted = m.uncommitted[:0]
}

// release lets go of a member's lanes. One that leaves cleanly commits first.
func (m *membership) release(w *worker, cleanly bool) {
	if !cleanly {
		m.rewindToCommitted(w, Crashed)
		return
	}
	if m.AutoCommit > 0 || m.CommitsInPoll {
		for _, i := range m.heldBy(w) {
			m.commit(m.lanes[i])
		}
	}
	m.rewindToCommitted(w, Rebalanced)
}

// rewindToCommitted sets a member's lanes back to their committed offsets.
func (m *membership) rewindToCommitted(w *worker, cause Cause) {
	m.group.run.events += int64(len(w.heldLanes)) / 16
	for _, i := range m.heldBy(w) {
		for l := m.lanes[i]; l.passed.head != nil; {
			c := l.passed.head
			l.passed.remove(c)
			c.returned = cause
			m.group.sub.ready(c)
		}
	}
}

func (m *membership) overtaken(c *msgCopy) { m.laneOf(c).overtaken = m.SkipToEnd }

// findPositions applies the reset policy to each lane whose new reader finds no committed offset.
func (m *membership) findPositions() {
	g, expired := m.group, m.offsetsExpired
	if expired {
		m.offsetsExpired = false
		g.tally.OffsetExpiries++
		if !m.SkipToEnd {
			g.sub.seek(&scenario.Event{ToTime: new(scenario.Duration)}, OffsetsExpired)
		}
	}
	for _, l := range m.lanes {
		if l.owner == nil {
			continue
		}
		lostPosition := l.reader != nil && (m.Eager || l.reader != l.owner || l.readerDepartures != l.owner.departures)
		switch {
		case !m.SkipToEnd || l.head == nil:
		case expired:
			m.skipToEnd(l)
		case lostPosition && !l.hasCommit && l.out == 0 && l.head.stored < g.run.now:
			if g.tally.UncommittedResumes++; m.IsNew {
				m.skipToEnd(l)
			}
		}
		l.reader, l.readerDepartures, l.owner.positionsCommitted = l.owner, l.owner.departures, false
	}
}

func (m *membership) skipToEnd(l *lane) {
	for l.head != nil && l.head.stored < m.group.run.now {
		m.group.sub.lose(l.head, OffsetReset)
	}
}
