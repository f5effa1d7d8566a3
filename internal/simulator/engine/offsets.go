package engine

// offsets is the gap between a lane's position and its committed offset.
type offsets struct {
	// passed holds the copies that the position has left behind, uncommitted.
	passed list
	// current is the copy that was last given to a handler.
	current   *msgCopy
	currentID int32
	dirty     bool
	// overtaken says that retention removed the message at the position.
	overtaken bool
}

// started notes the offset that an automatic commit will write: that of the
// last message given to a handler, finished or not.
func (m *membership) started(c *msgCopy) {
	if m.AutoCommit > 0 {
		l := m.laneOf(c)
		l.current, l.currentID = c, c.id
		m.awaitCommit(l)
	}
}

func (m *membership) awaitCommit(l *lane) {
	if !l.dirty {
		l.dirty = true
		m.dirty = append(m.dirty, l)
	}
	if r := m.group.run; !m.commitTimer.isSet() {
		r.wait(&m.commitTimer, m.AutoCommit-r.now%m.AutoCommit)
	}
}

// pass moves a lane's position beyond a copy, which succeeded or was given up on.
func (m *membership) pass(c *msgCopy, succeeded bool) {
	g, l := m.group, m.laneOf(c)
	if c.committed || c.gone != NoCause || succeeded && m.AutoCommit == 0 {
		m.commit(l)
		m.settle(c)
		return
	}
	g.detach(c)
	c.setState(uncommitted)
	l.passed.push(c)
	if m.AutoCommit > 0 {
		m.awaitCommit(l)
	}
}

// passAll commits up to a copy that the application has dealt with another way.
func (m *membership) passAll(c *msgCopy) { m.commit(m.laneOf(c)) }

func (m *membership) commit(l *lane) {
	for l.passed.head != nil {
		m.settle(l.passed.head)
	}
}

func (m *membership) settle(c *msgCopy) {
	if c.succeeded {
		m.group.end(c, acked, NoCause)
	} else {
		m.group.lose(c, Skipped)
	}
}

func (m *membership) autoCommit() {
	for _, l := range m.dirty {
		l.dirty = false
		m.commit(l)
		// The copy may have ended since, and its memory gone to another.
		if c := l.current; c != nil && c.feed != nil && c.feed.group == m.group && c.id == l.currentID && c.state == inFlight {
			c.committed = true
		}
	}
	m.dirty = m.dirty[:0]
}

// release lets go of a member's lanes. One that leaves cleanly commits first.
func (m *membership) release(w *worker, cleanly bool) {
	if !cleanly {
		m.forget(w, Crashed)
		return
	}
	for _, l := range m.lanes {
		if l.holder == w && m.AutoCommit > 0 {
			m.commit(l)
		}
	}
	m.forget(w, Rebalanced)
}

// forget sets a member's lanes back to their committed offsets.
func (m *membership) forget(w *worker, cause Cause) {
	m.group.run.events += int64(len(m.lanes)) / 16
	for _, l := range m.lanes {
		for l.holder == w && l.passed.head != nil {
			c := l.passed.head
			l.passed.remove(c)
			c.returned = cause
			m.group.ready(c)
		}
	}
}

func (m *membership) overtaken(c *msgCopy) { m.laneOf(c).overtaken = m.SkipToEnd }
