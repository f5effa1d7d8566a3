package engine

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
)

// send is one message on its way from a producer to the broker, over all its tries.
//
// Invariant: only the answer to the current request counts, though any request may be stored.
// It is reused only once its first request has been settled and no log holds it uncommitted.
type send struct {
	message
	connection *connection
	// previous is the message before it on the connection, where the broker checks the sequence.
	previous    sendRef
	transaction *transaction
	dedupID     string

	current *request
	first   request
	// locations has the first copy in each log. It starts in one, so that most sends allocate nothing more.
	locations []location
	one       [1]location

	requestTimer, deliveryTimer timer
	tries, failures             int32
	// holds counts what still points to it. Any mishap leaves a hold, and the send to the garbage collector.
	holds     int32
	lastError Cause
	done      bool
	// taken says that the broker has taken it once, and has been counted as routing it or not.
	taken bool
}

// sendRef points to a send that may have ended and been reused.
type sendRef struct {
	*send
	id int32
}

func (s sendRef) isUnderWay() bool { return s.send != nil && s.sendID == s.id && !s.done }

func (c *cluster) newSend() *send {
	if c.spare.len == 0 {
		s := &send{}
		s.requestTimer.callback, s.deliveryTimer.callback = (*requestTimeout)(s), (*deliveryTimeout)(s)
		return s
	}
	s := c.spare.popTail()
	s.first, s.locations, s.transaction, s.tries, s.done, s.taken = request{}, nil, nil, 0, false, false
	return s
}

func (s *send) release() {
	if s.holds--; s.holds == 0 {
		s.connection.run.cluster.spare.push(s)
	}
}

// location is where a message was stored.
type location struct {
	partition *partition // nil on a topic that has no log of its own
	at        Time
	offset    int32
	// truncations is how many the partition had had by then.
	truncations int32
}

func (l *location) survives() bool {
	return l.partition == nil || !slices.ContainsFunc(l.partition.truncations[l.truncations:], func(to int32) bool { return to < l.offset })
}

// storedIn returns the first copy in a log, if the log still has it.
func (s *send) storedIn(p *partition) *location {
	for i := range s.locations {
		if l := &s.locations[i]; l.partition == p && l.survives() {
			return l
		}
	}
	return nil
}

func (s *send) transmit() {
	c := s.connection
	r, q, kind := c.run, &s.first, result.Send
	if s.tries++; s.tries > 1 {
		q, kind = &request{}, result.Resend
		r.totals.Resends++
		if c.DeliveryTimeout != Never {
			r.allowance += EventsPerCopy
		}
	}
	q.send, s.current = s, q
	s.trace(kind, NoCause)
	r.cluster.link.send(packet{kind: toLeader, request: q})
	if c.Confirm == ConfirmNone {
		s.confirm()
	} else {
		c.requests.wait(&s.requestTimer)
	}
}

func (s *send) confirm() {
	s.finish(true)
	s.trace(result.Confirm, NoCause)
	s.connection.run.cluster.ledger.confirm(&s.message)
}

// fail ends the current request, and the send too unless the client tries again.
func (s *send) fail(cause Cause) {
	c := s.connection
	c.run.cancel(&s.requestTimer)
	s.current = nil
	s.trace(result.SendError, cause)
	if cause != OutOfSequence { // the fault of an earlier message
		s.lastError = cause
		s.failures++
	}
	final := cause == TooLarge || cause == Keyless || cause == Overflowed && !c.ResendsWhenFull
	if final || int(s.failures) > c.Retries {
		s.giveUp(cause)
	} else {
		c.retry(s)
	}
}

func (s *send) giveUp(cause Cause) {
	c := s.connection
	if cause == Restarted || cause.isRefusal() && s.tries > 0 {
		c.topic.note(Refuse, cause, &s.message)
	}
	c.run.totals.Failed[cause]++
	c.run.totals.FailedProducer[cause] = c.producer
	if len(s.locations) > 0 && s.locations[0].survives() {
		c.run.totals.FailedYetStored++
	}
	s.finish(false)
	s.trace(result.GiveUp, cause)
}

func (s *send) finish(confirmed bool) {
	c := s.connection
	r := c.run
	r.cancel(&s.requestTimer)
	r.cancel(&s.deliveryTimer)
	s.done, s.current, s.previous = true, nil, sendRef{}
	r.totals.Unanswered--
	r.lastActivity = r.now
	for c.fresh.len > 0 && (*c.fresh.head()).done {
		c.fresh.pop()
	}
	if s.transaction != nil {
		s.transaction.answered(confirmed)
	}
}

// requestTimeout and deliveryTimeout are a send as the callbacks of its timers.
type (
	requestTimeout  send
	deliveryTimeout send
)

func (t *requestTimeout) fire() {
	s := (*send)(t)
	s.fail(TimedOut)
	if p := s.connection.partition; p != nil {
		p.moveClients()
	}
}

func (t *deliveryTimeout) fire() {
	s := (*send)(t)
	c, cause := s.connection, s.lastError
	switch {
	case s.current != nil && !cause.isRefusal():
		cause = TimedOut
	case c.run.restarts > 0 && !c.topic.Hosted:
		cause = Restarted
	case !c.isUp():
		cause = NoLeader
	case cause == NoCause && c.refused:
		cause = TooFewReplicas
	case cause == NoCause:
		cause = TimedOut
	}
	if c.Confirm != ConfirmNone {
		s.giveUp(cause)
		return
	}
	s.confirm()
	c.run.cluster.ledger.remove(s.sendID, s.number, c.loss(NotReceived))
}

func (c *connection) loss(cause Cause) Loss {
	return Loss{Cause: cause, Topic: c.topic.index, Group: -1}
}

func (s *send) trace(kind result.Kind, cause Cause) {
	if c := s.connection; c.run.Observe != nil {
		e := result.Event{Message: int(s.number), Key: c.run.keyName(s.key), Topic: c.topic.Name, Producer: c.producer, Attempt: int(s.tries)}
		if c.topic.Partitions > 0 {
			e.Partition = int(c.index) + 1
		}
		c.run.emit(kind, cause, e)
	}
}
