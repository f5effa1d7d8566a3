package engine

import "slices"

// Membership is a group whose members poll for batches, commit offsets, and
// are evicted if they go quiet.
type Membership struct {
	// Session is how long a crashed member keeps its partitions.
	Session Time
	// PollInterval is how long a member may take over one batch.
	PollInterval Time
	// Eager stops every member for a rebalance, until the slowest has finished its batch.
	Eager bool
	// Cooperative takes one rebalance to revoke a partition, and a second to assign it.
	Cooperative bool
	// AutoCommit, if not 0, is the period at which started messages are committed.
	AutoCommit Time
	// StoresAfterHandler leaves a message that is still in its handler out of an automatic commit.
	StoresAfterHandler bool
	// CommitsInPoll commits only between batches: after each one, or as often as AutoCommit
	// says. Such a member learns that it was evicted only once it has finished its batch.
	CommitsInPoll bool
	// SkipToEnd resumes at the end of a partition once retention has overtaken the reader.
	SkipToEnd bool
	// IsNew is a group with no offsets yet. Until it commits on a partition, each new reader of it starts at the end.
	IsNew bool
	// OffsetsRetention, if not 0, is how long the offsets of an empty group are kept.
	OffsetsRetention Time
}

// member is a worker's part in a Membership.
type member struct {
	budget int // what is left of its batch
	// heldLanes has every lane that it is the holder of, and may have some that it once was.
	heldLanes []int
	// departures counts the times that it has left, and so lost its positions.
	departures int
	// sleeping counts its handlers that are waiting to retry. It does not poll meanwhile.
	sleeping int
	// busy members hold up an eager rebalance.
	busy bool
	// awaitingSessionTimeout says that it has crashed and still owns its partitions.
	awaitingSessionTimeout bool
	// evicted says that it is alive, and no longer a member.
	evicted                 bool
	pollTimer, sessionTimer timer
	batchCommits
}

// membership is an Owned queue whose progress is an offset for each partition.
//
// Invariant: busy and sessionsAwaited count the members so marked.
type membership struct {
	*owned
	*Membership
	busy, sessionsAwaited int
	formed                bool // the first assignment has been made
	pausedAt, emptySince  Time
	offsetsExpired        bool
	commitTimer           timer
	polls                 *series
	// uncommitted lists the lanes that the next automatic commit covers.
	uncommitted []*lane
}

func newMembership(q *owned) *membership {
	m := &membership{owned: q, Membership: q.Membership, polls: q.group.run.newSeries(q.Membership.PollInterval)}
	m.commitTimer.callback = action(m.autoCommit)
	return m
}

func (m *membership) traits() traits { return traits{retryUnlocks: !m.InOrder, offsets: true} }

func (m *membership) again(c *msgCopy) {
	if l := m.laneOf(c); l.holder != nil {
		l.holder.budget = 0 // it seeks back, and polls again
	}
	m.owned.again(c)
}

func (m *membership) beginRebalance() {
	if !m.stale {
		m.pausedAt = m.group.run.now
	}
	m.stale = true
	m.group.markDirty()
}

func (m *membership) joined(w *worker) {
	if w.pollTimer.callback == nil {
		w.pollTimer.callback = action(func() { m.evict(w) })
		w.sessionTimer.callback = action(func() { m.expireSession(w) })
	}
	if m.formed && m.present == 0 && m.OffsetsRetention > 0 && m.group.run.now-m.emptySince >= m.OffsetsRetention {
		m.offsetsExpired = true
	}
	if w.awaitingSessionTimeout && m.group.Lifecycle.Static {
		// It is back within its session, so it gets its partitions again without a rebalance.
		w.awaitingSessionTimeout = false
		m.sessionsAwaited--
		m.group.run.cancel(&w.sessionTimer)
		return
	}
	m.beginRebalance()
	if w.evicted = false; !w.awaitingSessionTimeout {
		m.owned.joined(w)
	}
}

func (m *membership) left(w *worker, crashed bool) {
	r := m.group.run
	r.cancel(&w.pollTimer)
	m.forgetPassed(w)
	w.budget = 0
	m.setBusy(w, false)
	if w.awaitingSessionTimeout || w.evicted {
		return
	}
	m.abandonRetries(w, false)
	m.release(w, !crashed)
	if (crashed || m.group.Lifecycle.Static) && m.Session > 0 {
		w.awaitingSessionTimeout = true
		m.sessionsAwaited++
		r.wait(&w.sessionTimer, m.Session)
		return
	}
	m.beginRebalance()
	m.removeMember(w)
}

// removeMember takes a member out of the group. Its positions go with it.
func (m *membership) removeMember(w *worker) {
	w.departures++
	m.owned.left(w, false)
	m.emptySince = m.group.run.now
}

// awaitsRetry keeps a handler asleep, as a retry in place waits on the thread that polls.
func (m *membership) awaitsRetry(c *msgCopy, w *worker) {
	if w.connected && !w.evicted {
		m.laneOf(c).retrying = c
		w.sleeping++
		if m.CommitsInPoll {
			w.budget = 0 // It has given up the rest of its batch.
		}
	}
}

func (m *membership) unlock(c *msgCopy) {
	if l := m.laneOf(c); l.retrying == c {
		l.retrying = nil
		l.holder.sleeping--
		m.offer(l.holder)
	}
	m.owned.unlock(c)
}

// heldBy lists the lanes that a member is the holder of, in order. A pass over
// all lanes would make the work of a whole group's crash grow with its square.
func (m *membership) heldBy(w *worker) []int {
	slices.Sort(w.heldLanes)
	w.heldLanes = slices.DeleteFunc(slices.Compact(w.heldLanes), func(i int) bool { return m.lanes[i].holder != w })
	return w.heldLanes
}

