package engine

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
)

// partition is a replicated log: one partition of a topic, or a group's queue.
// Offsets count records from 1. A record's offset is all that a replica keeps of
// it, since each holds a prefix of the leader's log.
//
// Invariant: groups have copies of exactly the records up to commit, no replica
// is longer than end, and only a new leader or a restart makes end smaller.
type partition struct {
	*Replication
	run     *run
	cluster *cluster
	topic   *topic
	group   *group // nil for a topic's partition
	index   int32

	protocol protocol
	replicas []*replica // by node number
	// leader is the replica that leads, or if leading is false the one that led last.
	leader  *replica
	leading bool
	epoch   int32

	// end is the length of the log. ConfirmAll is answered up to replicated.
	end, replicated, commit int32
	uncommitted             fifo[write]
	waiters                 fifo[waiter]
	// held waits for a paused leader to read it, or for any leader under HoldsWrites.
	held []write
	// truncations lists the lengths to which the log has been cut.
	truncations []int32
	history     history
	unstable    fifo[withheld]
	acks        *ackLog

	leadership
	sleepers []*connection
	// offline says that groups cannot read it.
	offline bool
	outage  outage
	// tracedInSync is the in-sync set as the trace last showed it.
	tracedInSync []int
}

// replica is one node's copy of a log.
type replica struct {
	*node
	// It holds length records, of which flushed are on disk. The leader knows of acked.
	length, flushed, acked int32
	// buffered is what waits in its socket while it is paused.
	buffered int32
	// flushes is how many of the periodic flushes have been applied to flushed.
	flushes int64

	inSync bool
	// joining holds back the commit point until it has caught up and is in sync.
	joining bool
	// eligible may lead though it is not in sync.
	eligible bool
	// restarted has died since the controller last heard from it.
	restarted bool
	// shortened is why it holds less than it did, until a leader has filled it again.
	shortened Cause
	// cutAt is when it lost touch with the leader, and staleSince when it began to miss records. Both are Never otherwise.
	cutAt, staleSince Time
}

// waiter is a request that is answered when the replicas have an offset.
type waiter struct {
	*request
	offset int32
}

// partition returns a topic's log, or nil if it has none. Partitions that were added are created on first use.
func (t *topic) partition(index int32) *partition {
	if t.Replication == nil {
		return nil
	}
	for next := int32(len(t.partitions)); next <= index; next++ {
		t.partitions = append(t.partitions, t.run.cluster.newPartition(t.Replication, t, nil, next))
		t.partitions[next].review()
	}
	return t.partitions[index]
}

// newPartition places replicas on consecutive nodes. Each partition of a topic starts one node later.
func (c *cluster) newPartition(rules *Replication, t *topic, g *group, index int32) *partition {
	p := &partition{Replication: rules, run: c.run, cluster: c, topic: t, group: g, index: index, leading: true, protocol: newProtocol(rules.Protocol)}
	for i := range rules.Replicas {
		n := &c.nodes[(int(index)+i)%len(c.nodes)]
		p.replicas = append(p.replicas, &replica{node: n, inSync: rules.Protocol != Ensemble || i < rules.Copies, cutAt: Never, staleSince: Never})
	}
	p.leader, p.timer.callback = p.replicas[0], action(p.review)
	if i := slices.IndexFunc(p.replicas, (*replica).isHealthy); i >= 0 {
		p.leader = p.replicas[i]
	} else {
		p.leading = false
	}
	slices.SortFunc(p.replicas, func(a, b *replica) int { return a.number - b.number })
	if c.faultsAhead > 0 && (rules.AckDelay > 0 || rules.Protocol == Asynchronous) {
		p.acks = newAckLog(p)
	}
	c.partitions = append(c.partitions, p)
	p.trace(result.Replicas, NoCause, result.Event{Nodes: p.nodes(func(*replica) bool { return true })})
	p.trace(result.Leader, NoCause, result.Event{Node: p.leader.number})
	p.traceInSync()
	return p
}

// offer takes a write, refuses it, or keeps it for later.
func (p *partition) offer(w write) {
	switch {
	case p.deposed != nil && p.deposed.isRunning():
		p.offerToDeposed(w)
	case !p.leading && p.deposed == nil && !p.HoldsWrites:
		w.settle(NoLeader)
	case p.deposed != nil || !p.isServing():
		p.held = append(p.held, w)
		p.run.unstored++
	case p.lacksReplicas(w.connection.Confirm):
		w.settle(TooFewReplicas)
	case w.isOutOfSequence():
		w.settle(OutOfSequence)
	default:
		if first := w.original(p.topic, p); first != nil {
			p.await(w.request, first.offset)
		} else {
			p.append(w)
			p.await(w.request, p.end)
		}
	}
}

// isOutOfReach says whether the partition that a copy is read from is offline.
func (c *msgCopy) isOutOfReach() bool {
	partitions := c.feed.topic.partitions
	return int(c.partition) < len(partitions) && partitions[c.partition].offline
}

func (p *partition) isServing() bool { return p.leading && p.leader.isRunning() }

// lacksReplicas says whether too few are in sync to take a write. An in-sync
// set refuses only a producer that waits for it.
func (p *partition) lacksReplicas(confirm Confirmation) bool {
	return p.MinInSync > 1 && (confirm == ConfirmAll || p.Protocol != InSyncSet) && p.countInSync() < p.MinInSync
}

func (p *partition) countInSync() (n int) {
	for _, r := range p.replicas {
		if r.inSync {
			n++
		}
	}
	return n
}

