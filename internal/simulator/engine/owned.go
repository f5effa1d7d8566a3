package engine

import "slices"

// Owned splits the copies into lanes, each of which has one owner at a time.
type Owned struct {
	// Assign gives the partitions their owners. If it is nil, each key is a lane
	// and KeyOwner, given the members, returns a function that finds its owner.
	Assign   Assignor
	KeyOwner func(members []int) func(key string) int
	// InOrder hands out a lane's copies one at a time, and retries in place.
	InOrder     bool
	MaxInFlight int
	// Membership, if set, makes progress an offset that members commit.
	Membership *Membership
}

// Assignor fills in owners, a worker's number for each partition, topic after
// topic. It finds the present owners there, or 0. members is in joining order.
type Assignor func(owners, partitionsByTopic, members []int)

// lane is a partition, or a key.
type lane struct {
	list
	index int
	owner *worker
	// holder has out copies of it; a new owner waits until they are settled.
	holder *worker
	out    int
	// queued says that it is in its owner's line, before nextLane.
	queued   bool
	nextLane *lane
	offsets
}

// owner is a worker's line of lanes that have something for it.
type owner struct {
	firstLane, lastLane *lane
	// seat is its index among the members plus 1, or 0.
	seat int
	member
}

type owned struct {
	Owned
	baseQueue
	lanes []*lane
	// members is in joining order. One that has left is a nil until the next assignment, and present leaves those out.
	members  []*worker
	present  int
	keyOwner func(key string) int
	// stale says that the members have changed since the lanes were assigned.
	stale bool
	// revoked says that the latest assignment took a lane from a member that stayed.
	revoked bool
	// candidates may have both room and a lane to take from.
	candidates []*worker
}

func (s Owned) newQueue(g *group) queue {
	q := &owned{Owned: s, baseQueue: baseQueue{g}}
	if s.Assign != nil {
		for i := range g.sub.partitions {
			q.lanes = append(q.lanes, &lane{index: i})
		}
		g.tally.Lanes = make([]int, g.sub.partitions)
	}
	if s.Membership != nil {
		return newMembership(q)
	}
	return q
}

func (q *owned) laneOf(c *msgCopy) *lane {
	if q.Assign != nil {
		return q.lanes[c.feed.firstLane+int(c.partition)]
	}
	for int(c.key)+1 >= len(q.lanes) {
		l := &lane{index: len(q.lanes)}
		q.lanes = append(q.lanes, l)
		q.findKeyOwner(l)
	}
	return q.lanes[c.key+1]
}

func (q *owned) findKeyOwner(l *lane) {
	l.owner = nil
	if q.keyOwner != nil {
		l.owner = q.group.pool.worker(q.keyOwner(q.group.run.keyName(int32(l.index - 1))))
	}
}

func (q *owned) add(c *msgCopy) {
	l := q.laneOf(c)
	if q.Assign != nil {
		q.group.tally.Lanes[l.index]++
	}
	l.restore(c)
	q.enqueue(l)
}

func (q *owned) again(c *msgCopy) {
	l := q.laneOf(c)
	if q.InOrder {
		q.group.tally.sawBlock(c, l.len)
	}
	q.group.leases.releasePending(c)
	l.restore(c)
	q.enqueue(l)
}

func (q *owned) traits() traits { return traits{retryUnlocks: !q.InOrder} }

func (q *owned) unlock(c *msgCopy) {
	l := q.laneOf(c)
	l.out--
	q.enqueue(l)
}

func (q *owned) isOpen(l *lane) bool {
	if q.group.offline > 0 && l.head != nil && l.head.isOutOfReach() {
		return false
	}
	return l.head != nil && l.owner != nil && (l.out == 0 || !q.InOrder && l.holder == l.owner)
}

func (q *owned) resume() {
	for _, l := range q.lanes {
		q.enqueue(l)
	}
}

