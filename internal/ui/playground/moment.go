package playground

import "slices"

const (
	// queueMarks is how many copies are drawn at the head of a queue.
	queueMarks = 7
	// logMarks is how many records are drawn round a cursor, and behindCursor how many of them it has passed.
	logMarks     = 14
	behindCursor = 4
)

// moment is as much of a world as is drawn. It shares nothing with it.
type moment struct {
	topics map[string]topicCounts
	groups []groupMoment
}

type groupMoment struct {
	groupCounts
	// queue has the oldest copies that are not settled, and ended the last to be, newest first.
	queue, ended []mark
	logs         [shownPartitions]window
}

// window is the part of a partition round a group's cursor.
type window struct {
	marks []mark
	// cursor is the index of the first mark that is not settled, and offset how many records lie before it in all.
	cursor, offset int
}

var placeStates = [places]string{"waiting", "running", "failed", "waiting", "acked", "dead", "lost"}

func (c messageCopy) state() string {
	if c.repeated && c.place == acked {
		return "duplicate"
	}
	return placeStates[c.place]
}

func (w *world) moment() moment {
	m := moment{topics: make(map[string]topicCounts, len(w.topics))}
	for name, t := range w.topics {
		if t.published > 0 {
			m.topics[name] = *t
		}
	}
	for _, g := range w.groups {
		m.groups = append(m.groups, g.moment())
	}
	return m
}

func (g *group) moment() groupMoment {
	m := groupMoment{groupCounts: g.groupCounts}
	m.workers = slices.Clone(m.workers)
	for i := range m.workers {
		m.workers[i].running = slices.Clone(m.workers[i].running)
	}
	for i, drawn := range g.marks {
		c := g.copies[i]
		drawn.state = c.state()
		if !c.place.settled() && len(m.queue) < queueMarks {
			m.queue = append(m.queue, drawn)
		}
		if drawn.partition <= shownPartitions {
			m.logs[drawn.partition-1].add(drawn, c.place.settled())
		}
	}
	for _, i := range slices.Backward(g.ended) {
		if c := g.copies[i]; c.place.settled() {
			m.ended = append(m.ended, mark{message: g.marks[i].message, state: c.state()})
		}
	}
	return m
}

func (w *window) add(m mark, settled bool) {
	if settled && w.cursor == len(w.marks) {
		w.cursor++
		w.offset++
	}
	if len(w.marks) == logMarks && w.cursor > behindCursor {
		w.marks = w.marks[1:]
		w.cursor--
	}
	if len(w.marks) < logMarks {
		w.marks = append(w.marks, m)
	}
}
