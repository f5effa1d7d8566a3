package engine

import (
	"cmp"
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
)

// sender is the client library of a producer, or of the handlers that publish to a topic.
//
// Invariant: every message that it is given is confirmed, failed or still unanswered.
type sender struct {
	*Sending
	run   *run
	topic *topic
	// producer counts from 1, and is 0 for handlers.
	producer    int
	connections map[int32]*connection // by partition
	used        *connection           // the latest
	// requests and deliveries hold the timers of the two timeouts.
	requests, deliveries *series
	// dropping counts the faults under way that lose the answers to it.
	dropping     int
	transactions *transactions
}

func newSender(t *topic, rules *Sending, producer int) *sender {
	s := &sender{Sending: rules, run: t.run, topic: t, producer: producer}
	if t.run.cluster != nil {
		s.connections = map[int32]*connection{}
		s.requests, s.deliveries = t.run.newSeries(rules.RequestTimeout), t.run.newSeries(rules.DeliveryTimeout)
	}
	return s
}

func (s *sender) publish(m *message, dedupID string) {
	s.topic.note(Publish, NoCause, m)
	if s.connections != nil {
		s.begin(m, dedupID)
	} else if cause := s.topic.takeAtOnce(m, dedupID); cause != NoCause {
		s.topic.note(Refuse, cause, m)
		if s.Confirm != ConfirmNone {
			s.run.totals.Failed[cause]++
		}
	}
}

func (s *sender) begin(m *message, dedupID string) {
	r, c := s.run, s.connection(s.topic.partitioner.pick(m))
	out := r.cluster.newSend()
	out.message, out.connection, out.dedupID, out.holds = *m, c, dedupID, 1
	out.sendID = r.cluster.ledger.newID()
	if s.InSequence {
		out.previous, c.latest = c.latest, sendRef{out, out.sendID}
	}
	if s.transactions != nil {
		out.transaction = s.transactions.join()
	}
	r.totals.Unanswered++
	if m.earnsEvents() {
		r.allowance += EventsPerCopy
	}
	s.deliveries.wait(&out.deliveryTimer)
	if c.fresh.len+len(c.retrying) == 0 && c.maySend() {
		out.transmit()
	} else if c.fresh.push(out); !c.timer.isSet() {
		c.fire()
	}
	if r.cluster.Latency == 0 {
		r.cluster.link.fire()
	}
}

func (s *sender) connection(partition int32) *connection {
	if s.used != nil && s.used.index == partition {
		return s.used
	}
	c := s.connections[partition]
	if c == nil {
		c = &connection{sender: s, index: partition, partition: s.topic.partition(partition)}
		c.timer.callback = c
		s.connections[partition] = c
	}
	s.used = c
	return c
}

// dropConfirms loses the answers to the producer, and returns what ends that.
func (s *sender) dropConfirms() (undo func()) {
	s.dropping++
	s.run.emit(result.DropConfirms, NoCause, result.Event{Producer: s.producer})
	return func() {
		s.dropping--
		s.run.emit(result.DropConfirmsEnd, NoCause, result.Event{Producer: s.producer})
	}
}

// probeSize is how many messages a client sends while the broker refuses them.
// Real clients retry a few batches, and keep the rest behind those.
const probeSize = 100

// connection is a sender's messages for one partition.
//
// Invariant: those that wait leave in the order they were published.
type connection struct {
	*sender
	index int32
	// partition is nil if any node takes the topic's messages, as an exchange does.
	partition *partition
	// retrying have been sent and have failed. fresh were published after all of those.
	retrying []*send
	fresh    fifo[*send]
	latest   sendRef
	timer    timer
	// asleep says that it waits for a node to send to, and refused that the last answer was a refusal.
	asleep, refused bool
	// knowsClosed says that a send has failed since the connection died.
	knowsClosed bool
}

func (c *connection) isUp() bool {
	cluster := c.run.cluster
	switch {
	case c.topic.Hosted:
		return true
	case c.run.restarts > 0:
		return false
	case c.partition != nil:
		return c.partition.leading || c.partition.deposed != nil
	}
	return cluster.alive > 0
}

// maySend is false while the client holds its messages back.
func (c *connection) maySend() bool {
	switch {
	case c.isUp():
		c.knowsClosed = false
		return true
	case c.Confirm != ConfirmNone:
		return !c.WaitsForLeader
	case !c.knowsClosed && !c.NoticesClose:
		// With no answer to wait for, a client learns that its connection is dead by writing to it.
		c.knowsClosed = true
		return true
	}
	return !c.WaitsForLeader && c.Retries == 0
}

// fire sends what waits.
func (c *connection) fire() {
	if !c.maySend() {
		c.sleep()
		return
	}
	room := Unlimited
	if c.refused {
		room = probeSize
	}
	slices.SortFunc(c.retrying, func(a, b *send) int { return cmp.Compare(a.sendID, b.sendID) })
	for room > 0 && len(c.retrying)+c.fresh.len > 0 {
		var s *send
		if len(c.retrying) > 0 {
			s, c.retrying[0] = c.retrying[0], nil
			c.retrying = c.retrying[1:]
		} else {
			s = c.fresh.pop()
		}
		if !s.done {
			s.transmit()
			room--
		}
	}
	if room == 0 {
		c.run.wait(&c.timer, c.MaxBackoff)
	}
}

func (c *connection) sleep() {
	if c.asleep {
		return
	}
	c.asleep = true
	if c.partition != nil {
		c.partition.sleepers = append(c.partition.sleepers, c)
	} else {
		c.run.cluster.sleepers = append(c.run.cluster.sleepers, c)
	}
}

// wake has the connections that waited for a node look again.
func wake(sleepers *[]*connection) {
	woken := *sleepers
	*sleepers = nil
	for _, c := range woken {
		c.asleep = false
		c.fire()
	}
}

// retry puts back a send that has failed.
func (c *connection) retry(s *send) {
	c.retrying, c.refused = append(c.retrying, s), s.lastError.isRefusal()
	if !c.timer.isSet() {
		c.run.wait(&c.timer, min(scale(c.Backoff, float64(int64(1)<<min(s.failures, 30))/2), c.MaxBackoff))
	}
}

// confirmed hears that the broker takes messages again.
func (c *connection) confirmed() {
	if c.refused {
		c.refused = false
		c.run.cancel(&c.timer)
		c.fire()
	}
}
