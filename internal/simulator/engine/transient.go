package engine

import "slices"

// Transient stores nothing: a message goes to a worker's buffer at once, or nowhere.
type Transient struct {
	// ToEach gives every worker a copy; otherwise one at random gets it.
	ToEach bool
	// CutOff disconnects a worker whose buffer is full, which empties it;
	// otherwise only the new message is dropped.
	CutOff   bool
	MaxBytes int64 // 0 for no limit
}

type transient struct {
	Transient
	baseQueue
	listening []*worker
}

func (s Transient) newQueue(g *group) queue {
	return &transient{Transient: s, baseQueue: baseQueue{g}}
}

func (q *transient) traits() traits { return traits{unstored: true, broadcasts: q.ToEach} }

func (q *transient) add(c *msgCopy) {
	var w *worker
	if n := len(q.listening); n > 0 {
		w = q.listening[q.group.choices.Below(int64(n))]
	}
	q.send(c, w)
}

func (q *transient) broadcast(m message, f *feed, rec record) {
	g := q.group
	if g.pool.wanted == 0 {
		q.send(g.sub.newCopy(&m, f, rec), nil)
	}
	for _, w := range g.pool.workers[:min(g.pool.wanted, len(g.pool.workers))] {
		q.send(g.sub.newCopy(&m, f, rec), w)
	}
}

func (q *transient) send(c *msgCopy, w *worker) {
	g := q.group
	c.setState(unplaced)
	switch {
	case w == nil || !w.connected:
		g.sub.lose(c, NoSubscriber)
	case w.cutOff:
		g.sub.lose(c, SlowConsumer)
	case w.held() >= g.Prefetch || q.MaxBytes > 0 && w.bytes+c.source.size > q.MaxBytes:
		g.sub.lose(c, SlowConsumer)
		if q.CutOff {
			g.noteWorker(Evict, w, 0)
			w.releaseAll(SlowConsumer, false)
			w.cutOff = w.stalls > 0 // a client that is running reconnects at once
		}
	default:
		g.leases.deliver(c, w)
		w.wake()
	}
}

func (q *transient) joined(w *worker) { q.listening = append(q.listening, w) }

func (q *transient) left(w *worker, _ bool) {
	q.listening = slices.DeleteFunc(q.listening, func(other *worker) bool { return other == w })
}

// Nothing waits here, so nothing comes back, is removed or is handed out later.
func (q *transient) again(c *msgCopy) { q.add(c) }
func (q *transient) remove(*msgCopy)  {}
func (q *transient) unlock(*msgCopy)  {}
func (q *transient) offer(*worker)    {}
func (q *transient) dispatch()        {}
