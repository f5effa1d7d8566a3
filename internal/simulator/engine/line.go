package engine

// Reentry is where a copy goes when it comes back.
type Reentry uint8

// The places at which a copy re-enters.
const (
	InPlace Reentry = iota // where it was, in publish order
	Returns                // a line of its own that is served first, in order of return
	AtTail
)

// line orders the waiting copies of a Competing queue.
type line interface {
	add(c *msgCopy)
	again(c *msgCopy)
	peek() *msgCopy
	// take removes the copy that peek returned, to hand it out.
	take(c *msgCopy)
	// endBatch marks the end of what one worker takes at once.
	endBatch()
	unlock(c *msgCopy)
}

type plainLine struct {
	reentry        Reentry
	fresh, returns list
}

func (l *plainLine) add(c *msgCopy)  { l.fresh.push(c) }
func (l *plainLine) take(c *msgCopy) { c.list.remove(c) }
func (l *plainLine) endBatch()       {}
func (l *plainLine) unlock(*msgCopy) {}

func (l *plainLine) again(c *msgCopy) {
	switch l.reentry {
	case InPlace:
		l.returns.restore(c) // all that was handed out is older than all that was not
	case Returns:
		l.returns.push(c)
	case AtTail:
		l.fresh.push(c)
	}
}

func (l *plainLine) peek() *msgCopy {
	if l.returns.head != nil {
		return l.returns.head
	}
	return l.fresh.head
}

// priorityLine is a plain line for each level. The embedded one holds returns
// that are served before any level.
type priorityLine struct {
	plainLine
	rules  *Competing
	levels []plainLine
	top    int // no higher level holds anything
	streak int // taken since the last turn of the lowest level
}

func newPriorityLine(rules *Competing) *priorityLine {
	l := &priorityLine{plainLine: plainLine{reentry: Returns}, rules: rules, levels: make([]plainLine, rules.Levels)}
	for i := range l.levels {
		l.levels[i].reentry = rules.Reentry
	}
	return l
}

func (l *priorityLine) level(c *msgCopy) *plainLine {
	level := l.rules.Level(c.source.priority)
	l.top = max(l.top, level)
	return &l.levels[level]
}

func (l *priorityLine) add(c *msgCopy) { l.level(c).add(c) }

func (l *priorityLine) again(c *msgCopy) {
	if l.rules.Reentry == Returns {
		l.plainLine.again(c)
	} else {
		l.level(c).again(c)
	}
}

func (l *priorityLine) peek() *msgCopy {
	if c := l.plainLine.peek(); c != nil {
		return c
	}
	for l.top > 0 && l.levels[l.top].peek() == nil {
		l.top--
	}
	high, low := l.levels[l.top].peek(), l.levels[0].peek()
	if l.rules.LowPriorityEvery > 0 && low != nil && l.streak == l.rules.LowPriorityEvery && low.place < high.place {
		return low
	}
	return high
}

func (l *priorityLine) take(c *msgCopy) {
	if c.list != &l.returns {
		l.streak = (l.streak + 1) % (l.rules.LowPriorityEvery + 1)
	}
	c.list.remove(c)
}
