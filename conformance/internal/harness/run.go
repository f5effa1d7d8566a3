package harness

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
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
	// operationLimit bounds a restart, a rewind or a redrive.
	operationLimit = 6 * time.Minute
)

// test is one attempt at a scenario.
type test struct {
	scenario *scenario.Scenario
	system   System
	// planned lists what the producers send.
	planned []*Message
	groups  []*Group
	ctx     context.Context
	abort   context.CancelCauseFunc
	// watchdog aborts the test if the broker stops answering.
	watchdog *time.Timer
	// started is closed once the messages of time 0 have landed. Handlers and
	// fetches wait for it, so that a burst is one instant as in the simulator.
	started chan struct{}
	clock   clock

	mu sync.Mutex
	// messages is planned, followed by what handlers have published.
	messages []*Message
	receipts map[int]Receipt
	decided  map[string]bool
	last     time.Duration
	notes    int
	slowest  time.Duration
}

// Run takes a scenario to its end.
func Run(ctx context.Context, s *scenario.Scenario, system System) (*evidence.Outcome, error) {
	if err := Supported(s); err != nil {
		return nil, err
	}
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	t := &test{
		scenario: s, system: system, planned: Workload(s), receipts: map[int]Receipt{}, decided: map[string]bool{},
		ctx: ctx, abort: abort, started: make(chan struct{}),
	}
	t.messages = slices.Clone(t.planned)
	for i := range s.Groups {
		t.groups = append(t.groups, &Group{
			Group: &s.Groups[i], test: t, live: map[int]*Worker{}, copies: map[copyID]*record{},
			random: rand.New(rand.NewPCG(s.Seed, uint64(i)+1)), history: evidence.NewHistory(),
		})
	}
	defer t.stopWorkers()
	outcome, err := t.perform(ctx)
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	return outcome, err
}

func (t *test) perform(ctx context.Context) (*evidence.Outcome, error) {
	steps := t.steps()
	t.watchdog = time.AfterFunc(setUpLimit, func() { t.abort(errors.New("the broker stopped answering")) })
	defer t.watchdog.Stop()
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
	for _, c := range steps {
		t.watchdog.Reset(end + setUpLimit)
		if c.at > end || !Pause(ctx, c.at-t.clock.now()) {
			break
		}
		if err = c.act(ctx); err != nil {
			return nil, err
		}
	}
	t.watchdog.Reset(end + setUpLimit)
	if err = t.awaitEnd(ctx, end); err != nil {
		return nil, err
	}
	t.stopWorkers()
	return t.tally(ctx)
}

// setUp does everything of time 0, starts the clock, and returns the later steps.
func (t *test) setUp(ctx context.Context, steps []step) ([]step, error) {
	// A dead-letter queue has to exist before a queue can name it.
	for _, deadLetters := range []bool{true, false} {
		for _, g := range t.groups {
			if g.JoinAt == 0 && g.readsDeadLetters() == deadLetters {
				if err := t.join(ctx, g); err != nil {
					return nil, err
				}
			}
		}
	}
	for _, g := range t.groups {
		if err := g.awaitAssignment(ctx); err != nil {
			return nil, err
		}
	}
	for ; len(steps) > 0 && steps[0].at == 0; steps = steps[1:] {
		if err := steps[0].act(ctx); err != nil {
			return nil, err
		}
	}
	t.clock.start()
	close(t.started)
	return steps, nil
}

func (t *test) join(ctx context.Context, g *Group) (err error) {
	if g.subscription, err = t.system.Topics[g.Source()].Subscribe(ctx, g); err == nil {
		t.note(func() { g.offered = nil })
		err = g.scale(ctx, Or(g.Workers, 1))
	}
	if err != nil {
		return fmt.Errorf("creating %s: %w", g.Name, err)
	}
	return nil
}

// awaitEnd returns at the time end or, unless the scenario has until, once nothing more can happen.
func (t *test) awaitEnd(ctx context.Context, end time.Duration) error {
	calm, seen, enough := 0, -1, emptyCounts
	for _, g := range t.groups {
		if g.OnFailure == "ignore" {
			// Not every broker's backlog count shows a message that was left unanswered.
			enough = max(enough, emptyCounts+int(Span(g.AckTimeout)/backlogEvery))
		}
	}
	for (calm < enough || t.scenario.Until != nil) && t.clock.now() < end {
		if !Pause(ctx, min(backlogEvery, end-t.clock.now())) {
			return context.Cause(ctx)
		}
		if t.clock.now() >= end {
			break
		}
		settled, err := t.settled(ctx)
		if err != nil {
			return err
		}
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

// note records something that happened to a message.
func (t *test) note(record func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	record()
	t.last = t.clock.now()
	t.notes++
}

// timed makes a request that the simulator takes to be instant, and notes how long it took.
func (t *test) timed(request func() error) error {
	began := time.Now()
	err := request()
	t.mu.Lock()
	defer t.mu.Unlock()
	t.slowest = max(t.slowest, time.Since(began))
	return err
}
