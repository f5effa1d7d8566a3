package engine

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
)

// history says which messages the records at the end of a log are, so that those
// which a new leader lacks can be counted.
//
// Invariant: it covers every record that a fault still to come could remove. It
// is therefore as long as the slowest replica's lag, or the time between flushes.
type history struct {
	stretches fifo[stretch]
	// trimAt is the size at which it is next trimmed.
	trimAt int
}

// stretch is consecutive records that hold consecutive messages.
type stretch struct {
	offset, id, number, len int32 // the first three are those of the first record
	// repeat says that the log has earlier copies, and counted that StoredTwice includes these.
	repeat, counted bool
}

func (p *partition) remember(w *write, counted bool) {
	if !p.cluster.ledger.active {
		return
	}
	h := &p.history.stretches
	if h.len > 0 {
		s := h.tail()
		if s.offset+s.len == w.offset && s.id+s.len == w.sendID && s.number+s.len == w.number && s.repeat == w.repeat && s.counted == counted {
			s.len++
			return
		}
	}
	if h.len >= p.history.trimAt {
		for safe := p.safeOffset(); h.len > 0 && h.head().offset+h.head().len-1 <= safe; {
			h.pop()
		}
		p.history.trimAt = h.len + 64
	}
	h.push(stretch{w.offset, w.sendID, w.number, 1, w.repeat, counted})
}

// safeOffset returns the offset up to which no fault can remove a record.
func (p *partition) safeOffset() int32 {
	safe := p.commit
	if p.cluster.faultsAhead == 0 && p.leader.isHealthy() {
		return safe
	}
	for _, r := range p.replicas {
		switch {
		case p.Volatile:
			return 0
		case !r.goneForGood && (p.Protocol != Ensemble || r.inSync):
			safe = min(safe, r.flushed)
		}
	}
	return safe
}

func (p *partition) loss(cause Cause, next *replica) Loss {
	return Loss{Cause: cause, Topic: p.topic.index, Group: p.groupIndex(), From: p.leader.number, To: next.number}
}

// truncate cuts the log to a length. The writes in again are about to be appended anew, and are not lost.
func (p *partition) truncate(to int32, loss Loss, again []write) {
	for _, r := range p.replicas {
		r.length = min(r.length, to)
		r.flushed, r.acked, r.buffered = min(r.flushed, to), min(r.acked, r.length), min(r.buffered, to)
	}
	if to == p.end {
		return
	}
	p.trace(result.Truncate, loss.Cause, result.Event{Offset: int(to)})
	p.truncations = append(p.truncations, to)
	spared := p.forget(to, loss, again)
	for p.uncommitted.len > 0 && p.uncommitted.tail().offset > to {
		p.uncommitted.popTail()
		p.run.unstored--
	}
	if p.commit > to {
		p.removeCopies(to, loss, spared)
	}
	p.end, p.replicated, p.commit = to, min(p.replicated, to), min(p.commit, to)
}

// forget counts the records beyond an offset as lost, and returns the messages that the log still has a copy of.
func (p *partition) forget(to int32, loss Loss, again []write) (spared map[int32]bool) {
	h, ledger := &p.history.stretches, &p.cluster.ledger
	var removed []stretch
	for h.len > 0 && h.tail().offset+h.tail().len-1 > to {
		s := h.popTail()
		if kept := to - s.offset + 1; kept > 0 {
			h.push(stretch{s.offset, s.id, s.number, kept, s.repeat, s.counted})
			s = stretch{to + 1, s.id + kept, s.number + kept, s.len - kept, s.repeat, s.counted}
		}
		removed = append(removed, s)
	}
	spared = map[int32]bool{}
	for _, w := range again {
		spared[w.sendID] = true
	}
	// What the broker had deleted already was not removed by the fault.
	deleted := to
	if log := p.topic.Log; p.DeletesAcked {
		deleted = p.commit
	} else if log != nil && log.MaxLength < int(p.commit) {
		deleted = p.commit - int32(log.MaxLength)
	}
	first := map[int32]bool{}
	for _, s := range slices.Backward(removed) {
		if s.counted {
			p.run.totals.StoredTwice -= int(s.len)
		}
		for i := range s.len {
			switch id := s.id + i; {
			case s.repeat:
				spared[id] = spared[id] || !first[id]
			case s.offset+i <= deleted:
				first[id] = p.DeletesAcked
			case !spared[id]:
				ledger.remove(id, s.number+i, loss)
			}
		}
	}
	return spared
}

// removeCopies takes back what groups were given of the records beyond an offset.
func (p *partition) removeCopies(to int32, loss Loss, spared map[int32]bool) {
	beyond := func(rec *record) bool { return rec.offset > to && (p.group != nil || rec.partition == p.index) }
	for p.unstable.len > 0 && p.unstable.tail().offset > to {
		p.unstable.popTail()
		p.run.unstored--
	}
	p.eachFeed(func(f *feed) {
		f.each(func(c *msgCopy) {
			if !beyond(&c.record) {
				return
			}
			if p.DeletesAcked && !spared[c.sendID] {
				p.cluster.ledger.remove(c.sendID, c.number, loss)
			}
			f.group.sub.evict(c, loss.Cause)
		})
	})
	if p.acks != nil {
		p.acks.truncate(to)
	}
	if p.group == nil && p.topic.log != nil {
		p.topic.log.remove(beyond)
	}
}