// abandonRetries lets the next owner start at once on what a member was waiting
// to retry. A member that was evicted does not know it, and sleeps on.
func (m *membership) abandonRetries(w *worker, evicted bool) {
	g := m.group
	for _, i := range m.heldBy(w) {
		c := m.lanes[i].retrying
		if c == nil {
			continue
		}
		if evicted {
			g.note(Timeout, c.returned, c, nil)
			w.sleeping++
			g.run.later(g.run.due(&c.timers.ready), func() {
				w.sleeping--
				w.wake()
			})
		}
		g.run.cancel(&c.timers.ready)
		g.sub.endWait(c)
	}
}

// expireSession ends a crashed member's session.
func (m *membership) expireSession(w *worker) {
	w.awaitingSessionTimeout = false
	m.sessionsAwaited--
	m.group.tally.SessionsExpired++
	m.group.tally.sessionExpiredAt = m.group.run.now
	m.beginRebalance()
	m.removeMember(w)
	if w.connected {
		m.joined(w)
	}
}

// evict removes a member that has not polled in time. It learns of that
// when its commit is refused, and then joins again.
func (m *membership) evict(w *worker) {
	g, cause := m.group, LongBuffer
	for d := w.at[running].head; d != nil; d = d.next {
		if d.length > m.PollInterval {
			cause = SlowHandler
		}
		g.tally.sawTimeout(d)
	}
	if w.stalls > 0 {
		cause = Stalled
	}
	for d := w.at[running].head; d != nil; d = d.next {
		g.note(Timeout, cause, d.copy, d)
	}
	m.abandonRetries(w, true)
	g.noteWorker(Evict, w, 0)
	if m.CommitsInPoll {
		m.keepRestOfBatch(w, cause)
	}
	for d := w.at[running].head; d != nil; d = d.next {
		if d.isLease() && d.copy.committed {
			// Its offset is in already, so no one else will be given it.
			d.copy.gone = AutoAcked
			g.sub.unlock(d.copy)
		} else if d.isLease() {
			g.leases.takeBack(d.copy, cause, 0)
		}
	}
	w.budget, w.evicted = 0, true
	m.setBusy(w, false)
	m.rewindToCommitted(w, cause)
	m.beginRebalance()
	m.removeMember(w)
}

func (m *membership) setBusy(w *worker, busy bool) {
	if w.busy == busy {
		return
	}
	if w.busy = busy; busy {
		m.busy++
	} else {
		m.busy--
	}
}

func (m *membership) dispatch() {
	m.serveCandidates()
	if !m.stale || m.Eager && m.busy+m.sessionsAwaited > 0 {
		return
	}
	g := m.group
	if m.formed {
		g.noteGroup(Rebalance, NoCause)
		if m.Eager {
			g.tally.sawPause(m.pausedAt, g.run.now)
		}
	}
	m.formed = true
	m.reassign()
	m.findPositions()
	if g.run.now > 0 {
		if g.tally.Rebalances++; m.Cooperative && m.revoked {
			g.tally.Rebalances++
		}
	}
	m.serveCandidates()
}

func (m *membership) serveCandidates() {
	for i := 0; i < len(m.candidates); i++ { //nolint:intrange // the list grows meanwhile
		w := m.candidates[i]
		m.serve(w)
		w.listed = false
	}
	m.candidates = m.candidates[:0]
}

// serve goes on with a member's batch, or polls for a new one.
func (m *membership) serve(w *worker) {
	g := m.group
	if w.evicted && w.connected && w.stalls == 0 && w.held()+w.sleeping == 0 {
		m.joined(w)
	}
	if !w.connected || w.awaitingSessionTimeout || w.evicted {
		return
	}
	if w.stalls > 0 {
		m.setBusy(w, true)
		if !w.pollTimer.isSet() {
			m.polls.wait(&w.pollTimer)
		}
		return
	}
	for w.at[running].len+w.sleeping < min(g.Concurrency, g.Prefetch) {
		inBatch := m.CommitsInPoll && w.at[running].len+w.sleeping > 0
		if w.budget == 0 && inBatch {
			break
		}
		if w.budget == 0 && m.CommitsInPoll {
			m.commitInPoll(w)
		}
		if w.budget == 0 && !m.stale {
			m.poll(w)
		}
		var l *lane
		if w.budget > 0 {
			l = m.openLane(w)
		}
		if l == nil && inBatch {
			break
		}
		if l == nil && w.budget > 0 && m.CommitsInPoll {
			w.budget = 0 // The rest of its batch has gone, so it polls again.
			continue
		}
		if l == nil {
			// With a handler free and nothing to do, it polls all the time.
			w.budget = 0
			g.run.cancel(&w.pollTimer)
			break
		}
		w.budget--
		m.handOut(l, w)
		w.startHandlers()
	}
	m.setBusy(w, w.at[running].len+w.sleeping > 0)
}

func (m *membership) poll(w *worker) {
	g := m.group
	for l := w.firstLane; l != nil && w.budget < g.Prefetch; l = l.nextLane {
		w.budget += l.len
	}
	if w.budget = min(w.budget, g.Prefetch); w.budget > 0 {
		m.polls.wait(&w.pollTimer)
	} else {
		m.owned.openLane(w) // This clears its line of lanes that were emptied while they waited there.
	}
}

// openLane also applies the reset policy, which a reader meets at its next fetch.
func (m *membership) openLane(w *worker) *lane {
	for {
		l := m.owned.openLane(w)
		if l == nil || !l.overtaken {
			return l
		}
		l.overtaken = false
		if m.skipToEnd(l); l.head != nil {
			return l
		}
	}
}
