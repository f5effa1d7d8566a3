package engine

import "github.com/brokerlab-dev/brokerlab/internal/model/result"

// leadership is the part of a partition that follows from faults.
type leadership struct {
	// timer is set for due, the next instant at which review could decide otherwise.
	timer timer
	due   Time
	// vacant says that the last leader has been missed, and that no replica could replace it.
	vacant bool
	// overdue says that it has been missed and not replaced, even if it is only frozen or cut off.
	overdue bool
	// clientsLost says that every connection closed after the last election, with all that HoldsWrites kept.
	clientsLost bool

	// deposed is a replaced leader that clients still send to. It has answered none of stranded.
	deposed            *replica
	deposedAt, rejoins Time
	stranded           []*request
}

// elapsed says whether a span has passed since an instant. If not, the partition is reviewed when it has.
func (p *partition) elapsed(since, span Time) bool {
	at := add(since, span)
	if at > p.run.now {
		p.due = min(p.due, at)
	}
	return at <= p.run.now
}

// review brings the partition into line with the state of its nodes. It can be called at any time.
func (p *partition) review() {
	p.due = Never
	for _, r := range p.replicas {
		if r.isRunning() {
			p.fill(r, r.buffered)
		}
	}
	p.reviewFollowers()
	if p.overdue = p.isLeaderMissed(); p.overdue {
		if next, cause := p.protocol.successor(p); next != nil {
			p.elect(next, cause)
			p.reviewFollowers()
		}
	}
	p.traceInSync()
	p.reviewDeposed()
	if p.isServing() {
		p.replicate()
		p.advance()
	}
	if p.deposed == nil && p.isServing() || p.deposed != nil && p.deposed.isRunning() {
		p.takeHeld(func(w write) {
			// What a client has given up on went with its channel.
			if !p.HoldsWrites || !w.done || w.connection.Confirm == ConfirmNone {
				p.offer(w)
			}
		})
	}
	wake(&p.sleepers)
	p.reviewAvailability()
	if p.due == Never {
		p.run.cancel(&p.timer)
	} else {
		p.run.set(&p.timer, p.due, timing)
	}
}

func (p *partition) reviewFollowers() {
	now := p.run.now
	for _, r := range p.replicas {
		own := r == p.leader && p.leading
		if r.cutAt = min(r.cutAt, now); own || p.isLinked(r) {
			r.cutAt = Never
		}
		waits := p.leading && p.leader.isHealthy() && p.buffers(r) && r.staleSince == Never
		if r.staleSince = min(r.staleSince, now); own || p.isLinked(r) || waits {
			r.staleSince = Never
		}
	}
	p.protocol.reviewInSync(p)
}

// isLeaderMissed says whether it is time for an election.
func (p *partition) isLeaderMissed() bool {
	n := p.leader.node
	var missed bool
	switch {
	case p.vacant:
		return true
	case n.isHealthy() || !p.leading && n.isRunning() && p.Protocol != InSyncSet:
		missed = !p.leading
	default:
		missed = p.elapsed(n.awaySince, p.Failover) || n.kills > 0 && p.elapsed(n.killedAt, p.KillFailover)
	}
	p.vacant = missed && !p.leading
	return missed
}

// nodeDied takes from a replica what its process, or its machine, held.
func (p *partition) nodeDied(n *node, powerCut bool) {
	for _, r := range p.replicas {
		if r.node != n {
			continue
		}
		before := r.length
		r.restarted, r.buffered = true, 0
		switch p.flush(r); {
		case p.Volatile:
			r.length, r.flushed, r.shortened = 0, 0, Restarted
		case powerCut && p.SyncInterval > 0:
			r.length, r.shortened = r.flushed, PowerCut
		}
		if r.length < before {
			p.traceLength(r)
		}
		if r == p.deposed {
			p.moveClients()
		}
		if r == p.leader && p.leading {
			p.stepDown()
			if len(p.replicas) == 1 && p.isWhole() {
				p.eachFeed(func(f *feed) { f.group.dropConnections() })
			}
		}
	}
}

// isWhole says whether the log is all of a topic or a queue.
func (p *partition) isWhole() bool { return p.group != nil || p.topic.Partitions <= 1 }

func (p *partition) stepDown() {
	p.leading = false
	p.trace(result.Leader, NoCause, result.Event{})
	if !p.HoldsWrites && p.deposed == nil {
		p.dropRequests()
	}
}

// dropRequests closes the connections on which producers wait for the partition.
func (p *partition) dropRequests() {
	p.deposed = nil
	for _, q := range p.stranded {
		q.settle(ConnectionLost)
	}
	p.stranded = nil
	for p.waiters.len > 0 {
		p.waiters.pop().settle(ConnectionLost)
	}
	p.takeHeld(func(w write) { w.settle(ConnectionLost) })
}

