package engine

import "slices"

// windowLine is a plain line in which a copy waits until it is within its partition's window.
//
// Invariant: a partition is in blocked if its window has copies outside it.
type windowLine struct {
	plainLine
	group   *group
	size    int
	windows []window // by partition
	blocked []*window
}

// window is the copies of a partition from the oldest unfinished one to the newest handed out.
type window struct {
	inside  []windowSlot
	outside list
	listed  bool
}

// windowSlot has the id too, as the memory of a copy that has ended goes to another.
type windowSlot struct {
	copy *msgCopy
	id   int32
}

func (l *windowLine) windowOf(c *msgCopy) *window {
	return &l.windows[c.feed.firstLane+int(c.partition)]
}

func (l *windowLine) hasRoom(w *window) bool {
	for len(w.inside) > 0 {
		if c := w.inside[0].copy; c.id == w.inside[0].id && c.feed.group == l.group && !c.hasEnded() {
			break
		}
		w.inside = w.inside[1:]
	}
	return len(w.inside) < l.size
}

func (l *windowLine) peek() *msgCopy {
	if c := l.returns.head; c != nil {
		return c
	}
	l.blocked = slices.DeleteFunc(l.blocked, func(w *window) bool {
		w.listed = w.outside.head != nil
		return !w.listed
	})
	for _, w := range l.blocked {
		if l.hasRoom(w) {
			return w.outside.head
		}
	}
	for c := l.fresh.head; c != nil; c = l.fresh.head {
		w := l.windowOf(c)
		if l.hasRoom(w) {
			return c
		}
		l.group.tally.CapReached = true
		l.fresh.remove(c)
		if w.outside.push(c); !w.listed {
			w.listed, l.blocked = true, append(l.blocked, w)
		}
	}
	return nil
}

func (l *windowLine) take(c *msgCopy) {
	if c.list != &l.returns {
		w := l.windowOf(c)
		w.inside = append(w.inside, windowSlot{c, c.id})
	}
	c.list.remove(c)
}
