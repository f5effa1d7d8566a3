package engine

// Stoppage is why a log can confirm no write.
type Stoppage uint8

// The reasons for which writes stop.
const (
	Flowing Stoppage = iota
	// Restarting is a restart of the whole broker.
	Restarting
	// LeaderSilent lasts until the loss of the leader is noticed, and NoSuccessor from then until a replica can replace it.
	LeaderSilent
	NoSuccessor
	// BelowMinimum is too few replicas in sync, and ReplicasSilent a leader that waits for some which do not answer.
	BelowMinimum
	ReplicasSilent
	Stoppages
)

// Unavailable is a spell for which a log could confirm no write.
type Unavailable struct {
	Since, Length Time
	// Group is -1 unless the log is a group's queue.
	Topic, Group int
	// Spent splits Length by reason.
	Spent    [Stoppages]Time
	ToTheEnd bool
}

// outage times one log's spells, and keeps the longest of the run in the totals.
type outage struct {
	Unavailable
	reason Stoppage
}

// update notes why the log is stopped from now on. p is nil for a topic that has no log.
func (o *outage) update(r *run, reason Stoppage, t *topic, p *partition) {
	if o.reason != Flowing {
		o.extend(r, r.now)
	} else if reason != Flowing {
		o.Unavailable = Unavailable{Since: r.now, Topic: t.index, Group: -1}
		if p != nil {
			o.Group = p.groupIndex()
		}
	}
	o.reason = reason
}

func (o *outage) extend(r *run, to Time) {
	o.Spent[o.reason] += to - o.Since - o.Length
	if o.Length = to - o.Since; o.Length > r.totals.Unavailable.Length {
		r.totals.Unavailable = o.Unavailable
	}
}

// close ends a spell that lasts to the end of the run.
func (o *outage) close(r *run, end Time) {
	if o.reason == Flowing {
		return
	}
	o.extend(r, end)
	if longest := &r.totals.Unavailable; *longest == o.Unavailable {
		longest.ToTheEnd = true
	}
}
