package engine

// keyed is the latest record of a key on a compacted topic, with the copies that groups were given of it.
type keyed struct {
	record
	stop   *stop
	copies []*msgCopy
}

// compact notes a record as the latest of its key, and removes the one that it supersedes.
// The log has no segments, so a reader that comes later always finds it compacted.
func (s *stop) compact(m *message, rec record) {
	t := s.topic
	if t.Compaction == nil || m.key == noKey {
		return
	}
	for int(m.key) >= len(t.latest) {
		t.latest = append(t.latest, keyed{})
	}
	old, latest := t.latest[m.key], keyed{record: rec, stop: s}
	for _, f := range s.feeds {
		c := f.tracked.newest
		for c != nil && c.place > rec.place {
			c = c.older
		}
		if c != nil && c.place == rec.place {
			latest.copies = append(latest.copies, c)
		}
	}
	if t.latest[m.key] = latest; old.stop == nil {
		return
	}
	if at := add(old.stored, t.Compaction.MinLag); at > t.run.now {
		t.run.set(&timer{callback: action(old.remove), idle: true}, at, timing)
	} else {
		old.remove()
	}
}

func (k keyed) remove() {
	t := k.stop.topic
	if k.entry != nil {
		k.entry.compacted = true
	}
	for _, f := range k.stop.feeds {
		if g := f.group; !g.exists && g.FromEarliest && g.tally.Missed > 0 {
			g.tally.Missed--
			g.tally.Compacted++
		}
	}
	for _, c := range k.copies {
		// The copy may have ended since, and its memory gone to another.
		isUnread := func() bool { return c.place == k.place && c.state == waiting && c.tries == 0 }
		lose := func() {
			if isUnread() {
				c.feed.group.sub.lose(c, Compacted)
			}
		}
		if isUnread() && c.feed.group.pool.online > 0 {
			t.run.set(&timer{callback: action(lose), idle: true}, t.run.after(t.Compaction.Delay), timing)
		} else {
			lose()
		}
	}
}
