package engine

import "slices"

// Choice is which of the workers with room gets the next copy.
type Choice uint8

// The ways to choose a worker.
const (
	InTurn Choice = iota
	AtRandom
	FirstOnly // the longest connected; the others stand by
)

// Competing is one line of copies from which all workers take.
type Competing struct {
	Choice  Choice
	Reentry Reentry
	// MaxInFlight caps the group's unacknowledged copies. With CapCountsRetries
	// one that awaits a retry counts too, and can go out when new ones cannot.
	MaxInFlight      int
	CapCountsRetries bool
	// RetriesAtTail sends a copy whose handler failed to the back, whatever Reentry says.
	RetriesAtTail bool
	// Window, if not 0, hands out only that many of a partition's copies, counted from its oldest unfinished one.
	Window int

	// Level, if set, gives the line for a priority; higher lines go first.
	Level  func(priority int) int
	Levels int
	// LowPriorityEvery gives the lowest line a turn, if its head is older, after this many takes; 0 never does.
	LowPriorityEvery int

	// KeyLock hands out a key's copies only while no earlier one is out.
	KeyLock KeyLock
}

// KeyLock is how order within a key is kept.
type KeyLock uint8

// The ways to lock a key.
const (
	NoKeyLock   KeyLock = iota
	OnePerKey           // one at a time; messages without a key are free
	BatchPerKey         // one fetch may take several; messages without a key share one
)

type competing struct {
	Competing
	baseQueue
	line line
	// idle[first:] lists the workers that may have room, longest waiting first.
	idle  []*worker
	first int
	// standby lists the connected workers in the order they came, for FirstOnly.
	standby []*worker
}

func (s Competing) newQueue(g *group) queue {
	q := &competing{Competing: s, baseQueue: baseQueue{g}}
	switch {
	case s.KeyLock != NoKeyLock:
		q.line = &keyLine{group: g, lock: s.KeyLock}
	case s.Window > 0:
		q.line = &windowLine{group: g, size: s.Window, windows: make([]window, g.sub.partitions)}
	case s.Level != nil:
		q.line = newPriorityLine(&s)
	default:
		q.line = &plainLine{reentry: s.Reentry}
	}
	return q
}

func (q *competing) add(c *msgCopy)    { q.line.add(c) }
func (q *competing) traits() traits    { return traits{keyOrder: q.KeyLock == BatchPerKey} }
func (q *competing) unlock(c *msgCopy) { q.line.unlock(c) }
func (q *competing) next() *msgCopy    { return q.line.peek() }

func (q *competing) again(c *msgCopy) {
	if !q.CapCountsRetries {
		q.group.leases.releasePending(c)
	}
	if q.RetriesAtTail && c.returned.isFailure() {
		q.line.add(c)
	} else {
		q.line.again(c)
	}
}

func (q *competing) joined(w *worker) {
	if q.Choice == FirstOnly {
		q.standby = append(q.standby, w)
	}
}

func (q *competing) left(w *worker, _ bool) {
	q.standby = slices.DeleteFunc(q.standby, func(other *worker) bool { return other == w })
	if len(q.standby) > 0 {
		q.standby[0].wake()
	}
}

func (q *competing) offer(w *worker) {
	if w.listed || w.room() <= 0 || q.Choice == FirstOnly && q.standby[0] != w {
		return
	}
	w.listed = true
	if len(q.idle) == cap(q.idle) && q.first > len(q.idle)/2 {
		q.idle, q.first = append(q.idle[:0], q.idle[q.first:]...), 0
	}
	q.idle = append(q.idle, w)
}

// choose takes a worker with room off the idle list.
func (q *competing) choose() *worker {
	for q.first < len(q.idle) {
		if n := len(q.idle) - q.first; q.Choice == AtRandom && n > 1 {
			i := q.first + int(q.group.choices.Below(int64(n)))
			q.idle[q.first], q.idle[i] = q.idle[i], q.idle[q.first]
		}
		w := q.idle[q.first]
		if q.first++; q.first == len(q.idle) {
			q.idle, q.first = q.idle[:0], 0
		}
		w.listed = false
		if w.room() > 0 && (q.Choice != FirstOnly || q.standby[0] == w) {
			return w
		}
	}
	return nil
}

func (q *competing) dispatch() {
	g := q.group
	for q.first < len(q.idle) && q.available() != nil {
		w := q.choose()
		if w == nil {
			return
		}
		batch := 1
		if g.Intake == Pull {
			batch = w.room()
		}
		q.fill(w, batch)
		w.startHandlers()
		q.offer(w)
	}
}

func (q *competing) fill(w *worker, batch int) {
	g := q.group
	for batch > 0 {
		c := q.available()
		if c == nil {
			break
		}
		if g.Failure.Check == AtHandOut && int(c.tries) >= g.Failure.MaxTries {
			g.sub.exhaust(c)
			continue
		}
		q.line.take(c)
		if g.leases.deliver(c, w); w.at[buffered].len > g.run.packing.length {
			g.leases.packBuffered(c.lease)
		}
		batch--
	}
	q.line.endBatch()
}

// available returns the copy that may go out next.
func (q *competing) available() *msgCopy {
	g := q.group
	for {
		c := q.line.peek()
		switch {
		case c == nil:
			return nil
		case g.sub.hasTTL && c.expires <= g.run.now && c.stored < g.run.now:
			g.sub.expire(c)
		case !c.pending && g.leases.pending >= q.MaxInFlight:
			g.tally.CapReached = true
			return nil
		default:
			return c
		}
	}
}
