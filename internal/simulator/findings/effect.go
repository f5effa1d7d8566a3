package findings

import (
	"slices"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/broker"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
)

// This file words what a fix achieved and what it costs, from the runs before and after it.

// A measure is a metric of which less is better, with its name in prose.
type measure struct{ metric, label string }

const lostMetric, workerHours = "lost", "worker_hours"

// measures is in order of weight, as only the first few that moved are reported.
var measures = []measure{
	{"confirmed_lost", "confirmed messages lost"}, {lostMetric, "lost messages"}, {"stored_twice", "messages stored twice"},
	{"duplicates", "duplicates"}, {"repeated_effects", "repeated effects"}, {"dead_lettered", "dead letters"},
	{"held", "messages left unhandled"}, {"refused", "refused publishes"}, {"failed", "failed sends"}, {"unrouted", "unrouted messages"},
	{"out_of_order", "messages out of order"}, {"evictions", "evictions"}, {"unavailable_ms", "longest stop of writes"},
	{"latency_ms.p99", "p99 latency"}, {"latency_ms.max", "longest latency"}, {"latency_ms.mean", "mean latency"},
	{workerHours, "worker hours"}, {"timeouts", "timeouts"}, {"failures", "failed runs"},
	{"rebalances", "rebalances"},
}

// total returns a metric of the run, or of one group, or of all groups if group is "".
// Over several groups it adds counts up, and takes the worst of times.
func total(r *result.Result, group, metric string) (sum float64) {
	if v, ok := result.Find(r.Readings(), metric); ok {
		return v
	}
	for i := range r.Groups {
		if g := &r.Groups[i]; group == "" || g.Name == group {
			if v, _ := result.Find(g.Readings(), metric); result.IsTime(metric) {
				sum = max(sum, v)
			} else {
				sum += v
			}
		}
	}
	return sum
}

// describe fills in what a verified fix achieved, and its price.
func describe(f *result.Finding, c result.Candidate, before, after *Trial) {
	achieved, _ := moved(before.Result, after.Result, f.Group)
	_, price := moved(before.Result, after.Result, "")
	change := func(metric string) (was, is int) {
		return int(total(before.Result, f.Group, metric)), int(total(after.Result, f.Group, metric))
	}
	if was, is := change("idle_workers"); f.ID == idleWorkers.ID && is < was {
		achieved = slices.Insert(achieved, 0, "idle workers "+number(was)+" to "+number(is))
	}
	if was, is := change("acked"); is > was && achieved == nil {
		achieved = []string{"messages handled " + number(was) + " to " + number(is)}
	}
	if achieved == nil {
		achieved = []string{"this finding is gone"}
	}
	for _, step := range c {
		if step.Price != "" {
			price = append(price, step.Price)
		}
	}
	for i, g := range after.Plan.Groups {
		if f.Group == "" || f.Group == g.Name {
			price = append(price, risks(before.Plan.Groups[i], g)...)
		}
	}
	f.Fix.Achieved, f.Fix.Price = strings.Join(achieved, ", "), strings.Join(slices.Compact(price), "; ")
	f.Text += " Verified by a rerun: " + f.Fix.Achieved + "."
	if f.Fix.Price == "" {
		f.Text += " Nothing else got worse."
	} else {
		f.Text += " The price: " + f.Fix.Price + "."
	}
}

// moved words the measures that fell, and those that rose.
func moved(before, after *result.Result, group string) (better, worse []string) {
	const most = 3
	var last [2]float64
	latencyMoved := false
	for _, m := range measures {
		was, is := total(before, group, m.metric), total(after, group, m.metric)
		show := func(v float64) string { return number(int(v)) }
		switch {
		case m.metric == "repeated_effects" && last == [2]float64{was, is}:
			continue // the duplicates have said it
		case m.metric == workerHours:
			// With as many workers as before, the hours only say how long the run took.
			if show = words.Round; !differ(was, is) || !hoursAreComparable(before, after) {
				continue
			}
		case result.IsTime(m.metric):
			isLatency := strings.HasPrefix(m.metric, "latency")
			if !differ(was, is) || isLatency && (latencyMoved || !hasSuccess(before, group) || !hasSuccess(after, group)) {
				continue
			}
			latencyMoved = isLatency // one measure of it is enough
			show = func(ms float64) string { return span(engine.Time(ms * float64(time.Millisecond))) }
		}
		last = [2]float64{was, is}
		if text := m.label + " " + show(was) + " to " + show(is); is < was && len(better) < most {
			better = append(better, text)
		} else if is > was && len(worse) < most {
			worse = append(worse, text)
		}
	}
	return better, worse
}

