package engine

// topic takes publishes, and gives each group on a message's route its copy.
//
// Invariant: every publish is refused, deduplicated, unrouted or stored.
type topic struct {
	*TopicPlan
	run      *run
	index    int
	feeds    []*feed
	forwards []forward
	// quotas lists the groups that stop all publishes when they are full.
	quotas []*group

	log *log // nil unless something will read it again, or it has a length limit
	// unclaimed waits for the topic's first group.
	unclaimed []message
	seen      map[string]Time // when each dedup id was accepted
	// revisited says that one message can come here more than once.
	revisited   bool
	partitioner partitioner
}

// connect runs once the groups have their feeds.
func (t *topic) connect() {
	t.partitioner.topic = t
	for _, b := range t.Bindings {
		from := t.run.topics[b.Topic]
		from.forwards = append(from.forwards, forward{t, b.Filter})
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
		needed = needed || g.sub.rewinds || g.FromEarliest && (g.JoinAt > 0 || g.Ephemeral || g.Store.LostInRestart)
	}
	if needed {
		t.log = &log{Log: t.Log, topic: t}
	}
}

// publish takes a message from a producer or a handler.
func (t *topic) publish(m *message, dedupID string) {
	t.note(Publish, NoCause, m)
	if cause := t.refusal(m); cause != NoCause {
		t.note(Refuse, cause, m)
		return
	}
	if dedupID != "" && t.isRepeat(dedupID) {
		t.note(Deduplicate, NoCause, m)
		return
	}
	switch reached, refused := t.store(m); {
	case refused:
		t.note(Refuse, Overflowed, m)
	case !reached:
		t.note(Unrouted, NoCause, m)
		t.run.totals.UnroutedSubject, t.run.totals.UnroutedTopic = m.source.Subject, t.Name
	}
}

// refusal says why the topic turns a message away, if it does.
func (t *topic) refusal(m *message) Cause {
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
		if g.exists && g.sub.isFull() {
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

// store stores a message and gives a copy to each group on its route.
func (t *topic) store(m *message) (reached, refused bool) {
	route := t.route(m.source)
	for i := range route.stops {
		s := &route.stops[i]
		if s.topic.HoldsForFirst && !s.topic.hasGroup() {
			s.topic.unclaimed = append(s.topic.unclaimed, *m)
			t.run.outstanding++
			reached = true
			continue
		}
		t.run.places++
		rec := record{place: t.run.places, stored: t.run.now, partition: s.topic.partitioner.pick(m)}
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
				refused = !g.sub.accept(m, f, rec) || refused
			}
		}
		if s.topic.log != nil {
			s.topic.log.trim()
		}
	}
	return reached, refused
}

func (t *topic) hasGroup() bool {
	for _, f := range t.feeds {
		if f.group.exists {
			return true
		}
	}
	return false
}

// flushToFirstGroup gives what the topic held to the group that has just been created.
func (t *topic) flushToFirstGroup() {
	held := t.unclaimed
	t.unclaimed = nil
	t.run.outstanding -= len(held)
	for i := range held {
		t.store(&held[i])
	}
}

func (t *topic) reaches(m *message) bool {
	for _, s := range t.route(m.source).stops {
		for _, f := range s.feeds {
			if f.group.exists && !m.deaths.includes(f.group) {
				return true
			}
		}
	}
	return false
}
