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
	seen      map[string]location // where and when each dedup id was accepted
	// revisited says that one message can come here more than once.
	revisited   bool
	partitioner partitioner

	partitions []*partition
	// handlers sends what handlers publish here.
	handlers *sender
	// strictest is the most that one of its producers waits for.
	strictest Confirmation
	// gone says that a restart has deleted it.
	gone bool
	// transactional says that one of its producers has transactions.
	transactional bool
	// latest has the last record of each key, if it is compacted.
	latest []keyed
}

// connect runs once the groups have their feeds.
func (t *topic) connect() {
	t.partitioner.topic, t.handlers, t.strictest = t, newSender(t, &t.Handlers, 0), ConfirmNone
	if t.revisited {
		t.strictest = t.Handlers.Confirm
	}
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

// takeAtOnce stores a message in a run without a cluster, or says why it is refused.
func (t *topic) takeAtOnce(m *message, dedupID string) Cause {
	if cause := t.refusal(m); cause != NoCause {
		return cause
	}
	if dedupID != "" {
		if t.seenID(dedupID) != nil {
			t.note(Deduplicate, NoCause, m)
			return NoCause
		}
		t.rememberID(dedupID, location{at: t.run.now})
	}
	switch reached, refused := t.store(m); {
	case refused:
		return Overflowed
	case !reached:
		t.noteUnrouted(m)
	}
	return NoCause
}

func (t *topic) noteUnrouted(m *message) {
	t.note(Unrouted, NoCause, m)
	t.run.totals.UnroutedSubject, t.run.totals.UnroutedTopic = m.source.Subject, t.Name
}

// refusal says why the topic turns a message away, if it does.
func (t *topic) refusal(m *message) Cause {
	switch {
	case t.run.restarts > 0 && !t.Hosted:
		return Restarted
	case t.gone:
		return Deleted
	case t.MaxSize > 0 && m.source.size > t.MaxSize:
		t.run.totals.OversizedTopic = t.index
		return TooLarge
	case t.Compaction != nil && m.key == noKey:
		return Keyless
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

// seenID returns the message that was stored with a dedup id, if that is within the window.
func (t *topic) seenID(id string) *location {
	if l, known := t.seen[id]; known && t.run.now < add(l.at, t.DedupWindow) && l.survives() {
		return &location{l.partition, l.at, l.offset, l.truncations}
	}
	return nil
}

func (t *topic) rememberID(id string, l location) {
	if t.seen == nil {
		t.seen = map[string]location{}
	}
	if earlier, known := t.seen[id]; known && earlier.survives() {
		t.run.totals.Resent++
	}
	t.seen[id] = l
}

// store stores a message and gives a copy to each group on its route, with no replication.
func (t *topic) store(m *message) (reached, refused bool) {
	route := t.route(m.source)
	for i := range route.stops {
		reachedHere, refusedHere := route.stops[i].store(m, nil)
		reached, refused = reached || reachedHere, refused || refusedHere
	}
	return reached, refused
}

// store stores a message on one topic of its route. w is the write that brings it, in a run with a cluster.
func (s *stop) store(m *message, w *write) (reached, refused bool) {
	t := s.topic
	if t.HoldsForFirst && !t.hasGroup() {
		t.unclaimed = append(t.unclaimed, *m)
		t.run.outstanding++
		return true, false
	}
	replicated := w != nil && w.partition != nil
	var rec record
	if replicated {
		rec = t.run.newRecord(w.partition.index, w.offset)
	} else {
		rec = t.run.newRecord(t.partitioner.pick(m), 0)
	}
	if t.log != nil {
		rec.entry = t.log.append(m, rec)
	}
	for _, f := range s.feeds {
		if w == nil || !w.divert(f) {
			reachedHere, refusedHere := f.offer(m, rec)
			reached, refused = reached || reachedHere, refused || refusedHere
		}
	}
	if replicated && t.transactional {
		w.partition.withhold(w, rec)
	} else if t.Compaction != nil {
		s.compact(m, rec)
	}
	if t.log != nil {
		t.log.trim()
	}
	return reached, refused
}

// offer gives a feed's group its copy, if the group exists.
func (f *feed) offer(m *message, rec record) (reached, refused bool) {
	switch g := f.group; {
	case !g.exists:
		g.tally.Missed++
		return f.topic.Log != nil, false
	case m.deaths.includes(g):
		return false, false
	default:
		return true, !g.sub.accept(m, f, rec)
	}
}

// isRouted says whether a message would be kept for some group, now or later.
func (t *topic) isRouted(m *message) bool {
	for _, s := range t.route(m.source).stops {
		if s.topic.HoldsForFirst && !s.topic.hasGroup() || s.topic.Log != nil && len(s.feeds) > 0 {
			return true
		}
	}
	return t.reaches(m)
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
