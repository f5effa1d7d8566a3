package harness

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// step is something that the scenario does at a set time.
type step struct {
	at  time.Duration
	act func(context.Context) error
}

func (t *test) steps() []step {
	var steps []step
	for _, g := range t.groups {
		if g.JoinAt > 0 {
			steps = append(steps, step{time.Duration(g.JoinAt), func(ctx context.Context) error {
				if err := t.join(ctx, g); err != nil {
					return err
				}
				return g.awaitAssignment(ctx)
			}})
		}
	}
	for _, m := range t.planned {
		steps = append(steps, step{m.At, func(ctx context.Context) error { return t.publish(ctx, m) }})
	}
	for _, e := range t.scenario.Events {
		if e.Kind == scenario.Restart {
			steps = append(steps, step{time.Duration(e.At), t.restart})
			continue
		}
		g := t.groups[slices.IndexFunc(t.groups, func(g *Group) bool { return g.Name == e.Group })]
		begin, end := g.event(e)
		steps = append(steps, step{time.Duration(e.At), begin})
		if span := Span(e.For); span > 0 {
			steps = append(steps, step{time.Duration(e.At) + span, end})
		}
	}
	slices.SortStableFunc(steps, func(a, b step) int { return cmp.Compare(a.at, b.at) })
	return steps
}

func (t *test) publish(ctx context.Context, m *Message) error {
	var receipt Receipt
	err := t.timed(func() (err error) {
		receipt, err = t.system.Topics[m.Topic].Publish(ctx, m)
		return err
	})
	if err != nil {
		return fmt.Errorf("publishing message %d: %w", m.Number, err)
	}
	t.note(func() {
		t.receipts[m.Number] = receipt
		for _, g := range t.groups {
			if g.Source() == m.Topic {
				g.offered = append(g.offered, m.Number)
			}
		}
	})
	return nil
}

// event returns what begins an event and what ends it.
func (g *Group) event(e scenario.Event) (begin, end func(context.Context) error) {
	switch e.Kind {
	case scenario.Rewind:
		return func(ctx context.Context) error { return g.rewind(ctx, e) }, nil
	case scenario.Redrive:
		return g.redrive, nil
	case scenario.Outage:
		shift := func(by int) func(context.Context) error {
			return func(context.Context) error {
				g.test.mu.Lock()
				defer g.test.mu.Unlock()
				g.outage += by
				return nil
			}
		}
		return shift(1), shift(-1)
	}
	before := 0
	begin = func(ctx context.Context) error {
		if g.subscription == nil {
			return fmt.Errorf("%s of %s comes before its join_at; move the event later", e.Kind, g.Name)
		}
		before = len(g.live)
		if e.Worker > 0 {
			g.crash(e.Worker)
			return nil
		}
		// To is 0 for the crash of a whole group.
		return g.scale(ctx, e.To)
	}
	end = func(ctx context.Context) error {
		if e.Worker > 0 {
			return g.connect(ctx, e.Worker)
		}
		return g.scale(ctx, before)
	}
	return begin, end
}
