package engine

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/chance"
)

// handler decides how long a run takes and whether it fails. Its draws depend
// on the message and its run alone, so every broker sees the same workload.
type handler struct {
	group *group
	draws chance.Stream
	// failuresLeft counts down by message number; poison never reaches 0.
	failuresLeft map[int32]int
	// time and failRate are the plan's, or those of the latest of the degradations under way.
	time         *scenario.HandlerTime
	failRate     float64
	degradations []*scenario.Degradation
	sigma        float64 // of a lognormal time
	outages      int
	// deadly marks the messages that kill the worker, by number.
	deadly map[int32]bool
	// admitted holds when the dependency took each call of its current window.
	admitted []Time
	// done marks the messages that succeeded here, where one can come twice.
	done []uint64
	// latest is the highest message number that succeeded, by key.
	latest []int32
}

func newHandler(g *group) handler {
	h := handler{group: g, draws: chance.New(g.run.plan.Seed, "handler "+g.Name)}
	spec := &g.Handler
	if len(spec.Crash) > 0 {
		h.deadly = map[int32]bool{}
		for _, number := range spec.Crash {
			h.deadly[int32(number)] = true
		}
	}
	if len(spec.Poison)+len(spec.FailFirst) > 0 {
		h.failuresLeft = map[int32]int{}
		for number, times := range spec.FailFirst {
			h.failuresLeft[int32(number)] = times
		}
		for _, number := range spec.Poison {
			h.failuresLeft[int32(number)] = math.MaxInt32
		}
	}
	h.configure()
	return h
}

// degrade changes the handler's time or its share of failures, and returns what ends that.
func (h *handler) degrade(d *scenario.Degradation) (undo func()) {
	h.degradations = append(h.degradations, d)
	h.configure()
	h.group.noteGroup(DegradeStart, NoCause)
	return func() {
		h.degradations = slices.DeleteFunc(h.degradations, func(other *scenario.Degradation) bool { return other == d })
		h.configure()
		h.group.noteGroup(DegradeEnd, NoCause)
	}
}

func (h *handler) configure() {
	h.time, h.failRate = &h.group.Handler.Time, float64(h.group.Handler.FailRate)
	for _, d := range h.degradations {
		if h.time = cmp.Or(d.Time, h.time); d.FailRate != nil {
			h.failRate = float64(*d.FailRate)
		}
	}
	if v := h.time.Values; h.time.Shape == "lognormal" && v[0] > 0 {
		const z99 = 2.3263478740408408 // the 99th percentile of the standard normal
		h.sigma = chance.Log(float64(v[1])/float64(v[0])) / z99
	}
}

func (h *handler) runLength(c *msgCopy, draws *chance.Stream) Time {
	v := h.time.Values
	if len(v) == 0 {
		return 0
	}
	switch h.time.Shape {
	case "exponential":
		return scale(v[0], draws.Exponential())
	case "uniform":
		return v[0] + Time(draws.Below(int64(v[1]-v[0])+1))
	case "lognormal":
		return scale(v[0], chance.Exp(float64(h.sigma*draws.Normal())))
	}
	return v[int(c.number-1)%len(v)]
}

func (h *handler) runFault(c *msgCopy, draws *chance.Stream) Cause {
	g := h.group
	if h.deadly != nil && h.deadly[c.number] {
		return Crashed
	}
	if h.outages > 0 {
		return Outage
	}
	if g.Handler.Capacity != nil && !h.admitCall() {
		return Overload
	}
	if h.failuresLeft != nil {
		if left := h.failuresLeft[c.number]; left == math.MaxInt32 {
			return Poison
		} else if left > 0 {
			h.failuresLeft[c.number]--
			return Failed
		}
	}
	if h.failRate == 0 {
		return NoCause
	}
	switch draw := draws.Float(); {
	case draw >= h.failRate:
		return NoCause
	case draw >= float64(g.Handler.FailRate):
		return Outage // It would have succeeded but for a degraded dependency.
	}
	return Failed
}

// admitCall lets the dependency take its rate's worth of calls in any window of about a second.
func (h *handler) admitCall() bool {
	rate, now := h.group.Handler.Capacity, h.group.run.now
	calls := max(1, int(min(float64(float64(rate.Count)*float64(time.Second))/float64(rate.Per), MaxBacklog)))
	window := evenOffset(calls, rate.Count, rate.Per)
	for len(h.admitted) > 0 && now-h.admitted[0] >= window {
		h.admitted = h.admitted[1:]
	}
	if len(h.admitted) >= calls {
		return false
	}
	h.admitted = append(h.admitted, now)
	return true
}