func (p *partition) takeHeld(do func(write)) {
	held := p.held
	p.held = nil
	p.run.unstored -= len(held)
	for _, w := range held {
		do(w)
	}
}

// elect makes a replica the leader. What it lacks is gone, for the given cause.
func (p *partition) elect(next *replica, cause Cause) {
	old, wasLeading := p.leader, p.leading
	if next.shortened != NoCause {
		cause = next.shortened
	}
	var again []write
	switch {
	case p.HoldsWrites:
		again = p.takeUnreplicated(next.length)
	case wasLeading && p.ClientsStay > 0 && p.deposed == nil:
		p.deposed, p.deposedAt, p.rejoins = old, p.run.now, Never
		for p.waiters.len > 0 {
			p.stranded = append(p.stranded, p.waiters.pop().request)
		}
	case p.deposed == nil || p.deposed == next:
		p.dropRequests()
	}
	loss := p.loss(cause, next)
	p.leader, p.leading, p.vacant, p.overdue, p.clientsLost = next, true, false, false, false
	p.epoch++
	p.trace(result.Leader, cause, result.Event{Node: next.number})
	p.truncate(next.length, loss, again)
	p.held = append(again, p.held...)
	p.run.unstored += len(again)

	if p.acks != nil {
		p.acks.rollBack(old, next)
	}
	if p.isWhole() && (cause == Restarted || len(p.replicas) == 1) {
		if p.group == nil {
			p.topic.loseMemory()
		}
		p.eachFeed(func(f *feed) {
			if p.group == nil || f == p.group.sub.feeds[0] {
				f.group.loseMemory()
				f.group.forgetTries()
			}
		})
	}
	next.shortened, next.restarted, next.inSync, next.acked = NoCause, false, true, next.length
	p.protocol.elected(p, old)
}

// takeUnreplicated returns the writes beyond a new leader's log that their clients' nodes will send to it.
func (p *partition) takeUnreplicated(length int32) (again []write) {
	for p.waiters.len > 0 && p.waiters.tail().offset > length {
		p.waiters.popTail()
	}
	for i := range p.uncommitted.len {
		w := *p.uncommitted.at(i)
		switch {
		case w.offset <= length:
		case w.connection.Confirm == ConfirmNone && !p.clientsLost:
			w.pending++ // It was settled as it was appended.
			again = append(again, w)
		case w.isCurrent() && w.pending > 0:
			again = append(again, w)
		}
	}
	return again
}

// offerToDeposed gives a write to a replaced leader, whose log no one will keep.
func (p *partition) offerToDeposed(w write) {
	old, confirm := p.deposed, w.connection.Confirm
	switch {
	case p.Protocol == Asynchronous && p.MinInSync > 1 && (old.isHealthy() || p.run.now >= add(old.awaySince, p.MaxLag)):
		w.settle(TooFewReplicas)
		p.moveClients()
	case confirm == ConfirmAll:
		p.stranded = append(p.stranded, w.request)
	default:
		if w.storedIn(p) == nil {
			loss := p.loss(StaleLeader, p.leader)
			loss.From = old.number
			p.cluster.ledger.remove(w.sendID, w.number, loss)
		}
		w.settle(NoCause)
	}
}

func (p *partition) reviewDeposed() {
	if p.deposed == nil {
		return
	}
	if p.deposed.isHealthy() {
		p.rejoins = min(p.rejoins, p.run.now)
	}
	if p.elapsed(p.rejoins, p.Demotion) || p.elapsed(p.deposedAt, p.ClientsStay) {
		p.moveClients()
	}
}

// moveClients has clients learn who leads, if they still send to a replaced leader.
func (p *partition) moveClients() {
	if p.deposed != nil {
		p.dropRequests()
	}
}

// blocked says why the log can confirm no write now, if it cannot.
func (p *partition) blocked() Stoppage {
	confirm := p.topic.strictest
	switch {
	case p.run.restarts > 0:
		return Restarting
	case !p.isServing():
	case p.lacksReplicas(confirm):
		return BelowMinimum
	case confirm != ConfirmAll && p.Protocol != Majority && p.Protocol != Ensemble || p.protocol.canReplicate(p):
		return Flowing
	case p.leader.isHealthy():
		return ReplicasSilent
	}
	if p.overdue {
		return NoSuccessor
	}
	return LeaderSilent
}

func (p *partition) reviewAvailability() {
	p.outage.update(p.run, p.blocked(), p.topic, p)

	// Reading is a write too where it changes the state that is replicated.
	offline := !p.isServing() || p.Protocol == Majority && !p.protocol.canReplicate(p) || p.Protocol == Asynchronous && p.lacksReplicas(ConfirmAll)
	if offline == p.offline {
		return
	}
	p.offline = offline
	p.eachFeed(func(f *feed) {
		if g := f.group; p.group == nil || f == g.sub.feeds[0] {
			g.setOffline(offline)
		}
	})
}
