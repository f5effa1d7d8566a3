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
	// repeat marks what a handler publishes for a message that it had handled before, and all that comes of that.
	repeat  bool
	repeats *source
	// number is its index in run.sources plus 1, or 0 until a copy from it is packed.
	number int
	routes []*route // by topic
	// onward holds the sources of the same messages sent on again, by subject.
	onward map[string]*source
}

// laterHop copies what outlasts a hop. Expiry and delay apply to the first hop only.
func (s *source) laterHop() *source {
	return &source{Message: s.Message, size: s.size, priority: s.priority, transient: s.transient, repeat: s.repeat, ttl: Never, onward: s.onward}
}

// sentOn returns the source of s's messages when a handler or a dead-letter route publishes them again.
func (s *source) sentOn(subject string) *source {
	next := s.onward[subject]
	if next == nil {
		next = s.laterHop()
		next.Subject = subject
		s.onward[subject] = next
	}
	return next
}

// repeated returns the source of the same messages as repeats.
func (s *source) repeated() *source {
	if s.repeat {
		return s
	}
	if s.repeats == nil {
		s.repeats = s.laterHop()
		s.repeats.repeat, s.repeats.onward = true, map[string]*source{}
	}
	return s.repeats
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

// earnsEvents is false of a message that a loop may have made, which could otherwise keep its run below the limit for ever.
func (m *message) earnsEvents() bool { return m.hops < creditedHops && !m.source.repeat }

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
