package engine

import "slices"

// protocol is a Protocol at work on one partition.
type protocol interface {
	// reviewInSync decides which replicas are in sync, after a node has changed or time has passed.
	reviewInSync(p *partition)
	// replicated returns the offset that enough replicas are known to have.
	replicated(p *partition) int32
	// canReplicate says whether a write made now would reach enough replicas.
	canReplicate(p *partition) bool
	// successor returns the replica that may replace a leader that is missed, if
	// there is one, and the cause for which records that it lacks are lost.
	successor(p *partition) (*replica, Cause)
	// elected hears that the partition has a new leader.
	elected(p *partition, old *replica)
}

func newProtocol(kind Protocol) protocol {
	switch kind {
	case InSyncSet:
		return &inSyncSet{}
	case Asynchronous:
		return &asynchronous{}
	case Ensemble:
		return &ensemble{}
	}
	return &majority{lostSince: Never}
}

// best returns the healthy replica that passes a test and has the lowest number, or with longest set the longest log.
func (p *partition) best(longest bool, passes func(*replica) bool) (found *replica) {
	for _, r := range p.replicas {
		if r.isHealthy() && passes(r) && (found == nil || longest && r.length > found.length) {
			found = r
		}
	}
	return found
}

func anyReplica(*replica) bool { return true }

// quorum is the part of a protocol that waits for a number of replicas, whichever they are.
type quorum struct{}

func (quorum) replicated(p *partition) (offset int32) {
	for _, r := range p.replicas {
		if r.acked <= offset {
			continue
		}
		have := 0
		for _, other := range p.replicas {
			if other.acked >= r.acked {
				have++
			}
		}
		if have >= p.Quorum {
			offset = r.acked
		}
	}
	return offset
}

func (quorum) canReplicate(p *partition) bool {
	reached := 1
	for _, r := range p.replicas {
		if r.inSync && p.isLinked(r) {
			reached++
		}
	}
	return reached >= p.Quorum
}

func (quorum) elected(*partition, *replica) {}

// majority stands for Raft. Whatever a majority has is in the longest log of any majority.
type majority struct {
	quorum
	// lostSince is when the leader lost its majority.
	lostSince Time
}

func (m *majority) reviewInSync(p *partition) {
	for _, r := range p.replicas {
		r.inSync = p.leading && r == p.leader || p.isLinked(r)
	}
	if m.lostSince = min(m.lostSince, p.run.now); !p.isServing() || m.canReplicate(p) {
		m.lostSince = Never
	}
	if p.elapsed(m.lostSince, p.StepDown) {
		p.stepDown()
		m.reviewInSync(p)
	}
}

func (*majority) successor(p *partition) (*replica, Cause) {
	if len(p.replicas) == 1 && p.leader.isRunning() && !p.leading {
		return p.leader, Failover
	}
	if len(p.nodes((*replica).isHealthy)) < p.Quorum {
		return nil, NoCause
	}
	return p.best(true, anyReplica), Failover
}

// asynchronous is a primary whose replicas are watched from outside the cluster.
type asynchronous struct{ quorum }

func (asynchronous) reviewInSync(p *partition) {
	for _, r := range p.replicas {
		r.inSync = r.cutAt == Never || r.inSync && !r.isDead() && (p.MinInSync > 1 && !p.elapsed(r.cutAt, p.MaxLag))
	}
}

func (asynchronous) successor(p *partition) (*replica, Cause) {
	if p.leader.isRunning() && !p.leading {
		return p.leader, Failover // It is back before any replica was promoted, with whatever it kept.
	}
	return p.best(true, anyReplica), Failover
}

// ensemble keeps the log on storage nodes that any leader can read. The in-sync
// replicas are those that are written to, and one that fails is replaced.
type ensemble struct{ quorum }