func (p *partition) append(w write) {
	p.end++
	w.offset = p.end
	counted := w.repeated
	w.repeat = w.stored(p.topic, location{p, p.run.now, p.end, int32(len(p.truncations))})
	p.remember(&w, w.repeated && !counted)
	p.uncommitted.push(w)
	w.holds++
	p.run.unstored++
	if p.isTraced() {
		p.trace(result.Append, NoCause, result.Event{
			Message: int(w.number), Key: p.run.keyName(w.key), Node: p.leader.number, Offset: int(p.end), Duplicate: w.repeat,
		})
	}
	p.grow(p.leader, p.end)
	p.leader.acked = p.end
	p.replicate()
	p.advance()
}

// await answers a request once the log has an offset as safely as its producer asks.
func (p *partition) await(q *request, offset int32) {
	if q.connection.Confirm != ConfirmAll || offset <= p.replicated {
		q.settle(NoCause)
		return
	}
	for p.waiters.len > 0 && !p.waiters.head().isCurrent() {
		p.waiters.pop()
	}
	p.waiters.push(waiter{q, offset})
}

// replicate sends the followers all that they lack.
func (p *partition) replicate() {
	if len(p.replicas) > 1 && p.leader.isHealthy() {
		p.cluster.link.send(packet{kind: toFollowers, partition: p, upTo: p.end, epoch: p.epoch})
	}
}

// receive is the arrival of the leader's records at its followers.
func (p *partition) receive(upTo int32) {
	upTo = min(upTo, p.end)
	for _, r := range p.replicas {
		switch {
		case r == p.leader || p.Protocol == Ensemble && !r.inSync:
		case r.isHealthy():
			r.shortened = NoCause
			p.fill(r, upTo)
		case p.buffers(r):
			r.buffered = upTo
		}
	}
	p.cluster.link.send(packet{kind: fromFollowers, partition: p, upTo: upTo, epoch: p.epoch})
}

// buffers says whether what is sent to a replica that is not healthy reaches it later.
func (p *partition) buffers(r *replica) bool { return p.Pushes && !r.isDead() && r.splits == 0 }

// acknowledge is the arrival of the followers' answers at the leader.
func (p *partition) acknowledge(upTo int32) {
	joined := false
	for _, r := range p.replicas {
		if p.isLinked(r) && r.length >= upTo {
			r.acked = max(r.acked, upTo)
			if !r.inSync && p.Protocol == InSyncSet {
				r.inSync, r.joining = r.acked >= p.commit, r.acked < p.commit
				joined = joined || r.inSync
			}
		}
	}
	if joined {
		p.review()
	} else if p.isServing() {
		p.advance()
	}
}

// isLinked says whether a follower and the leader hear each other.
func (p *partition) isLinked(r *replica) bool {
	return r != p.leader && p.leading && r.isHealthy() && p.leader.isHealthy()
}

// advance moves the commit point as far as the replicas allow, and answers those that waited for it.
func (p *partition) advance() {
	p.replicated = max(p.replicated, p.protocol.replicated(p))
	visible := p.replicated
	if p.Protocol == Asynchronous {
		visible = p.end
	}
	if visible > p.commit {
		p.commit = visible
		if p.isTraced() {
			p.trace(result.Commit, NoCause, result.Event{Offset: int(visible)})
		}
		for p.uncommitted.len > 0 && p.uncommitted.head().offset <= visible {
			p.uncommitted.head().commit()
			p.uncommitted.pop().release()
			p.run.unstored--
		}
	}
	for p.waiters.len > 0 && p.waiters.head().offset <= p.replicated {
		p.waiters.pop().settle(NoCause)
	}
}

// fill brings a follower up to a length.
func (p *partition) fill(r *replica, length int32) {
	if length > r.length {
		p.grow(r, length)
		p.traceLength(r)
	}
}

func (p *partition) grow(r *replica, length int32) {
	p.flush(r)
	if r.length = length; p.SyncInterval == 0 {
		r.flushed = length
	}
}

// flush applies the periodic flushes that were due before this instant.
func (p *partition) flush(r *replica) {
	if p.SyncInterval == 0 {
		return
	}
	if due := int64((p.run.now - 1) / p.SyncInterval); due > r.flushes {
		r.flushes, r.flushed = due, r.length
	}
}

// eachFeed visits the feeds that take their copies from the log.
func (p *partition) eachFeed(do func(*feed)) {
	feeds := p.topic.feeds
	if p.group != nil {
		feeds = p.group.sub.feeds
	}
	for _, f := range feeds {
		do(f)
	}
}

func (p *partition) groupIndex() int { return slices.Index(p.run.groups, p.group) }

func (p *partition) nodes(has func(*replica) bool) (numbers []int) {
	for _, r := range p.replicas {
		if has(r) {
			numbers = append(numbers, r.number)
		}
	}
	return numbers
}

func (p *partition) isTraced() bool { return p.run.Observe != nil && p.cluster.Traced }

func (p *partition) trace(kind result.Kind, cause Cause, e result.Event) {
	if !p.isTraced() {
		return
	}
	if p.group != nil {
		e.Group = p.group.Name
	} else if e.Topic = p.topic.Name; p.topic.Partitions > 0 {
		e.Partition = int(p.index) + 1
	}
	p.run.emit(kind, cause, e)
}

func (p *partition) traceLength(r *replica) {
	if p.isTraced() {
		p.trace(result.Replicate, NoCause, result.Event{Node: r.number, Offset: int(r.length)})
	}
}

func (p *partition) traceInSync() {
	if !p.isTraced() {
		return
	}
	if now := p.nodes(func(r *replica) bool { return r.inSync }); !slices.Equal(now, p.tracedInSync) {
		p.tracedInSync = now
		p.trace(result.InSync, NoCause, result.Event{Nodes: now})
	}
}
