package engine

import "github.com/brokerlab-dev/brokerlab/internal/model/result"

// Sends is what happened between the producers and the broker. Producers count
// from 1, with 0 for handlers; topics and groups are indexes in the plan.
type Sends struct {
	Unanswered, Resends int
	// Failed counts the messages that were given up on, by the last error, and FailedProducer has who last did so.
	Failed, FailedProducer [Causes]int
	FailedYetStored        int
	// LongestCommit is the longest time from a publish to its commit.
	LongestCommit Time
	// LongestUnanswered is how long the oldest message that was unanswered at the end had waited, if it has a timeout.
	LongestUnanswered Time

	StoredTwice int
	// The producer and topic of the latest message that was stored twice, and the error after which it was resent.
	RepeatingProducer, RepeatingTopic int
	RepeatedAfter                     Cause

	// Losses has the first loss of confirmed messages for each cause, with the count of all.
	Losses [Causes]Loss
	// Unavailable is the longest spell without writes.
	Unavailable Unavailable
	// Uncommitted counts the records that a leader had and no group could read at the end.
	Uncommitted int
	// CommitStalled says that some of them were waiting for a fault to end, and not just for the network.
	CommitStalled bool

	// Aborted counts the messages of aborted transactions: TimedOut by the broker, or Rejected by the producer.
	Aborted          [Causes]int
	TimedOutProducer int
}

// Loss is confirmed messages that the broker does not have.
type Loss struct {
	Cause    Cause
	Messages int
	// Group is -1 unless they were in a group's own queue.
	Topic, Group int
	// From is the node that led when they were taken, and To the one that led without them.
	From, To int
	// Transient says that their producer had marked them so.
	Transient bool
}

// Visibility is what transactions and compaction did to a group.
type Visibility struct {
	// Compacted counts the records that were removed before the group was created.
	Compacted int
	// ReadAborted counts its copies of messages whose transaction was aborted.
	ReadAborted int
	// HeldBack counts the messages that waited for a transaction that they were not part of.
	HeldBack, HeldBackBy int
	LongestHeldBack      Time
	// LongestInTransaction is the longest that a message waited for its own.
	LongestInTransaction Time
}

func (s *Sends) fill(r *result.Result) {
	for cause := range Causes {
		r.Failed += s.Failed[cause]
		r.ConfirmedLost += s.Losses[cause].Messages
		r.Aborted += s.Aborted[cause]
	}
	r.Confirmed, r.Unanswered = r.Published-r.Failed-s.Unanswered, s.Unanswered
	r.Resent, r.StoredTwice, r.UnavailableMS = s.Resends, s.StoredTwice, milliseconds(s.Unavailable.Length)
}
