package engine

// batchCommits is a member's part in a Membership that commits inside its polls.
type batchCommits struct {
	// passedLanes lists the lanes on which it has progress to commit.
	passedLanes []*lane
	// commitDue is when its next automatic commit falls due. commitTimer wakes it then.
	commitDue   Time
	commitTimer timer
	// positionsCommitted says that it has committed on every lane that it reads, even an untouched one.
	positionsCommitted bool
}

// awaitPoll leaves a lane's progress for its holder's next poll. One that is shutting down commits now.
func (m *membership) awaitPoll(l *lane) {
	switch w := l.holder; {
	case !w.connected:
		m.commit(l)
	case l.committer != w:
		l.committer, w.passedLanes = w, append(w.passedLanes, l)
	}
}

// commitInPoll commits what a member's earlier polls returned, if that is due. A rebalance makes it due.
func (m *membership) commitInPoll(w *worker) {
	r := m.group.run
	if m.AutoCommit > 0 {
		rebalancing := m.stale && m.formed
		if rebalancing || r.now >= add(m.group.JoinAt, m.AutoCommit) {
			m.commitPositions(w)
		}
		switch {
		case len(w.passedLanes) == 0:
			// While it was idle it polled all the time, so its commits kept to their period.
			if w.commitDue <= r.now {
				w.commitDue = add(r.now, m.AutoCommit-(r.now-w.commitDue)%m.AutoCommit)
			}
			return
		case r.now < w.commitDue && !rebalancing:
			if !w.commitTimer.isSet() {
				w.commitTimer.callback = action(w.wake)
				r.set(&w.commitTimer, w.commitDue, timing)
			}
			return
		}
		w.commitDue = r.after(m.AutoCommit)
	}
	for _, l := range w.passedLanes {
		if l.committer == w {
			m.commit(l)
		}
	}
	m.forgetPassed(w)
}

// commitPositions is the part of an automatic commit that covers lanes from which nothing was read.
func (m *membership) commitPositions(w *worker) {
	if w.positionsCommitted || !m.SkipToEnd {
		return
	}
	w.positionsCommitted = true
	for _, l := range m.lanes {
		l.hasCommit = l.hasCommit || l.reader == w && l.readerDepartures == w.departures
	}
}

func (m *membership) forgetPassed(w *worker) {
	for _, l := range w.passedLanes {
		if l.committer == w {
			l.committer = nil
		}
	}
	w.passedLanes = w.passedLanes[:0]
	m.group.run.cancel(&w.commitTimer)
}

// keepRestOfBatch leaves an evicted member with the records that it has polled and
// not yet run. It will run them, though they also go to the partition's next owner.
func (m *membership) keepRestOfBatch(w *worker, cause Cause) {
	m.forgetPassed(w)
	var rest []*msgCopy
	for _, l := range m.lanes {
		for l.owner == w && l.head != nil && len(rest) < w.budget {
			c := l.head
			l.remove(c)
			m.group.leases.deliver(c, w)
			rest = append(rest, c)
		}
	}
	for _, c := range rest {
		m.group.leases.takeBack(c, cause, 0)
	}
}
