package engine

import "slices"

// entry is a message in a log.
type entry struct {
	message
	record
	wanted int  // outstanding copies
	acked  bool // by some group
	// counted says that it takes up room under MaxLength.
	counted bool
	// withheld keeps it from groups that read committed records, and compacted from all.
	withheld, compacted bool
}

// log keeps a topic's messages for groups that join late or rewind. A group
// that merely reads along needs only its own copies, which stand for its cursor.
type log struct {
	*Log
	topic   *topic
	entries []*entry
	length  int
}

func (l *log) append(m *message, rec record) *entry {
	e := &entry{message: *m, record: rec, counted: true}
	e.entry = e
	l.entries = append(l.entries, e)
	l.length++
	l.topic.run.memory += entryBytes
	return e
}

func (l *log) refuses() bool {
	l.trim()
	return l.RefuseNew && l.length >= l.MaxLength
}

// holds says whether a reader that comes back would find e.
func (l *log) holds(e *entry) bool {
	now := l.topic.run.now
	if now >= add(e.stored, l.Retention) {
		return false
	}
	afterwards := now < add(e.stored, l.Afterwards)
	switch l.Keep {
	case KeepUntilAcked:
		return !e.acked
	case KeepWhileWanted:
		return e.wanted > 0 || afterwards
	case KeepAfterwards:
		return afterwards
	default:
		return true
	}
}

// recount frees e's room once the log no longer holds it.
func (l *log) recount(e *entry) {
	if e.counted && !l.holds(e) {
		e.counted = false
		l.length--
	}
}

// trim drops what has gone from the old end, then what exceeds MaxLength.
func (l *log) trim() {
	if n := len(l.entries); n > 0 {
		l.recount(l.entries[n-1])
	}
	for len(l.entries) > 0 {
		e := l.entries[0]
		if l.recount(e); e.counted {
			if l.length <= l.MaxLength {
				return
			}
			e.counted = false
			l.length--
			for _, f := range l.topic.feeds {
				f.evictThrough(e.place, Trimmed)
			}
		}
		l.entries[0] = nil
		l.entries = l.entries[1:]
		l.topic.run.memory -= entryBytes
	}
}

// remove takes out the entries that a fault has destroyed.
func (l *log) remove(destroyed func(*record) bool) {
	l.entries = slices.DeleteFunc(l.entries, func(e *entry) bool {
		if !destroyed(&e.record) {
			return false
		}
		if e.counted {
			e.counted = false
			l.length--
		}
		return true
	})
}

// readable returns the entries that a feed would get if it read from the start.
func (l *log) readable(f *feed) []*entry {
	var found []*entry
	for _, e := range l.entries {
		if l.holds(e) && f.wants(e.source) && !e.compacted && (!e.withheld || !f.group.ReadCommitted) {
			found = append(found, e)
		}
	}
	return found
}
