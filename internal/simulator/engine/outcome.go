package engine

import (
	"math"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
)

// Outcome is a finished run: the result without its findings, and what they are drawn from.
type Outcome struct {
	Result  result.Result
	Stop    Stop
	EndedAt Time
	// Span is the time that worker hours and costs cover: to until if the scenario
	// sets it, and otherwise to the last thing that happened to a message or a worker.
	Span   Time
	Events int64
	// MemoryLimit is the limit that was in force.
	MemoryLimit int64
	// StoodStill says that most events fell on the last instant.
	StoodStill bool
	// Unsent counts the messages that producers had yet to send.
	Unsent int
	// Keys counts the distinct keys that were sent.
	Keys    int
	Totals  *Totals
	Tallies []*Tally
	// Online has the number of workers that each group had connected at the end.
	Online []int
}

func (r *run) outcome(stop Stop) *Outcome {
	o := &Outcome{Stop: stop, EndedAt: r.now, Events: r.events, MemoryLimit: r.MemoryLimit(), StoodStill: r.eventsBeforeNow < r.events/2, Keys: len(r.keys), Totals: &r.totals}
	for _, p := range r.producers {
		o.Unsent += p.arrivals.unsent(p.sent)
	}
	o.Span = r.span(stop)
	counts := &r.totals.Events
	o.Result = result.Result{
		Seed: r.plan.Seed, ElapsedMS: milliseconds(r.lastActivity),
		Drained:   o.Unsent == 0 && r.outstanding+r.unstored+r.totals.Unanswered == 0 && !stop.IsLimit(),
		Published: counts.Of(Publish), Refused: counts.Of(Refuse), Deduplicated: counts.Of(Deduplicate),
		Unrouted: counts.Of(Unrouted) + r.totals.UnclaimedLost,
		Groups:   make([]result.Group, len(r.groups)),
	}
	if end := r.now; r.cluster != nil {
		if stop == Settled && r.plan.Until != Never {
			end = r.plan.Until
		}
		r.cluster.close(end)
	}
	r.totals.fill(&o.Result)
	for _, t := range r.topics {
		if len(t.unclaimed) > 0 {
			o.Result.Unrouted += len(t.unclaimed)
			r.totals.UnroutedTopic = t.Name
		}
	}
	for i, g := range r.groups {
		o.Result.Groups[i] = g.result(o.Span)
		o.Tallies = append(o.Tallies, &g.tally)
		o.Online = append(o.Online, g.pool.online)
	}
	return o
}

func (r *run) span(stop Stop) Time {
	if r.plan.Until != Never && (stop == Settled || stop == ReachedUntil) {
		return r.plan.Until
	}
	end := r.lastActivity
	for _, g := range r.groups {
		end = max(end, g.pool.usage.counted)
	}
	return end
}

func (g *group) result(span Time) result.Group {
	t := &g.tally
	res := result.Group{
		Name: g.Name, Copies: t.Copies,
		Acked: g.sub.inState[acked], DeadLettered: g.sub.inState[deadLettered], Lost: g.sub.inState[lost], Held: g.sub.backlog(),
		LostBy: map[string]int{}, HeldBy: map[string]int{},
		Deliveries: t.Events.Of(Deliver), Runs: t.Events.Of(Start),
		Duplicates: t.Events.Of(Succeed) - t.Events[Succeed][NoCause],
		Failures:   t.Events.Of(Fail), Timeouts: t.Events.Of(Timeout), OutOfOrder: t.OutOfOrder,
		Workers: []result.Worker{}, LatencyMS: t.latency.summary(),
		Evictions: t.Events.Of(Evict), Succeeded: t.Events.Of(Succeed) > 0,
		PeakBacklog: t.PeakBacklog, PeakWorkers: g.pool.usage.peak, Rebalances: t.Rebalances,
		WorkerHours: math.Round(g.pool.workerTimeUntil(span)/float64(time.Hour)*1e9) / 1e9, WorstMinuteP99MS: milliseconds(t.worstMinute.close()),
	}
	if res.EndToEndMS = res.LatencyMS; t.endToEnd != nil {
		res.EndToEndMS = t.endToEnd.summary()
	}
	if !g.Handler.Idempotent {
		res.RepeatedEffects = res.Duplicates + t.Revisits
	}
	for cause, n := range t.Events[Lose] {
		if n > 0 {
			res.LostBy[causeNames[cause]] = n
		}
	}
	for s := waiting; s <= parked; s++ {
		if n := g.sub.inState[s]; n > 0 {
			res.HeldBy[heldNames[s]] = n
		}
	}
	for _, f := range g.sub.feeds {
		if !g.Lease.AutoAck {
			t.Unhandled += f.packed
		}
		f.eachObject(func(c *msgCopy) {
			if c.followers != nil && g.Lease.AutoAck {
				t.Unhandled += c.followers.len
			}
			if c.runs == 0 {
				t.Unhandled++
			}
			if c.tries >= LoopTries && c.state != parked {
				t.Looping++
			}
		})
	}
	if g.Function == nil && g.pool.wanted > 0 {
		g.pool.worker(g.pool.wanted)
	}
	for _, w := range g.pool.workers {
		// A function's workers come and go with the load, so an unused one does not exist. Nor does a deploy's unused extra.
		if w.Deliveries == 0 && w.number > 1 && (g.Function != nil || g.pool.generation > 0 && (w.stopped || w.number > g.Workers)) {
			continue
		}
		res.Workers = append(res.Workers, w.Worker)
		if w.Deliveries == 0 {
			res.IdleWorkers++
		}
	}
	return res
}
