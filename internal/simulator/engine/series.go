package engine

// inSeries is the slot of a timer that waits in a series.
const inSeries = -1

// series holds timers that all wait the same span, and so fall due in the
// order they were set. One entry in the heap stands for all of them, and is
// left there as they are cancelled, which is what becomes of nearly every lease.
type series struct {
	clock      *clock
	span       Time
	head, tail *timer
	proxy      timer
}

// queued is a timer's place in a series.
type queued struct {
	series     *series
	prev, next *timer
	at         Time
	order      uint64
}

func (c *clock) newSeries(span Time) *series {
	s := &series{clock: c, span: span}
	s.proxy = timer{callback: s, idle: true}
	return s
}

// wait is clock.wait for the series' span.
func (s *series) wait(t *timer) {
	c := s.clock
	c.cancel(t)
	if s.span == Never {
		return
	}
	c.serial++
	c.keepAlive++
	t.slot, t.series, t.prev, t.next = inSeries, s, s.tail, nil
	t.at, t.order = c.after(s.span), uint64(timing)|c.serial
	if s.tail == nil {
		s.head = t
	} else {
		s.tail.next = t
	}
	s.tail = t
	if !s.proxy.isSet() {
		s.scheduleHead()
	}
}

func (s *series) remove(t *timer) {
	if t.prev == nil {
		s.head = t.next
	} else {
		t.prev.next = t.next
	}
	if t.next == nil {
		s.tail = t.prev
	} else {
		t.next.prev = t.prev
	}
	t.slot = 0
	s.clock.keepAlive--
}

func (s *series) scheduleHead() {
	if t := s.head; t != nil {
		s.proxy.order = t.order
		s.clock.setInOrder(&s.proxy, t.at, t.order)
	}
}

func (s *series) fire() {
	t := s.head
	if t == nil || t.order != s.proxy.order {
		s.scheduleHead()
		return
	}
	s.remove(t)
	s.scheduleHead()
	t.callback.fire()
}
