package harness

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/evidence"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
)

// tally joins what the workers saw with the broker's last backlog count.
func (t *test) tally(ctx context.Context) (*evidence.Outcome, error) {
	backlogs := make([]Backlog, len(t.groups))
	for i, g := range t.groups {
		if g.subscription == nil {
			continue
		}
		err := Await(ctx, backlogEvery, func() (_ bool, err error) {
			backlogs[i], err = g.subscription.Backlog(ctx)
			return backlogs[i].Connected == 0, err
		})
		if err != nil {
			return nil, fmt.Errorf("the last backlog count of %s: %w", g.Name, err)
		}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	r := &result.Result{
		Broker: t.scenario.Broker, Seed: t.scenario.Seed, ElapsedMS: milliseconds(t.last),
		Published: len(t.receipts), Drained: len(t.receipts) == len(t.messages), Findings: []result.Finding{},
	}
	for _, receipt := range t.receipts {
		switch receipt {
		case Refused:
			r.Refused++
		case Deduplicated:
			r.Deduplicated++
		case Accepted:
		}
	}
	outcome := &evidence.Outcome{Result: r, Harness: slices.Sorted(maps.Keys(t.decided)), SlowestRequestMS: int(t.slowest.Milliseconds())}
	reached, widest := map[int]bool{}, 0
	for i, g := range t.groups {
		figures, history, messages := g.tally(backlogs[i])
		r.Groups = append(r.Groups, figures)
		r.Drained = r.Drained && figures.Held == 0
		outcome.Histories = append(outcome.Histories, history)
		for message := range messages {
			reached[message] = true
		}
		// Copies that the broker only counted stand for messages that nobody saw.
		widest = max(widest, min(figures.Held, len(t.messages)))
	}
	r.Unrouted = r.Published - r.Refused - r.Deduplicated - max(len(reached), widest)
	return outcome, nil
}

// tally returns the group's figures, their detail, and the messages that are
// known to have reached it.
func (g *Group) tally(backlog Backlog) (result.Group, evidence.History, map[int]bool) {
	dead := slices.Concat(g.dead, backlog.Dead)
	if topic := g.DeadLetterTopic(); topic != "" {
		dead = g.test.arrivedAt(topic)
	}
	origin := func(number int) int { return g.test.messages[number-1].origin }
	history := g.history
	for _, number := range dead {
		history.DeadLetters = append(history.DeadLetters, origin(number))
	}
	slices.Sort(history.DeadLetters)
	switch {
	case g.readsDeadLetters():
		// What a full dead-letter queue refused was routed to it, and is no copy of it.
		backlog.Routed = nil
	case backlog.Unfiltered:
		backlog.Routed = append(backlog.Routed, g.offered...)
	}
	figures := result.Group{
		Name: g.Name, Copies: len(g.copies), DeadLettered: len(dead), Held: backlog.Outstanding + backlog.Parked,
		LostBy: map[string]int{}, HeldBy: map[string]int{}, Runs: len(history.Starts),
		Workers: slices.Clone(g.shares), OutOfOrder: g.outOfOrder(), LatencyMS: g.latency(),
	}
	reached := map[int]bool{}
	for id, r := range g.copies {
		reached[id.message] = true
		history.Deliveries[origin(id.message)] += r.deliveries
		figures.Deliveries += r.deliveries
		figures.Failures += r.failures
		figures.Duplicates += max(r.successes-1, 0)
		if r.successes > 0 && !slices.Contains(dead, id.message) {
			figures.Acked++
		}
	}
	for _, message := range slices.Concat(backlog.Routed, dead) {
		if !reached[message] && g.test.receipts[message] == Accepted {
			reached[message] = true
			figures.Copies++
		}
	}
	// A broker that keeps more than the workers saw had more copies. One that
	// keeps an acknowledged message shows here too, as a copy too many.
	accounted := figures.Acked + figures.DeadLettered + figures.Held
	figures.Copies = max(figures.Copies, accounted)
	figures.Lost = figures.Copies - accounted
	if !g.Handler.Idempotent {
		figures.RepeatedEffects = figures.Duplicates
	}
	for _, share := range g.shares {
		if share.Deliveries == 0 {
			figures.IdleWorkers++
		}
	}
	return figures, history, reached
}

func (g *Group) outOfOrder() int {
	type lane struct {
		key    string
		worker int
	}
	count, latest := 0, map[lane]int{}
	for _, id := range g.successes {
		m := g.test.messages[id.message-1]
		l := lane{m.Key, id.worker}
		if l.key != "" && latest[l] > m.origin {
			count++
		}
		latest[l] = max(latest[l], m.origin)
	}
	return count
}

func (g *Group) latency() result.Latency {
	if len(g.successes) == 0 {
		return result.Latency{}
	}
	var all []time.Duration
	var sum time.Duration
	for _, id := range g.successes {
		all = append(all, g.copies[id].latency)
		sum += g.copies[id].latency
	}
	slices.Sort(all)
	rank := func(share float64) float64 {
		return milliseconds(all[int(math.Ceil(share*float64(len(all))))-1])
	}
	return result.Latency{
		Mean: milliseconds(sum / time.Duration(len(all))), P50: rank(0.5), P95: rank(0.95), P99: rank(0.99), Max: rank(1),
	}
}

func milliseconds(d time.Duration) float64 { return float64(d.Milliseconds()) }
