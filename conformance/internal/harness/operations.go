package harness

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// The operations in this file are instant in a scenario and slow on a real
// broker, so the scenario's clock stands still while they run.

// restart kills the broker and starts it again. The workers' connections die
// with it, so a scenario must leave the workers idle at that moment.
func (t *test) restart(ctx context.Context) error {
	return t.withoutWorkers(ctx, t.groups, func() error {
		if err := t.system.Restart(ctx); err != nil {
			return fmt.Errorf("restarting the broker: %w", err)
		}
		for name, b := range t.system.Topics {
			if r, ok := b.(Reconnector); ok {
				if err := r.Reconnect(ctx); err != nil {
					return fmt.Errorf("reconnecting to the topic %s: %w", name, err)
				}
			}
		}
		return nil
	})
}

// rewind moves a group's position while its workers are stopped, as most brokers require.
func (g *Group) rewind(ctx context.Context, e scenario.Event) error {
	r, ok := g.subscription.(Rewinder)
	if !ok {
		return fmt.Errorf("the driver cannot rewind %s; leave the event out", g.Name)
	}
	t, first := g.test, e.To
	if e.ToTime != nil {
		first = 1 + len(slices.DeleteFunc(slices.Clone(t.planned), func(m *Message) bool { return m.At >= time.Duration(*e.ToTime) }))
	}
	return t.withoutWorkers(ctx, []*Group{g}, func() error { return r.Rewind(ctx, first) })
}

// redrive sends a group's dead letters back to it. Its workers are stopped
// meanwhile, so that a message which fails again is not moved twice.
func (g *Group) redrive(ctx context.Context) error {
	r, ok := g.subscription.(Redriver)
	if !ok {
		return fmt.Errorf("the driver cannot redrive %s; leave the event out", g.Name)
	}
	return g.test.withoutWorkers(ctx, []*Group{g}, func() error { return r.Redrive(ctx) })
}

// withoutWorkers stops the clock and the groups' workers, calls operate, and starts both again.
func (t *test) withoutWorkers(ctx context.Context, groups []*Group, operate func() error) error {
	t.watchdog.Reset(operationLimit)
	t.clock.stop()
	workers := make([]int, len(groups))
	for i, g := range groups {
		if g.busy() {
			return fmt.Errorf("%s is in the middle of a message; move the event to a time when it is idle", g.Name)
		}
		workers[i] = len(g.live)
		err := g.scale(ctx, 0)
		if e, ok := g.subscription.(Evictor); ok && err == nil {
			err = e.Evict(ctx)
		}
		if err != nil {
			return err
		}
	}
	if err := operate(); err != nil {
		return err
	}
	for i, g := range groups {
		if err := g.scale(ctx, workers[i]); err != nil {
			return err
		}
	}
	for _, g := range groups {
		if err := g.awaitAssignment(ctx); err != nil {
			return err
		}
	}
	t.clock.start()
	return nil
}
