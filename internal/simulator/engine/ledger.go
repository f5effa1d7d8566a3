package engine

import "github.com/brokerlab-dev/brokerlab/internal/model/result"

// ledger counts the confirmed messages that the broker does not have.
//
// Invariant: a message is counted once, as soon as it is both confirmed and removed.
type ledger struct {
	run *run
	// active is false if no fault can remove a message, and nothing then needs to be kept.
	active                   bool
	sends                    int32
	confirmed, removed, lost bitset
	// latest is why a message was last removed before it was confirmed.
	latest Loss
}

func (l *ledger) newID() int32 {
	l.sends++
	return l.sends
}

func (l *ledger) confirm(m *message) {
	if l.active {
		l.confirmed.set(m.sendID, true)
		if l.removed.has(m.sendID) {
			l.remove(m.sendID, m.number, l.latest)
		}
	}
}

// restore notes that the broker has a message, again or for the first time.
func (l *ledger) restore(id int32) { l.removed.set(id, false) }

func (l *ledger) remove(id, number int32, loss Loss) {
	r := l.run
	switch {
	case !l.confirmed.has(id):
		l.removed.set(id, true)
		l.latest = loss
	case !l.lost.has(id):
		l.lost.set(id, true)
		total := &r.totals.Losses[loss.Cause]
		if total.Messages == 0 {
			*total = loss
		}
		total.Messages++
		r.emit(result.LoseConfirmed, loss.Cause, result.Event{Message: int(number), Topic: r.topics[loss.Topic].Name, Node: loss.From})
	}
}

type bitset []uint64

func (b bitset) has(i int32) bool { return int(i/64) < len(b) && b[i/64]&(1<<(i%64)) != 0 }

func (b *bitset) set(i int32, on bool) {
	if b.has(i) == on {
		return
	}
	for int(i/64) >= len(*b) {
		*b = append(*b, 0)
	}
	(*b)[i/64] ^= 1 << (i % 64)
}
