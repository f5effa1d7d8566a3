package engine

import (
	"math/bits"
	"strconv"

	"github.com/brokerlab-dev/brokerlab/internal/simulator/chance"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
)

// source is what a producer's messages have in common. Routing depends on
// nothing else, so each route is worked out once.
type source struct {
	filter.Message
	producer int
	size     int64
	priority int
	ttl      Time
	delay    Time
	routes   []*route // by topic
	// onward holds the sources of the same messages sent on again, by subject.
	onward map[string]*source
}

// sentOn returns the source of s's messages when a handler or a dead-letter
// route publishes them again. Expiry and delay apply to the first hop only.
func (s *source) sentOn(subject string) *source {
	next := s.onward[subject]
	if next == nil {
		next = &source{Message: s.Message, size: s.size, priority: s.priority, ttl: Never, onward: s.onward}
		next.Subject = subject
		s.onward[subject] = next
	}
	return next
}

const noKey = -1

// message keeps its number and key however often it is sent on.
type message struct {
	source *source
	// deaths lists the groups that dead-lettered it since a handler last rejected it.
	deaths *death
	born   Time
	number int32
	key    int32
	hops   int32
}

type producer struct {
	*ProducerPlan
	run    *run
	timer  timer
	source *source
	sent   int
	gaps   chance.Stream
	ahead  [16]Time // a gap for each message, drawn ahead
	picks  chance.Stream
	zipf   chance.Zipf
	keys   []int32 // index in run.keys plus 1; 0 until first used
}

func newProducer(r *run, i int) *producer {
	plan := &r.plan.Producers[i]
	name := "producer " + strconv.Itoa(i+1)
	p := &producer{
		ProducerPlan: plan, run: r,
		gaps: chance.New(r.plan.Seed, name), picks: chance.New(r.plan.Seed, name+" keys"),
		source: &source{
			Message:  filter.Message{Subject: plan.Subject, Headers: plan.Headers, Body: plan.Body},
			producer: i + 1, priority: plan.Priority, ttl: plan.TTL, delay: plan.Delay,
			onward: map[string]*source{},
		},
	}
	if plan.Size != nil {
		p.source.size = int64(*plan.Size)
	}
	if k := plan.Keys; k != nil {
		p.keys = make([]int32, max(len(k.List), k.Count))
		if k.Skew > 0 && len(p.keys) > 0 {
			p.zipf = chance.NewZipf(len(p.keys), k.Skew)
		}
	}
	p.timer.alarm = p
	p.scheduleNext(Time(plan.Start))
	return p
}

func (p *producer) ring() {
	r := p.run
	r.numbered++
	m := message{source: p.source, born: r.now, number: r.numbered, key: p.nextKey()}
	id := ""
	if len(p.DedupID) > 0 {
		id = p.DedupID[p.sent%len(p.DedupID)]
	}
	p.sent++
	r.topics[p.Topic].publish(&m, id)
	p.scheduleNext(r.now)
}

func (p *producer) scheduleNext(previous Time) {
	if p.sent >= p.Count {
		return
	}
	at := previous
	switch {
	case p.Rate == nil:
	case p.Arrivals == "poisson":
		at = add(at, p.nextGap())
	default:
		at = add(Time(p.Start), evenOffset(p.sent, p.Rate.Count, p.Rate.Per))
	}
	p.run.setInOrder(&p.timer, at, uint64(publishing)|uint64(p.source.producer))
}

// nextGap draws several gaps at a time. One is a long chain of steps, each
// waiting for the last, and a processor can overlap those of several.
func (p *producer) nextGap() Time {
	i := p.sent % len(p.ahead)
	if i == 0 {
		var draws [len(p.ahead)]float64
		p.gaps.Exponentials(draws[:])
		for j, draw := range draws {
			p.ahead[j] = scale(p.Rate.Per, draw/float64(p.Rate.Count))
		}
	}
	return p.ahead[i]
}

// evenOffset is n·per/count without rounding errors that add up.
func evenOffset(n int, count int64, per Time) Time {
	high, low := bits.Mul64(uint64(n), uint64(per))
	if high >= uint64(count) {
		return Never
	}
	offset, _ := bits.Div64(high, low, uint64(count))
	return Time(min(offset, uint64(Never)))
}

// scale multiplies a span, and stays within what converts alike on every processor.
func scale(span Time, by float64) Time {
	scaled := float64(float64(span) * by)
	if scaled > float64(Horizon) {
		return Horizon + 1
	}
	return Time(scaled)
}

func (p *producer) nextKey() int32 {
	if len(p.keys) == 0 {
		return noKey
	}
	i := p.sent % len(p.keys)
	if p.zipf != nil {
		i = p.zipf.Draw(&p.picks)
	}
	if p.keys[i] == 0 {
		name := "key-" + strconv.Itoa(i+1)
		if i < len(p.Keys.List) {
			name = p.Keys.List[i]
		}
		p.keys[i] = p.run.internKey(name) + 1
	}
	return p.keys[i] - 1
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
