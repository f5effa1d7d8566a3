package play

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
	// censusEvery is how often an idle play asks the broker whether it is over.
	censusEvery = 200 * time.Millisecond
	// calmCensuses in a row must find nothing, as a message that is on the wire
	// shows in neither the broker's count nor the worker's.
	calmCensuses = 3
	// patience is how long a play may go on after its last cue.
	patience = 45 * time.Second
	// setUpLimit bounds the creation of groups and the first assignment.
	setUpLimit = 90 * time.Second
)

// Recording is what one play saw.
type Recording struct {
	Outcome *evidence.Outcome
	// Lag is the longest that anything took which the scenario takes to be
	// instant: a timer's wake-up, a publish, an acknowledgement, a census.
	Lag time.Duration
}

type play struct {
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

// Run plays a scenario to its end.
func Run(ctx context.Context, s *scenario.Scenario, b Broker) (*Recording, error) {
	if err := Playable(s); err != nil {
		return nil, err
	}
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	p := &play{
		scenario: s, broker: b, messages: workload(s), receipts: map[int]Receipt{},
		abort: abort, started: make(chan struct{}),
	}
	for i := range s.Groups {
		p.groups = append(p.groups, &Group{
			Group: &s.Groups[i], play: p, live: map[int]*Worker{}, copies: map[copyID]*record{},
			random: rand.New(rand.NewPCG(s.Seed, uint64(i)+1)), history: evidence.NewHistory(),
		})
	}
	defer p.stopWorkers()
	recording, err := p.perform(ctx)
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	return recording, err
}

func (p *play) perform(ctx context.Context) (*Recording, error) {
	cues := p.cues()
	watchdog := time.AfterFunc(setUpLimit, func() { p.abort(errors.New("the broker stopped answering")) })
	defer watchdog.Stop()
	cues, err := p.setUp(ctx, cues)
	if err != nil {
		return nil, err
	}
	end := Span(p.scenario.Until)
	if end == 0 {
		end = patience
		if len(cues) > 0 {
			end += cues[len(cues)-1].at
		}
	}
	watchdog.Reset(end + setUpLimit)
	for _, c := range cues {
		if c.at > end || !Pause(ctx, c.at-p.now()) {
			break
		}
		if err = c.act(ctx); err != nil {
			return nil, err
		}
		p.late(p.now() - c.at)
	}
	if err = p.awaitEnd(ctx, end); err != nil {
		return nil, err
	}
	p.stopWorkers()
	return p.tally(ctx)
}

// setUp does everything of time 0, starts the clock, and returns the later cues.
func (p *play) setUp(ctx context.Context, cues []cue) ([]cue, error) {
	for _, g := range p.groups {
		if g.JoinAt == 0 {
			if err := p.join(ctx, g); err != nil {
				return nil, err
			}
		}
	}
	for _, g := range p.groups {
		if err := g.awaitAssignment(ctx); err != nil {
			return nil, err
		}
	}
	began := time.Now()
	for ; len(cues) > 0 && cues[0].at == 0; cues = cues[1:] {
		if err := cues[0].act(ctx); err != nil {
			return nil, err
		}
	}
	p.mu.Lock()
	p.zero = time.Now()
	p.mu.Unlock()
	p.late(time.Since(began))
	close(p.started)
	return cues, nil
}

func (p *play) join(ctx context.Context, g *Group) (err error) {
	if g.subscription, err = p.broker.Subscribe(ctx, g); err == nil {
		err = g.scale(ctx, Or(g.Workers, 1))
	}
	if err != nil {
		return fmt.Errorf("creating %s: %w", g.Name, err)
	}
	return nil
}

// awaitEnd returns at the time end, or once nothing more can happen.
func (p *play) awaitEnd(ctx context.Context, end time.Duration) error {
	calm, seen, enough := 0, -1, calmCensuses
	for _, g := range p.groups {
		if g.OnFailure == "ignore" {
			// Not every broker's census shows a message that was left unanswered.
			enough = max(enough, calmCensuses+int(Span(g.AckTimeout)/censusEvery))
		}
	}
	for calm < enough && p.now() < end {
		if !Pause(ctx, min(censusEvery, end-p.now())) {
			return context.Cause(ctx)
		}
		if p.now() >= end {
			break
		}
		asked := time.Now()
		settled, err := p.settled(ctx)
		if err != nil {
			return err
		}
		p.late(time.Since(asked))
		p.mu.Lock()
		if calm++; !settled || p.notes != seen {
			calm, seen = 0, p.notes
		}
		p.mu.Unlock()
	}
	return nil
}

func (p *play) settled(ctx context.Context) (bool, error) {
	for _, g := range p.groups {
		if g.busy() {
			return false, nil
		}
	}
	for _, g := range p.groups {
		if len(g.live) == 0 {
			continue
		}
		if census, err := g.subscription.Census(ctx); err != nil || census.Outstanding > 0 {
			return false, err
		}
	}
	return true, nil
}

func (p *play) stopWorkers() {
	for _, g := range p.groups {
		for number := range g.live {
			g.crash(number)
		}
	}
}

// now is the scenario's time.
func (p *play) now() time.Duration {
	if p.zero.IsZero() {
		return 0
	}
	return time.Since(p.zero)
}

// note records something that happened to a message.
func (p *play) note(record func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	record()
	p.last = p.now()
	p.notes++
}

func (p *play) late(by time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.lag = max(p.lag, by)
}
