package engine

// state is where a copy is.
type state uint8

const (
	unplaced    state = iota // between two of the others
	waiting                  // ready to be handed out
	delayed                  // not ready until its timer
	inFlight                 // with a worker
	uncommitted              // handled, and awaiting a commit
	parked                   // stored, and offered no more
	acked
	deadLettered
	lost
	states
)

var heldNames = [...]string{
	waiting: "waiting", delayed: "delayed", inFlight: "in-flight", uncommitted: "uncommitted", parked: "exhausted",
}

// HeldNames returns the keys that held_by may have.
func HeldNames() []string { return heldNames[waiting:] }

// msgCopy is one group's copy of a message.
type msgCopy struct {
	message
	record
	feed *feed
	// prev and next link it into the list in which it waits.
	prev, next *msgCopy
	list       *list
	// followers are packed behind it in that list.
	followers *pack
	// older and newer link it into a chain of its feed, while the broker has it.
	older, newer *msgCopy
	chain        *chain
	lease        *delivery
	timers       *copyTimers
	expires      Time

	id         int32
	tries      int32 // hand-outs, as the broker counts them
	runs       int32
	deliveries int32 // that still point here
	renewers   int32 // handlers that run on it and are not stalled

	state state
	// returned is why it last came back, and ended why it ended.
	returned, ended Cause
	// gone is why the broker dropped it while a worker held it.
	gone Cause
	// faulted is why its handler last failed.
	faulted   Cause
	succeeded bool
	repeated  bool
	locks     bool // it holds its key or partition
	pending   bool // it counts against the group's cap on unacknowledged copies
	inMemory  bool
	committed bool // a commit has covered it while its handler runs
}

// copyTimers is apart from msgCopy because most copies need none.
type copyTimers struct {
	ready, expiry timer
	lastWait      Time
	// failedAt is the worker whose failure the copy is waiting out.
	failedAt *worker
	// uncounted is how many of its tries the limit leaves out, and interruptions how many of those a crash or a timeout ended.
	uncounted, interruptions int32
	// tier counts the retry tiers that it has entered, and inTier says that it waits in one.
	tier   int
	inTier bool
}

func (c *msgCopy) hasEnded() bool { return c.state >= acked }

func (c *msgCopy) setState(s state) {
	counts := &c.feed.group.sub.inState
	counts[c.state]--
	counts[s]++
	c.state = s
}

func (c *msgCopy) ownTimers() *copyTimers {
	if c.timers == nil {
		g := c.feed.group
		c.timers = &copyTimers{
			ready:  timer{callback: action(func() { g.sub.endWait(c) })},
			expiry: timer{callback: action(func() { g.sub.expireAnywhere(c) })},
		}
	}
	return c.timers
}

func (r *run) newCopy() *msgCopy {
	if r.freeCopies == nil {
		batch := make([]msgCopy, min(16+r.outstanding, 1024))
		r.memory += int64(len(batch)) * copyBytes
		for i := range batch {
			batch[i].next, r.freeCopies = r.freeCopies, &batch[i]
		}
	}
	c := r.freeCopies
	r.freeCopies = c.next
	*c = msgCopy{}
	return c
}

// recycle frees a copy once nothing can refer to it again.
func (s *subscription) recycle(c *msgCopy) {
	if c.deliveries == 0 && c.hasEnded() && !s.keepsHistory {
		c.next, s.group.run.freeCopies = s.group.run.freeCopies, c
	}
}

// list is a line of copies that any of them can leave.
type list struct {
	head, tail *msgCopy
	// hint is the last copy put back, near which the next one usually belongs.
	hint *msgCopy
	len  int // packed copies included
}

func (l *list) insertAfter(prev, c *msgCopy) {
	c.list, c.prev = l, prev
	if prev == nil {
		c.next, l.head = l.head, c
	} else {
		c.next, prev.next = prev.next, c
	}
	if c.next == nil {
		l.tail = c
	} else {
		c.next.prev = c
	}
	l.len++
}

func (l *list) push(c *msgCopy) { l.insertAfter(l.tail, c) }

// restore puts a copy back in publish order.
func (l *list) restore(c *msgCopy) {
	prev := l.hint
	switch {
	case l.head == nil || c.place < l.head.place:
		prev = nil
	case c.place > l.tail.place:
		prev = l.tail
	default:
		if prev == nil {
			prev = l.head
		}
		steps := int64(0)
		for ; prev.prev != nil && prev.place > c.place; steps++ {
			prev = prev.prev
		}
		for ; prev.next != nil && prev.next.place < c.place; steps++ {
			prev = prev.next
		}
		c.feed.group.run.events += steps / 64 // a long search is work too
	}
	for prev != nil && prev.followers != nil && prev.followers.newestPlace() > c.place {
		next := prev.unpackFollower()
		if next.place > c.place {
			break
		}
		prev = next
	}
	l.insertAfter(prev, c)
	l.hint = c
}

func (l *list) remove(c *msgCopy) {
	if c.followers != nil {
		c.unpackFollower()
	}
	if l.hint == c {
		l.hint = c.prev
	}
	if c.prev == nil {
		l.head = c.next
	} else {
		c.prev.next = c.next
	}
	if c.next == nil {
		l.tail = c.prev
	} else {
		c.next.prev = c.prev
	}
	c.list = nil
	l.len--
}
