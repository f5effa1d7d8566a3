package engine

import "slices"

// request is one try of a send, as the broker sees it.
//
// Invariant: it is answered once, when every log on its route has taken or refused it.
type request struct {
	*send
	// pending counts the logs that have yet to do so.
	pending int32
	refusal Cause
	// repeated says that it has been counted as stored twice.
	repeated bool
	// logged says that it was offered to a replicated log.
	logged bool
}

// write is a request on its way into one log: a topic's partition, or the queue behind a feed.
type write struct {
	*request
	stop      *stop
	feed      *feed
	partition *partition
	offset    int32
	// repeat says that the log has an earlier copy of the message.
	repeat bool
}

// isCurrent says whether the producer still waits for the answer.
func (q *request) isCurrent() bool { return q.current == q }

func (q *request) arrive() {
	c := q.connection
	t, cluster := c.topic, c.run.cluster
	q.pending = 1
	cause := t.refusal(&q.message)
	switch {
	case cause != NoCause || c.partition != nil:
	case !c.isUp():
		cause = NoLeader
	case !t.Hosted && cluster.running == 0:
		cluster.unread = append(cluster.unread, q)
		c.run.unstored++
		return
	case q.original(t, nil) != nil:
		q.settle(NoCause)
		return
	}
	if cause == NoCause {
		q.route()
	}
	q.settle(cause)
}

func (q *request) route() {
	c := q.connection
	route := c.topic.route(q.source)
	for i := range route.stops {
		s := &route.stops[i]
		switch p := c.partition; {
		case s.topic.Replication != nil:
			if i > 0 {
				p = s.topic.partition(s.topic.partitioner.pick(&q.message))
			}
			q.pending, q.logged = q.pending+1, true
			p.offer(write{request: q, stop: s, partition: p})
		default:
			if _, refused := s.store(&q.message, &write{request: q}); refused {
				q.refusal = Overflowed
			}
		}
	}
	if !q.logged && q.refusal == NoCause && c.topic.isRouted(&q.message) {
		q.stored(c.topic, location{at: c.run.now})
	}
}

// original returns the stored message of which the broker takes this one to be a repeat, if there is one.
func (q *request) original(t *topic, p *partition) *location {
	c := q.connection
	own := q.storedIn(p)
	if own != nil && c.run.now < add(own.at, c.Recognised) {
		return own
	}
	if q.dedupID == "" || t != c.topic {
		return nil
	}
	l := t.seenID(q.dedupID)
	if l != nil && own == nil && !q.taken {
		q.taken = true
		t.note(Deduplicate, NoCause, &q.message)
	}
	return l
}

// stored notes that a log has taken the message, and says whether it had a copy already.
func (q *request) stored(t *topic, l location) (repeat bool) {
	c := q.connection
	c.run.cluster.ledger.restore(q.sendID)
	if q.dedupID != "" && t == c.topic {
		t.rememberID(q.dedupID, l)
	}
	if first := q.storedIn(l.partition); first != nil {
		first.at = l.at // the broker's window begins again
		if !q.repeated {
			q.repeated = true
			c.run.totals.StoredTwice++
			c.run.totals.RepeatingProducer, c.run.totals.RepeatingTopic, c.run.totals.RepeatedAfter = c.producer, c.topic.index, q.lastError
		}
		return true
	}
	if q.locations == nil {
		q.locations = q.one[:0]
	}
	q.locations = append(q.locations, l)
	return false
}

// settle takes the word of one log, and answers the producer after the last.
func (q *request) settle(cause Cause) {
	if q.refusal == NoCause {
		q.refusal = cause
	}
	if q.pending--; q.pending > 0 {
		return
	}
	c := q.connection
	if q.refusal == NoCause && !q.taken {
		q.taken = true
		if !c.topic.isRouted(&q.message) {
			c.topic.noteUnrouted(&q.message)
		}
	}
	switch {
	case c.Confirm != ConfirmNone:
		if c.dropping == 0 && q.isCurrent() {
			c.run.cluster.link.send(packet{kind: toProducer, request: q})
		}
	case q.refusal == Overflowed || q.refusal == TooLarge || q.refusal == Keyless:
		c.topic.note(Refuse, q.refusal, &q.message)
	case q.refusal != NoCause:
		if q.refusal == Restarted || q.refusal == Deleted {
			c.topic.note(Refuse, q.refusal, &q.message)
		}
		c.run.cluster.ledger.remove(q.sendID, q.number, c.loss(NotReceived))
	default:
		q.release()
	}
}

// answered is the answer's arrival at the producer.
func (q *request) answered() {
	switch {
	case !q.isCurrent():
	case q.refusal != NoCause:
		q.fail(q.refusal)
	default:
		q.confirm()
		q.connection.confirmed()
		if q.tries == 1 {
			q.release()
		}
	}
}

// isOutOfSequence says whether the producer's previous message has yet to reach the log.
func (w *write) isOutOfSequence() bool {
	before := w.previous
	return before.isUnderWay() && w.partition == w.connection.partition && before.storedIn(w.partition) == nil
}

// commit gives the groups their copies.
func (w *write) commit() {
	r := w.connection.run
	r.totals.LongestCommit = max(r.totals.LongestCommit, r.now-w.born)
	var refused bool
	if w.feed == nil {
		_, refused = w.stop.store(&w.message, w)
	} else {
		_, refused = w.feed.offer(&w.message, r.newRecord(0, w.offset))
	}
	if !refused {
		return
	}
	if !w.repeat {
		w.locations = slices.DeleteFunc(w.locations, func(l location) bool { return l.partition == w.partition })
	}
	if w.refusal = Overflowed; w.pending == 0 && w.connection.Confirm == ConfirmNone {
		w.connection.topic.note(Refuse, Overflowed, &w.message)
	}
}

// divert says whether a feed gets its copy later: when its own queue commits
// the message, or when the transactions before it have ended.
func (w *write) divert(f *feed) bool {
	g := f.group
	if w.partition != nil {
		return g.ReadCommitted && w.partition.topic.transactional
	}
	if g.partition == nil || !g.exists || w.deaths.includes(g) {
		return false
	}
	w.pending, w.logged = w.pending+1, true
	g.partition.offer(write{request: w.request, feed: f, partition: g.partition})
	return true
}
