package clients

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/timeline"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// steps lists the sends and the events of the scenario.
func (r *run) steps(ctx context.Context) ([]timeline.Step, error) {
	var steps []timeline.Step
	bursts := map[time.Duration][]*harness.Message{}
	for _, m := range harness.Workload(r.scenario) {
		bursts[m.At] = append(bursts[m.At], m)
	}
	for at, burst := range bursts {
		// The clock starts once the messages of time 0 have landed.
		steps = append(steps, timeline.Step{At: at, StopsClock: at == 0, Do: func() error {
			r.published += len(burst)
			if r.pool.library.sends {
				return r.pool.send(burst)
			}
			return r.queue.(publisher).publish(ctx, burst)
		}})
	}
	for _, e := range r.scenario.Events {
		begin, end, err := r.event(ctx, e)
		if err != nil {
			return nil, err
		}
		steps = append(steps, timeline.Step{At: time.Duration(e.At), Do: begin, StopsClock: e.Kind == scenario.Scale})
		if e.For != nil && end != nil {
			steps = append(steps, timeline.Step{At: time.Duration(e.At + *e.For), Do: end})
		}
	}
	if r.scenario.Until != nil {
		until := time.Duration(*r.scenario.Until)
		steps = slices.DeleteFunc(steps, func(s timeline.Step) bool { return s.At > until })
		steps = append(steps, timeline.Step{At: until, Do: func() error { return nil }})
	}
	return steps, nil
}

func (r *run) event(ctx context.Context, e scenario.Event) (begin, end func() error, err error) {
	onWorkers := func(do func(number int) error) func() error {
		return func() error {
			for number := 1; number <= r.pool.size(); number++ {
				if e.Worker != 0 && e.Worker != number {
					continue
				}
				if err := do(number); err != nil {
					return err
				}
			}
			return nil
		}
	}
	switch e.Kind {
	case scenario.Crash:
		return onWorkers(r.pool.kill), onWorkers(r.pool.start), nil
	case scenario.Stall:
		pause := func(on bool) func(int) error { return func(number int) error { return r.pool.pause(number, on) } }
		return onWorkers(pause(true)), onWorkers(pause(false)), nil
	case scenario.Outage:
		set := func(on bool) func() error { return func() error { r.handler.outage.Store(on); return nil } }
		return set(true), set(false), nil
	case scenario.Scale:
		return func() error { return r.scale(ctx, e.To) }, nil, nil
	case scenario.Deploy:
		return func() error { r.deploys.Go(func() error { return r.deploy(ctx) }); return nil }, nil, nil
	default:
		return nil, nil, fmt.Errorf("the event %s cannot be run with a real client; leave it out", e.Kind)
	}
}

// scale adds workers as if they started at once.
func (r *run) scale(ctx context.Context, to int) error {
	r.pool.clockStopped.Store(true)
	defer r.pool.clockStopped.Store(false)
	if err := r.pool.scale(to); err != nil {
		return err
	}
	return r.settle(ctx)
}

// deploy replaces the workers one by one, as max_unavailable: 1 and max_surge: 0
// do. The group settles after each stop and each start, so that two rebalances
// never merge by chance.
func (r *run) deploy(ctx context.Context) error {
	g := &r.scenario.Groups[0]
	for number := 1; number <= r.pool.size(); number++ {
		if err := r.pool.stop(number); err != nil {
			return err
		}
		harness.Pause(ctx, r.pool.startup)
		// A static member stays in the group while it is away.
		if !harness.Or(g.StaticMembership, false) {
			if err := r.settle(ctx); err != nil {
				return err
			}
		}
		if err := r.pool.start(number); err != nil {
			return err
		}
		if err := r.settle(ctx); err != nil {
			return err
		}
	}
	return nil
}
