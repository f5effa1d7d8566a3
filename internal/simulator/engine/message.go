package engine

import "github.com/brokerlab-dev/brokerlab/internal/simulator/filter"

// source is what a producer's messages have in common. Routing depends on
// nothing else, so each route is worked out once.
type source struct {
	filter.Message
	// plan is nil for a message that a handler or a dead-letter route sends on.
	plan      *ProducerPlan
	producer  int
	size      int64
	priority  int
	ttl       Time
	delay     Time
	transient bool
	// number is its index in run.sources plus 1, or 0 until a copy from it is packed.
	number int
	routes []*route // by topic
	// onward holds the sources of the same messages sent on again, by subject.
	onward map[string]*source
}

// sentOn returns the source of s's messages when a handler or a dead-letter
// route publishes them again. Expiry and delay apply to the first hop only.
func (s *source) sentOn(subject string) *source {
	next := s.onward[subject]
	if next == nil {
		next = &source{Message: s.Message, size: s.size, priority: s.priority, transient: s.transient, ttl: Never, onward: s.onward}
		next.Subject = subject
		s.onward[subject] = next
	}
	return next
}

// numberSource returns the index by which a packed copy names its source.
func (r *run) numberSource(s *source) int {
	if s.number == 0 {
		r.sources = append(r.sources, s)
		s.number = len(r.sources)
	}
	return s.number - 1
}

const noKey = -1

// message keeps its number and key however often it is sent on.
type message struct {
	source *source
	// deaths lists the groups that dead-lettered it since a handler last rejected it.
	deaths *death
	// born is when it was published to this hop, and upstream the time that it spent on earlier hops.
	born, upstream Time
	number         int32
	key            int32
	hops           int32
	// sendID tells one publish from another, in a run with a cluster.
	sendID int32
}

func (r *run) internKey(name string) int32 {
	index, known := r.keyIndex[name]
	if !known {
		index = int32(len(r.keys))
		r.keys = append(r.keys, name)
		r.keyIndex[name] = index
	}
	return index
}

func (r *run) keyName(key int32) string {
	if key == noKey {
		return ""
	}
	return r.keys[key]
}
