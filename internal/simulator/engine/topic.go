package engine

type topic struct {
	*TopicPlan
	run   *run
	index int
	feeds []*feed
	links []link
	// quotas lists the groups that stop all publishes when they are full.
	quotas []*group

	log *log // nil unless something will read it again, or it has a length limit
	// unclaimed waits for the topic's first group.
	unclaimed []message
	seen      map[string]Time // when each dedup id was accepted
	// revisited says that one message can come here more than once.
	revisited bool

	keyless     int // the partition that keyless messages now go to
	stickyBytes int64
}

// connect runs once the groups have their feeds.
func (t *topic) connect() {
	for _, b := range t.Bindings {
		from := t.run.topics[b.Topic]
		from.links = append(from.links, link{t, b.Filter})
	}
	for _, f := range t.feeds {
		if store := &f.group.Store; store.Overflow == RefuseForAll && store.MaxLength != Unlimited {
			t.quotas = append(t.quotas, f.group)
		}
	}
	if t.Log == nil {
		return
	}
	needed := t.Log.MaxLength != Unlimited
	for _, f := range t.feeds {
		g := f.group
		needed = needed || g.rewinds || g.FromEarliest && (g.JoinAt > 0 || g.Ephemeral)
	}
	if needed {
		t.log = &log{Log: t.Log, topic: t}
	}
}

// publish takes a message from a producer or a handler.
func (t *topic) publish(m *message, dedupID string) {
	t.note(Publish, NoCause, m)
	if cause := t.objection(m); cause != NoCause {
		t.note(Refuse, cause, m)
		return
	}
	if dedupID != "" && t.isRepeat(dedupID) {
		t.note(Deduplicate, NoCause, m)
		return
	}
	switch reached, refused := t.spread(m); {
	case refused:
		t.note(Refuse, Overflowed, m)
	case !reached:
		t.note(Unrouted, NoCause, m)
		t.run.totals.UnroutedSubject, t.run.totals.UnroutedTopic = m.source.Subject, t.Name
	}
}

// objection says why the topic turns a message away, if it does.
func (t *topic) objection(m *message) Cause {
	switch {
	case t.run.restarts > 0 && !t.Hosted:
		return Restarted
	case t.MaxSize > 0 && m.source.size > t.MaxSize:
		t.run.totals.OversizedTopic = t.index
		return TooLarge
	case t.log != nil && t.log.refuses():
		return Overflowed
	}
	for _, g := range t.quotas {
		if g.exists && g.isFull() {
			g.tally.Refusals++
			return Overflowed
		}
	}
	return NoCause
}

func (t *topic) isRepeat(id string) bool {
	if t.seen == nil {
		t.seen = map[string]Time{}
	}
	at, known := t.seen[id]
	if known && t.run.now < add(at, t.DedupWindow) {
		return true
	}
	if known {
		t.run.totals.Resent++
	}
	t.seen[id] = t.run.now
	return false
}

// spread stores a message and gives a copy to each group on its route.
func (t *topic) spread(m *message) (reached, refused bool) {
	route := t.route(m.source)
	for i := range route.stops {
		s := &route.stops[i]
		if s.topic.HoldsForFirst && !s.topic.hasGroup() {
			s.topic.unclaimed = append(s.topic.unclaimed, *m)
			t.run.outstanding++
			reached = true
			continue
		}
		rec := s.topic.record(m)
		if s.topic.log != nil {
			rec.entry = s.topic.log.append(m, rec)
		}
		for _, f := range s.feeds {
			switch g := f.group; {
			case !g.exists:
				g.tally.Missed++
				reached = reached || s.topic.Log != nil
			case m.deaths.includes(g):
			default:
				reached = true
				refused = !g.accept(m, f, rec) || refused
			}
		}
		if s.topic.log != nil {
			s.topic.log.trim()
		}
	}
	return reached, refused
}

// record is where and when a topic stored a message.
type record struct {
	entry     *entry
	place     int64
	stored    Time
	partition int32
}

func (t *topic) record(m *message) record {
	t.run.places++
	rec := record{place: t.run.places, stored: t.run.now, partition: int32(t.partitionFor(m))}
	if t.Partitions > 1 && m.key == noKey {
		// Without a size there is no telling when a batch fills: take the long-run spread.
		if t.stickyBytes += m.source.size; m.source.size == 0 || t.stickyBytes >= t.StickyBytes {
			t.keyless, t.stickyBytes = (t.keyless+1)%t.Partitions, 0
		}
	}
	return rec
}

func (t *topic) partitionFor(m *message) int {
	if t.Partitions > 1 && m.key != noKey {
		return t.Partition(t.run.keys[m.key], t.Partitions)
	}
	return t.keyless
}

func (t *topic) hasGroup() bool {
	for _, f := range t.feeds {
		if f.group.exists {
			return true
		}
	}
	return false
}

// bequeath gives what the topic held to the group that has just been created.
func (t *topic) bequeath() {
	held := t.unclaimed
	t.unclaimed = nil
	t.run.outstanding -= len(held)
	for i := range held {
		t.spread(&held[i])
	}
}
