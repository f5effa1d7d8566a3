package engine

import (
	"strconv"

	"github.com/brokerlab-dev/brokerlab/internal/simulator/chance"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
)

// producer is a client that makes messages as its arrivals fall due, and sends them.
//
// Invariant: messages are numbered in the order they are made, across all producers.
type producer struct {
	*ProducerPlan
	run      *run
	timer    timer
	source   *source
	sender   *sender
	sent     int
	arrivals arrivals
	picks    chance.Stream
	zipf     chance.Zipf
	keys     []int32 // index in run.keys plus 1; 0 until first used
}

func newProducer(r *run, i int) *producer {
	plan := &r.plan.Producers[i]
	name := "producer " + strconv.Itoa(i+1)
	p := &producer{
		ProducerPlan: plan, run: r,
		arrivals: newArrivals(plan.Producer, chance.New(r.plan.Seed, name)),
		picks:    chance.New(r.plan.Seed, name+" keys"),
		source: &source{
			Message: filter.Message{Subject: plan.Subject, Headers: plan.Headers, Body: plan.Body},
			plan:    plan, producer: i + 1, priority: plan.Priority, ttl: plan.TTL, delay: plan.Delay, transient: plan.Sending.Transient,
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
	t := r.topics[plan.Topic]
	p.sender, t.strictest = newSender(t, &plan.Sending, i+1), min(t.strictest, plan.Sending.Confirm)
	if plan.Sending.TransactionTimeout > 0 {
		p.sender.transactions, t.transactional = &transactions{Transaction: plan.Transaction, sender: p.sender}, true
	}
	p.timer.callback = p
	p.scheduleNext(Time(plan.Start))
	return p
}

func (p *producer) fire() {
	r := p.run
	r.messages++
	m := message{source: p.source, born: r.now, number: r.messages, key: p.nextKey()}
	id := ""
	if len(p.DedupID) > 0 {
		id = p.DedupID[p.sent%len(p.DedupID)]
	}
	p.sent++
	p.sender.publish(&m, id)
	p.scheduleNext(r.now)
}

func (p *producer) scheduleNext(previous Time) {
	if at, more := p.arrivals.next(p.sent, previous); more {
		p.run.setInOrder(&p.timer, at, uint64(publishing)|uint64(p.source.producer))
	} else if p.sender.transactions != nil {
		p.sender.transactions.close()
	}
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