func (q *owned) enqueue(l *lane) {
	if l.queued || !q.isOpen(l) {
		return
	}
	w := l.owner
	l.queued, l.nextLane = true, nil
	if w.firstLane == nil {
		w.firstLane = l
	} else {
		w.lastLane.nextLane = l
	}
	w.lastLane = l
	q.offer(w)
}

// openLane takes the next lane with something to hand out off a worker's line.
func (q *owned) openLane(w *worker) *lane {
	for l := w.firstLane; l != nil; l = w.firstLane {
		w.firstLane, l.queued = l.nextLane, false
		if q.isOpen(l) {
			return l
		}
	}
	return nil
}

func (q *owned) offer(w *worker) {
	if !w.listed {
		w.listed = true
		q.candidates = append(q.candidates, w)
	}
}

func (q *owned) joined(w *worker) {
	q.members = append(q.members, w)
	w.seat = len(q.members)
	q.present++
	q.stale = true
	q.group.markDirty()
}

func (q *owned) left(w *worker, _ bool) {
	if w.seat > 0 {
		q.members[w.seat-1], w.seat = nil, 0
		q.present--
	}
	q.stale = true
	q.group.markDirty()
}

func (q *owned) reassign() {
	g := q.group
	q.stale = false
	q.members = slices.DeleteFunc(q.members, func(w *worker) bool { return w == nil })
	g.run.events += int64(len(q.lanes)+len(q.members)) / 4
	numbers := make([]int, len(q.members))
	for i, w := range q.members {
		numbers[i], w.seat = w.number, i+1
	}
	for _, w := range g.pool.workers {
		w.firstLane = nil
	}
	if q.Assign != nil {
		q.assignPartitions(numbers)
	} else {
		if q.keyOwner = nil; len(numbers) > 0 {
			q.keyOwner = q.KeyOwner(numbers)
		}
		for _, l := range q.lanes {
			q.findKeyOwner(l)
		}
	}
	for _, l := range q.lanes {
		l.queued = false
		q.enqueue(l)
	}
}

func (q *owned) rebalancing() bool { return q.stale }

func (q *owned) assignPartitions(members []int) {
	g := q.group
	lanes, sizes := make([]*lane, 0, len(q.lanes)), make([]int, len(g.sub.feeds))
	for i, f := range g.sub.feeds {
		lanes, sizes[i] = append(lanes, q.lanes[f.firstLane:f.firstLane+f.known]...), f.known
	}
	owners := make([]int, len(lanes))
	if len(members) > 0 {
		for i, l := range lanes {
			if l.owner != nil {
				owners[i] = l.owner.number
			}
		}
		q.Assign(owners, sizes, members)
	}
	q.revoked = false
	for i, l := range lanes {
		before := l.owner
		if l.owner = nil; owners[i] > 0 {
			l.owner = g.pool.worker(owners[i])
		}
		if l.owner != before && l.owner != nil {
			g.noteWorker(Assign, l.owner, l.index+1)
			q.revoked = q.revoked || before != nil && before.connected
		}
	}
}

func (q *owned) dispatch() {
	g := q.group
	if q.stale {
		q.reassign()
	}
	for i := 0; i < len(q.candidates); i++ {
		w := q.candidates[i]
		for w.firstLane != nil && w.room() > 0 {
			if g.leases.pending >= q.MaxInFlight {
				g.tally.CapReached = true
				w.startHandlers()
				q.candidates = append(q.candidates[:0], q.candidates[i:]...)
				return
			}
			if l := q.openLane(w); l != nil {
				q.handOut(l, w)
			}
		}
		w.startHandlers()
		w.listed = false
	}
	q.candidates = q.candidates[:0]
}

func (q *owned) handOut(l *lane, w *worker) {
	c := l.head
	l.remove(c)
	if l.holder != w && q.Membership != nil {
		w.heldLanes = append(w.heldLanes, l.index)
	}
	c.locks, l.holder = true, w
	l.out++
	q.group.leases.deliver(c, w)
	q.enqueue(l)
}
