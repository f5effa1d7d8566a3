package harness

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/evidence"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

const (
	// backlogEvery is how often an idle test asks the broker whether it is over.
	backlogEvery = 200 * time.Millisecond
	// emptyCounts in a row must find nothing, as a message that is on the wire
	// shows in neither the broker's count nor the worker's.
	emptyCounts = 3
	// patience is how long a test may go on after its last step.
	patience = 45 * time.Second
	// setUpLimit bounds the creation of groups and the first assignment.
	setUpLimit = 90 * time.Second
)

// Recording is what one test saw.
type Recording struct {
	Outcome *evidence.Outcome
	// Lag is the longest that anything took which the scenario takes to be
	// instant: a timer's wake-up, a publish, an acknowledgement, a backlog count.
	Lag time.Duration
}

type test struct {
	scenario *scenario.Scenario
	broker   Broker
	messages []*Message
	groups   []*Group
	receipts map[int]Receipt
	abort    context.CancelCauseFunc
	// started is closed once the messages of time 0 have landed. Handlers and
	// fetches wait for it, so that a burst is one instant as in the contract.
	started chan struct{}

	mu    sync.Mutex
	zero  time.Time
	last  time.Duration
	notes int
	lag   time.Duration
}

// Run takes a scenario to its end.
func Run(ctx context.Context, s *scenario.Scenario, b Broker) (*Recording, error) {
	if err := Supported(s); err != nil {
		return nil, err
	}
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	t := &test{
		scenario: s, broker: b, messages: workload(s), receipts: map[int]Receipt{},
		abort: abort, started: make(chan struct{}),
	}
	for i := range s.Groups {
		t.groups = append(t.groups, &Group{
			Group: &s.Groups[i], test: t, live: map[int]*Worker{}, copies: map[copyID]*record{},
			random: rand.New(rand.NewPCG(s.Seed, uint64(i)+1)), history: evidence.NewHistory(),
		})
	}
	defer t.stopWorkers()
	recording, err := t.perform(ctx)
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	return recording, err
}

func (t *test) perform(ctx context.Context) (*Recording, error) {
	steps := t.steps()
	watchdog := time.AfterFunc(setUpLimit, func() { t.abort(errors.New("the broker stopped answering")) })
	defer watchdog.Stop()
	steps, err := t.setUp(ctx, steps)
	if err != nil {
		return nil, err
	}
	end := Span(t.scenario.Until)
	if end == 0 {
		end = patience
		if len(steps) > 0 {
			end += steps[len(steps)-1].at
		}
	}
	watchdog.Reset(end + setUpLimit)
	for _, c := range steps {
		if c.at > end || !Pause(ctx, c.at-t.now()) {
			break
		}
		if err = c.act(ctx); err != nil {
			return nil, err
		}
		t.late(t.now() - c.at)
	}
	if err = t.awaitEnd(ctx, end); err != nil {
		return nil, err
	}
	t.stopWorkers()
	return t.tally(ctx)
}

// setUp does everything of time 0, starts the clock, and returns the later steps.
func (t *test) setUp(ctx context.Context, steps []step) ([]step, error) {
	for _, g := range t.groups {
		if g.JoinAt == 0 {
			if err := t.join(ctx, g); err != nil {
				return nil, err
			}
		}
	}
	for _, g := range t.groups {
		if err := g.awaitAssignment(ctx); err != nil {
			return nil, err
		}
	}
	began := time.Now()
	for ; len(steps) > 0 && steps[0].at == 0; steps = steps[1:] {
		if err := steps[0].act(ctx); err != nil {
			return nil, err
		}
	}
	t.mu.Lock()
	t.zero = time.Now()
	t.mu.Unlock()
	t.late(time.Since(began))
	close(t.started)
	return steps, nil
}

func (t *test) join(ctx context.Context, g *Group) (err error) {
	if g.subscription, err = t.broker.Subscribe(ctx, g); err == nil {
		err = g.scale(ctx, Or(g.Workers, 1))
	}
	if err != nil {
		return fmt.Errorf("creating %s: %w", g.Name, err)
	}
	return nil
}

// awaitEnd returns at the time end, or once nothing more can happen.
func (t *test) awaitEnd(ctx context.Context, end time.Duration) error {
	calm, seen, enough := 0, -1, emptyCounts
	for _, g := range t.groups {
		if g.OnFailure == "ignore" {
			// Not every broker's backlog count shows a message that was left unanswered.
			enough = max(enough, emptyCounts+int(Span(g.AckTimeout)/backlogEvery))
		}
	}
	for calm < enough && t.now() < end {
		if !Pause(ctx, min(backlogEvery, end-t.now())) {
			return context.Cause(ctx)
		}
		if t.now() >= end {
			break
		}
		asked := time.Now()
		settled, err := t.settled(ctx)
		if err != nil {
			return err
		}
		t.late(time.Since(asked))
		t.mu.Lock()
		if calm++; !settled || t.notes != seen {
			calm, seen = 0, t.notes
		}
		t.mu.Unlock()
	}
	return nil
}

func (t *test) settled(ctx context.Context) (bool, error) {
	for _, g := range t.groups {
		if g.busy() {
			return false, nil
		}
	}
	for _, g := range t.groups {
		if len(g.live) == 0 {
			continue
		}
		if backlog, err := g.subscription.Backlog(ctx); err != nil || backlog.Outstanding > 0 {
			return false, err
		}
	}
	return true, nil
}

func (t *test) stopWorkers() {
	for _, g := range t.groups {
		for number := range g.live {
			g.crash(number)
		}
	}
}

// now is the scenario's time.
func (t *test) now() time.Duration {
	if t.zero.IsZero() {
		return 0
	}
	return time.Since(t.zero)
}

// note records something that happened to a message.
func (t *test) note(record func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	record()
	t.last = t.now()
	t.notes++
}

func (t *test) late(by time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.lag = max(t.lag, by)
}
