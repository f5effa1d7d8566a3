package engine

import "slices"

// phase orders what happens at one instant.
type phase uint64

const (
	finishing phase = iota << 60
	publishing
	timing
)

// callback is what a timer calls when it is due.
type callback interface{ fire() }

// action lets a closure be a callback, off the hot path.
type action func()

func (a action) fire() { a() }

// timer lives inside the thing it times, so that setting one allocates nothing.
type timer struct {
	callback callback
	slot     int32 // index in the heap plus 1; 0 when not set
	// idle timers fire if time passes them, but do not keep a run going.
	idle bool
	queued
}

func (t *timer) isSet() bool { return t.slot != 0 }

type heapEntry struct {
	at    Time
	order uint64
	timer *timer
}

func (a *heapEntry) before(b *heapEntry) bool {
	return a.at < b.at || a.at == b.at && a.order < b.order
}

// clock is a four-way heap from which a timer can be withdrawn. Most leases
// never run out, and would otherwise pile up.
type clock struct {
	now       Time
	heap      []heapEntry
	serial    uint64
	keepAlive int // timers that are not idle
}

// after returns the instant that is span from now, without overflow.
func (c *clock) after(span Time) Time { return add(c.now, span) }

func add(at, span Time) Time {
	if span > Never-at {
		return Never
	}
	return at + span
}

// set moves t to an instant. Ties fire by phase, then in the order they were set.
func (c *clock) set(t *timer, at Time, p phase) {
	c.serial++
	c.setInOrder(t, at, uint64(p)|c.serial)
}

func (c *clock) setInOrder(t *timer, at Time, order uint64) {
	c.cancel(t)
	if !t.idle {
		c.keepAlive++
	}
	if len(c.heap) == cap(c.heap) {
		c.heap = slices.Grow(c.heap, 8)
	}
	c.heap = c.heap[:len(c.heap)+1]
	c.rise(len(c.heap)-1, at, order, t)
}

// wait sets t to fire after a span, or cancels it if that is Never.
func (c *clock) wait(t *timer, span Time) {
	if span == Never {
		c.cancel(t)
		return
	}
	c.set(t, c.after(span), timing)
}

// later does something once, at an instant.
func (c *clock) later(at Time, do func()) { c.set(&timer{callback: action(do)}, at, timing) }

// due returns the instant for which t is set.
func (c *clock) due(t *timer) Time {
	if t.slot == inSeries {
		return t.at
	}
	return c.heap[t.slot-1].at
}

func (c *clock) cancel(t *timer) {
	if t.slot != 0 {
		c.unschedule(t)
	}
}

func (c *clock) unschedule(t *timer) {
	if t.slot == inSeries {
		t.series.remove(t)
		return
	}
	i, end := int(t.slot-1), len(c.heap)-1
	t.slot = 0
	if !t.idle {
		c.keepAlive--
	}
	last := &c.heap[end]
	c.heap = c.heap[:end]
	if i < end {
		c.rise(c.sink(i, last), last.at, last.order, last.timer)
	}
}

// sink moves the gap at i down to where a belongs, and returns its place.
func (c *clock) sink(i int, a *heapEntry) int {
	heap := c.heap
	for first := 4*i + 1; first < len(heap); first = 4*i + 1 {
		least := first
		for j, end := first+1, min(first+4, len(heap)); j < end; j++ {
			if heap[j].before(&heap[least]) {
				least = j
			}
		}
		if !heap[least].before(a) {
			break
		}
		heap[i].take(&heap[least], i)
		i = least
	}
	return i
}

// rise puts an entry in the gap at i, or above it.
func (c *clock) rise(i int, at Time, order uint64, t *timer) {
	heap := c.heap
	gap := &heap[i]
	for i > 0 {
		parent := &heap[(i-1)>>2]
		if parent.at < at || parent.at == at && parent.order < order {
			break
		}
		gap.take(parent, i)
		gap, i = parent, (i-1)>>2
	}
	gap.at, gap.order, gap.timer = at, order, t
	t.slot = int32(i + 1)
}

// take moves an entry to index i, a word at a time: the processor stalls
// on a wider load of what was just stored.
func (a *heapEntry) take(from *heapEntry, i int) {
	a.at, a.order, a.timer = from.at, from.order, from.timer
	a.timer.slot = int32(i + 1)
}
