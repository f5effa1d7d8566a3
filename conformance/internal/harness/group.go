package harness

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/evidence"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// Group is a scenario's group while it is run.
type Group struct {
	*scenario.Group

	test         *test
	subscription Subscription
	live         map[int]*Worker

	// The test's lock guards the rest.
	random  *rand.Rand
	outage  int
	copies  map[copyID]*record
	shares  []result.Worker
	history evidence.History
	// successes lists the copies in the order of their first success.
	successes []copyID
	dead      []int
	// offered lists what the group's topic accepted since the group was created.
	offered []int
}

// copyID names a copy. Its worker is 0 unless the copy is private.
type copyID struct{ message, worker int }

type record struct {
	deliveries, failures, successes int
	latency                         time.Duration
}

// Auto reports whether the group acknowledges on receipt.
func (g *Group) Auto() bool { return g.Ack == "auto" }

// DeadLetters reports whether the group has a dead-letter queue.
func (g *Group) DeadLetters() bool { return g.DeadLetter != nil && g.DeadLetter.Enabled }

// Exhausted reports whether that many tries use up max_deliveries.
func (g *Group) Exhausted(tries int) bool {
	limit := Limit(g.MaxDeliveries)
	exhausted := limit > 0 && tries >= limit
	if exhausted {
		g.Decides(DeliveryLimit)
	}
	return exhausted
}

// Decides marks the test as one in which our own code carried out a behaviour.
func (g *Group) Decides(b Behaviour) {
	g.test.mu.Lock()
	defer g.test.mu.Unlock()
	g.test.decided[string(b)] = true
}

// RetryDelay is the scenario's wait after a message's nth try.
func (g *Group) RetryDelay(attempt int) time.Duration {
	if g.Retry == nil {
		return 0
	}
	delay := float64(Span(g.Retry.Delay)) * math.Pow(Or(g.Retry.Multiplier, 1), float64(max(attempt, 1)-1))
	if ceiling := Span(g.Retry.MaxDelay); ceiling > 0 {
		delay = min(delay, float64(ceiling))
	}
	return time.Duration(delay)
}

// connect starts a worker, unless it is running already.
func (g *Group) connect(ctx context.Context, number int) error {
	if g.live[number] != nil {
		return nil
	}
	g.test.mu.Lock()
	for len(g.shares) < number {
		g.shares = append(g.shares, result.Worker{})
	}
	g.test.mu.Unlock()
	w := newWorker(ctx, g, number)
	g.live[number] = w
	return g.subscription.Connect(w.ctx, w)
}

func (g *Group) awaitAssignment(ctx context.Context) error {
	a, ok := g.subscription.(Assigner)
	if !ok || len(g.live) == 0 {
		return nil
	}
	if err := Await(ctx, backlogEvery, func() (bool, error) { return a.Assigned(ctx, len(g.live)) }); err != nil {
		return fmt.Errorf("awaiting the assignment of %s: %w", g.Name, err)
	}
	return nil
}

func (g *Group) crash(number int) {
	if w := g.live[number]; w != nil {
		w.crash()
		delete(g.live, number)
	}
}

// scale starts or ends workers until there are n.
func (g *Group) scale(ctx context.Context, n int) error {
	for number := range g.live {
		if number > n {
			g.crash(number)
		}
	}
	for number := 1; number <= n; number++ {
		if err := g.connect(ctx, number); err != nil {
			return err
		}
	}
	return nil
}

// busy reports whether a worker has a message in hand.
func (g *Group) busy() bool {
	for _, w := range g.live {
		if w.Holding() > 0 {
			return true
		}
	}
	return false
}

// finish decides how a run ends, records it, and reports whether it succeeded.
func (g *Group) finish(id copyID) (ok bool) {
	g.test.note(func() {
		r, h, m := g.copies[id], &g.Handler, g.test.messages[id.message-1]
		g.history.LastRunMS = milliseconds(g.test.clock.now())
		if g.outage > 0 || slices.Contains(h.Poison, m.origin) ||
			r.failures < h.FailFirst[m.origin] || g.random.Float64() < float64(h.FailRate) {
			r.failures++
			return
		}
		ok = true
		r.successes++
		if r.successes == 1 {
			r.latency = g.test.clock.now() - m.At
			g.successes = append(g.successes, id)
		}
	})
	return ok
}