func hoursAreComparable(before, after *result.Result) bool {
	return total(before, "", "peak_workers") != total(after, "", "peak_workers") || !differ(before.ElapsedMS, after.ElapsedMS)
}

// differ is true of two times that are more than a tenth apart.
func differ(a, b float64) bool { return max(a, b) > 1.1*min(a, b) }

func hasSuccess(r *result.Result, group string) bool {
	return slices.ContainsFunc(r.Groups, func(g result.Group) bool { return (group == "" || g.Name == group) && g.HasSuccess() })
}

// risks words what a group's new settings cost in production, whether or not this run shows it.
func risks(was, is *broker.Group) (list []string) {
	add := func(holds bool, text string) {
		if holds {
			list = append(list, text)
		}
	}
	if lease := leaseOf(is); lease != engine.Never && lease > leaseOf(was) {
		add(is.Lease.EndsWithConnection, "a hung worker's message now waits "+span(lease))
		add(!is.Lease.EndsWithConnection, "a crashed worker's message now waits "+span(lease))
	} else {
		add(lease < leaseOf(was), "a handler slower than "+span(lease)+" is repeated")
	}
	if was.Function != nil && is.Function != nil {
		add(is.Function.Timeout > was.Function.Timeout, "a hung invocation is now billed for "+span(is.Function.Timeout))
		add(is.Function.Partial && !was.Function.Partial, "the function must list its failures in its response")
	}
	add(is.Lease.RenewRunning && !was.Lease.RenewRunning, "a hung handler keeps its message for as long as it renews")
	add(is.Workers != was.Workers, plural(is.Workers, "worker")+" in place of "+words.Count(was.Workers))
	add(is.Topic.Partitions > was.Topic.Partitions, "adding partitions moves keys, which breaks their order once")
	add(is.Prefetch < was.Prefetch, "workers make more round trips to the broker")
	add(is.Prefetch > was.Prefetch, "each worker holds more messages in memory")
	add(is.Failure.DeadLetter && !was.Failure.DeadLetter, "someone must watch the dead letters")
	add(is.Failure.MaxTries < was.Failure.MaxTries, "an outage that outlasts "+plural(is.Failure.MaxTries, "try")+" gives up on healthy messages")
	add(is.Failure.Backoff.Delay > was.Failure.Backoff.Delay, "a failed message waits longer for its next try")
	add(was.Lease.AutoAck && !is.Lease.AutoAck, "a crash now repeats work in place of losing it")
	add(is.Handler.Idempotent && !was.Handler.Idempotent, "the handler must record what it has done")
	add(is.FromEarliest && !was.FromEarliest, "a new group works through all that is stored")
	add(is.Ephemeral && !was.Ephemeral, "it misses what is published while it has no worker")
	add(was.Ephemeral && !is.Ephemeral, "its backlog grows while it has no worker")
	add(keepsMore(was, is), "the broker stores more")
	return list
}

// leaseOf is how long the broker first waits for a worker.
func leaseOf(g *broker.Group) engine.Time {
	if owned, ok := g.Sharing.(engine.Owned); ok && owned.Membership != nil {
		return owned.Membership.PollInterval
	}
	if len(g.Lease.Timeouts) == 0 {
		return engine.Never
	}
	return g.Lease.Timeouts[0]
}

func keepsMore(was, is *broker.Group) bool {
	a, b := was.Topic.Log, is.Topic.Log
	return is.Store.Retention > was.Store.Retention || is.Store.MaxLength > was.Store.MaxLength || is.Store.TTL > was.Store.TTL ||
		a != nil && b != nil && (b.Retention > a.Retention || b.MaxLength > a.MaxLength || b.Afterwards > a.Afterwards || b.Keep == engine.KeepAll && a.Keep != engine.KeepAll)
}
