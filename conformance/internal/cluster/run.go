package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/servers"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/timeline"
	"github.com/brokerlab-dev/brokerlab/internal/model/evidence"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// Run starts a cluster, runs on it scenarios that have one [Setup], and stops it.
// It returns their outcomes in the same order.
func Run(ctx context.Context, scenarios []*scenario.Scenario) (_ []*evidence.Outcome, err error) {
	setup, err := SetupOf(scenarios[0])
	if err != nil {
		return nil, err
	}
	c, err := servers.StartCluster(ctx, setup.ClusterSpec)
	if err != nil {
		return nil, err
	}
	ctx, closeClients := context.WithCancel(ctx)
	defer func() {
		closeClients()
		err = errors.Join(err, c.Stop())
	}()

	senders := sync.OnceValues(func() (string, error) { return startSenders(ctx) })
	apps := make([]*application, len(scenarios))
	for i, s := range scenarios {
		apps[i] = newApplication(ctx, site{c, s, fmt.Sprint("scenario-", i+1), senders})
	}
	if err := each(apps, func(a *application) error { return a.connect(ctx) }); err != nil {
		return nil, err
	}
	steps := faults(ctx, c, scenarios[0].Events)
	for _, a := range apps {
		steps = append(steps, a.steps...)
	}
	if err := timeline.Follow(ctx, steps); err != nil {
		return nil, err
	}

	// A scenario that stops at `until` may leave its log out of reach, so that is
	// read last, when the nodes can be brought back without disturbing the others.
	draining := slices.DeleteFunc(slices.Clone(apps), (*application).stopsEarly)
	stopped := slices.DeleteFunc(slices.Clone(apps), func(a *application) bool { return !a.stopsEarly() })
	err = each(draining, func(a *application) error {
		if err := a.drain(ctx); err != nil {
			return err
		}
		return a.readLog(ctx)
	})
	if err == nil && len(stopped) > 0 {
		if err = c.Heal(ctx); err == nil {
			err = each(stopped, func(a *application) error { return a.readLog(ctx) })
		}
	}
	if err != nil {
		return nil, err
	}
	outcomes := make([]*evidence.Outcome, len(apps))
	for i, a := range apps {
		outcomes[i] = a.outcome()
	}
	return outcomes, nil
}

func each(apps []*application, do func(*application) error) error {
	var all errgroup.Group
	for _, a := range apps {
		all.Go(func() error {
			if err := do(a); err != nil {
				return fmt.Errorf("%s: %w", a.scenario.Title, err)
			}
			return nil
		})
	}
	return all.Wait()
}

// faults lists the steps that begin and end the events on nodes.
func faults(ctx context.Context, c *servers.Cluster, events []scenario.Event) []timeline.Step {
	var steps []timeline.Step
	restarts := map[time.Duration][]int{}
	for _, e := range events {
		start := time.Duration(e.At)
		end := start + harness.Span(e.For)
		for _, node := range e.Nodes {
			set := func(on bool) error { return c.Pause(node, on) }
			switch e.Kind {
			case scenario.KillNode:
				steps = append(steps, timeline.Step{At: start, Do: func() error { c.Kill(node); return nil }})
				if end > start {
					restarts[end] = append(restarts[end], node)
				}
				continue
			case scenario.IsolateNode:
				set = func(on bool) error { return c.Isolate(ctx, node, on) }
			default:
			}
			steps = append(steps, timeline.Step{At: start, Do: func() error { return set(true) }})
			if end > start {
				steps = append(steps, timeline.Step{At: end, Do: func() error { return set(false) }})
			}
		}
	}
	for at, nodes := range restarts {
		steps = append(steps, timeline.Step{At: at, Do: func() error { return c.Restart(ctx, nodes...) }, StopsClock: true})
	}
	return steps
}