func (d *delivery) start() {
	c, w, g := d.copy, d.worker, d.worker.group
	d.moveTo(running)
	c.runs++
	d.runs++
	c.renewers++
	w.Runs++
	s := g.handler.draws.At(uint64(c.number)<<32 ^ uint64(c.hops)<<20 ^ uint64(c.runs))
	d.length = g.handler.runLength(c, &s)
	d.fault = g.handler.runFault(c, &s)
	g.tally.sawStart(d, g.run.now)
	if g.count(Start, NoCause) {
		g.traceCopy(Start, NoCause, c, d)
	}
	g.run.set(&d.runTimer, g.run.after(d.length), finishing)
	if g.Lease.FromStart && d.counted {
		d.startLease()
	}
	if g.Lease.AckOnStart {
		d.acknowledgeEarly()
	}
	g.queue.started(c)
}

// stopWork notes that d's handler makes no more progress.
func (d *delivery) stopWork() {
	c := d.copy
	c.renewers--
	if c.lease != nil {
		c.lease.stopRenewing()
	}
}

// abort ends a running handler early.
func (d *delivery) abort(cause Cause) {
	if d.runTimer.isSet() {
		d.worker.group.run.cancel(&d.runTimer)
		d.stopWork()
	}
	d.worker.group.note(Abort, cause, d.copy, d)
}

// handlerEnd is a delivery as the callback of its handler.
type handlerEnd delivery

func (e *handlerEnd) fire() {
	d := (*delivery)(e)
	c, w, g := d.copy, d.worker, d.worker.group
	if d.stage == scheduled {
		d.moveTo(buffered)
		w.wake()
		return
	}
	d.stopWork()
	w.wake()
	switch {
	case d.asleep:
		d.asleep = false
		d.start()
		return
	case d.fault == Crashed:
		d.kill()
		return
	}
	g.tally.sawRun(d.length)
	if d.fault == NoCause {
		g.handler.succeed(d)
	} else {
		c.faulted = d.fault
		g.note(Fail, d.fault, c, d)
		if g.traits.keyOrder {
			w.skipKey(c.key)
		}
	}
	switch {
	case g.Function != nil:
		w.continueInvocation(d)
	case d.fault == NoCause:
		d.acknowledge()
	case g.Failure.RetriesInWorker && int(d.runs) < g.Failure.MaxTries:
		d.sleepUntilRetry()
	default:
		d.answerFailure(d.fault)
	}
}

func (h *handler) succeed(d *delivery) {
	g := h.group
	c := d.copy
	repeat := c.succeeded
	if !repeat {
		c.succeeded = true
		g.tally.sawSuccess(d, g.run.now)
		h.checkOrder(c)
		if c.feed.topic.revisited && h.markDone(c.number) {
			g.tally.Revisits++
			repeat = true
		}
		if g.count(Succeed, NoCause) {
			g.traceCopy(Succeed, NoCause, c, d)
		}
	} else {
		cause := max(c.returned, firstCause)
		if !c.repeated {
			c.repeated = true
			g.tally.Repeated[cause]++
		}
		g.note(Succeed, cause, c, d)
	}
	if g.PublishTo >= 0 && (!repeat || !g.Handler.Idempotent) {
		m := message{source: c.source.sentOn(c.source.Subject), born: g.run.now, upstream: c.upstream + g.run.now - c.born, number: c.number, key: c.key, hops: c.hops + 1}
		if repeat {
			m.source = m.source.repeated()
		}
		g.run.topics[g.PublishTo].handlers.publish(&m, "")
	}
}

func (h *handler) checkOrder(c *msgCopy) {
	if c.key == noKey {
		return
	}
	for int(c.key) >= len(h.latest) {
		h.latest = append(h.latest, 0)
	}
	if c.number >= h.latest[c.key] {
		h.latest[c.key] = c.number
		return
	}
	h.group.tally.OutOfOrder++
	if c.tries > 1 || c.hops > 0 && c.feed.topic.revisited {
		h.group.tally.OvertakenInRetry++
	}
}

// markDone says whether the message had succeeded here before, as another copy.
func (h *handler) markDone(number int32) bool {
	word, bit := int(number/64), uint64(1)<<(number%64)
	for word >= len(h.done) {
		h.done = append(h.done, 0)
	}
	before := h.done[word]&bit != 0
	h.done[word] |= bit
	return before
}