func (ensemble) reviewInSync(p *partition) {
	for _, r := range p.replicas {
		if r.isDead() || !r.isHealthy() && r.inSync && p.elapsed(r.awaySince, p.MaxLag) {
			r.inSync = false
		}
	}
	if p.leading {
		p.leader.inSync = true
	}
	for _, r := range p.replicas {
		if r.isHealthy() && p.countInSync() < p.Copies {
			r.inSync = true
		}
	}
}

// successor waits for a node that has all that was committed, unless no node has.
func (ensemble) successor(p *partition) (*replica, Cause) {
	next := p.best(true, anyReplica)
	if next == nil || next.length < p.commit && slices.ContainsFunc(p.replicas, func(r *replica) bool { return r.length > next.length }) {
		return nil, NoCause
	}
	if next.length < p.commit {
		return next, PowerCut
	}
	return next, Failover
}

// inSyncSet is a log whose in-sync set a controller keeps. The commit point stands
// still while the set is below its minimum, so a replica that leaves it then has
// all that is committed, and stays eligible unless it restarts.
type inSyncSet struct {
	// last is the replica that left the set empty.
	last *replica
}

func (s *inSyncSet) reviewInSync(p *partition) {
	// Of those that go together, the leader and then the lowest number is the last to leave.
	for _, r := range slices.Backward(p.replicas) {
		if r != p.leader {
			s.reviewReplica(p, r)
		}
	}
	if !p.leading {
		s.reviewReplica(p, p.leader)
	}
	enough := p.countInSync() >= p.MinInSync
	for _, r := range p.replicas {
		r.eligible = r.eligible && !r.inSync && !enough
		r.joining = r.joining && p.isLinked(r)
	}
}

func (s *inSyncSet) reviewReplica(p *partition, r *replica) {
	patience := p.Failover
	if p.leading && p.leader.isHealthy() {
		patience = min(patience, p.MaxLag)
	}
	// The controller cannot tell what a process that died has lost.
	back := r.restarted && !r.isDead()
	if r.inSync && (back || !r.isHealthy() && p.elapsed(r.awaySince, patience)) {
		s.remove(p, r)
	}
	if back {
		r.restarted, r.eligible, r.acked = false, false, min(r.acked, r.length)
	}
}

func (s *inSyncSet) remove(p *partition, r *replica) {
	others := p.countInSync() - 1
	if others == 0 {
		s.last = r
	}
	r.inSync = others == 0 && !p.EligibleLeaders
	r.eligible = p.EligibleLeaders && others < p.MinInSync
}

func (*inSyncSet) replicated(p *partition) int32 {
	offset, inSync := p.end, 0
	for _, r := range p.replicas {
		if r.inSync || r.joining {
			offset = min(offset, r.acked)
		}
		if r.inSync {
			inSync++
		}
	}
	if inSync < p.MinInSync {
		return 0
	}
	return offset
}

func (*inSyncSet) canReplicate(p *partition) bool {
	return !slices.ContainsFunc(p.replicas, func(r *replica) bool { return r.inSync && r != p.leader && !p.isLinked(r) })
}

func (s *inSyncSet) successor(p *partition) (*replica, Cause) {
	isSafe := func(r *replica) bool { return r.inSync || r.eligible }
	next := p.best(false, func(r *replica) bool { return r.inSync })
	if next == nil && !slices.ContainsFunc(p.replicas, func(r *replica) bool { return r.inSync && r != p.leader }) {
		next = p.best(false, isSafe)
	}
	if next == nil && !slices.ContainsFunc(p.replicas, isSafe) {
		next = p.best(false, func(r *replica) bool { return r == s.last })
	}
	if next != nil || !p.Unclean {
		return next, Failover
	}
	if next = p.best(false, anyReplica); next == nil || isSafe(next) {
		return next, Failover
	}
	for _, r := range p.replicas {
		r.inSync, r.eligible = false, false
	}
	return next, UncleanElection
}

func (s *inSyncSet) elected(p *partition, old *replica) {
	if old != p.leader && old.inSync && !old.isHealthy() {
		s.remove(p, old)
	}
}
