package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/timeline"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// application is the producers and groups of one scenario.
type application struct {
	site
	topic    topic
	messages []*harness.Message
	steps    []timeline.Step
	answers  answers
	groups   []*group
	// survivors is the log as it was read at the end.
	survivors []record

	// running is the life of the producers and readers.
	running context.Context
	cancel  context.CancelFunc
}

func newApplication(ctx context.Context, at site) *application {
	a := &application{site: at, messages: harness.Workload(at.scenario)}
	a.running, a.cancel = context.WithCancel(ctx)
	return a
}

func (a *application) stopsEarly() bool { return a.scenario.Until != nil }

// connect creates the topic and the clients, and lists what they will do.
func (a *application) connect(ctx context.Context) (err error) {
	if a.topic, err = drivers[a.scenario.Broker].open(ctx, a.site); err != nil {
		return fmt.Errorf("creating the topic: %w", err)
	}
	for i := range a.scenario.Groups {
		g := &group{Group: &a.scenario.Groups[i]}
		a.groups = append(a.groups, g)
		join := func() error { return g.join(a.running, a.topic) }
		if g.JoinAt > 0 {
			a.steps = append(a.steps, timeline.Step{At: time.Duration(g.JoinAt), Do: join})
		} else if err := join(); err != nil {
			return err
		}
	}
	for i := range a.scenario.Producers {
		if err := a.addProducer(i); err != nil {
			return fmt.Errorf("producer %d: %w", i+1, err)
		}
	}
	if a.stopsEarly() {
		until := time.Duration(*a.scenario.Until)
		a.steps = slices.DeleteFunc(a.steps, func(s timeline.Step) bool { return s.At > until })
		a.steps = append(a.steps, timeline.Step{At: until, Do: func() error { a.stop(); return nil }})
	}
	return nil
}

func (a *application) addProducer(index int) error {
	settings := &a.scenario.Producers[index]
	p, err := a.topic.producer(a.running, settings, &a.answers)
	if err != nil {
		return err
	}
	for _, e := range a.scenario.Events {
		if e.Kind != scenario.DropConfirms || e.Producer != index+1 {
			continue
		}
		s, ok := p.(*sender)
		if !ok {
			return errors.New("the Java producer's answers cannot be dropped; pause the followers instead")
		}
		drop := func(on bool) func() error { return func() error { s.dropping.Store(on); return nil } }
		a.steps = append(a.steps, timeline.Step{At: time.Duration(e.At), Do: drop(true)})
		if e.For != nil {
			a.steps = append(a.steps, timeline.Step{At: time.Duration(e.At + *e.For), Do: drop(false)})
		}
	}
	var own []*harness.Message
	for _, m := range a.messages {
		if m.Producer == settings {
			own = append(own, m)
			a.steps = append(a.steps, timeline.Step{At: m.At, Do: func() error {
				a.answers.set(m.Number, unanswered)
				return p.send(m)
			}})
		}
	}
	if settings.Transaction == nil {
		return nil
	}
	java, ok := p.(*javaProducer)
	if !ok {
		return errors.New("only Kafka's transactions can be run")
	}
	a.steps = append(a.steps, java.transactionEnds(settings.Transaction, own)...)
	return nil
}

// drain waits until every send has its answer and every reader has caught up.
func (a *application) drain(ctx context.Context) error {
	defer a.stop()
	return timeline.Steadily(ctx, a.pending)
}

// pending says what the run is still waiting for, if anything.
func (a *application) pending(ctx context.Context) error {
	if n := len(a.answers.with(unanswered)); n > 0 {
		return fmt.Errorf("%d sends have no answer", n)
	}
	for _, g := range a.groups {
		var err error
		if g.held, err = g.subscription.backlog(ctx); err != nil {
			return fmt.Errorf("the backlog of %s: %w", g.Name, err)
		}
		if g.held > 0 && g.reads() {
			return fmt.Errorf("%s has %d records to read", g.Name, g.held)
		}
	}
	return nil
}

// stop fixes the counts as they stand, and closes the clients.
func (a *application) stop() {
	a.answers.close()
	a.cancel()
}

func (a *application) readLog(ctx context.Context) error {
	err := timeline.Eventually(ctx, func(ctx context.Context) (err error) {
		a.survivors, err = a.topic.log(ctx)
		return err
	})
	if err != nil {
		return fmt.Errorf("reading the log: %w", err)
	}
	return nil
}

// group is a reader whose handler takes no time and never fails.
type group struct {
	*scenario.Group
	subscription subscription
	held         int

	mu        sync.Mutex
	delivered []record
}

func (g *group) reads() bool { return harness.Or(g.Workers, 1) > 0 }

func (g *group) join(ctx context.Context, t topic) (err error) {
	if g.subscription, err = t.subscribe(ctx, g.Group); err != nil {
		return fmt.Errorf("creating the group %s: %w", g.Name, err)
	}
	handle := func(r record) {
		g.mu.Lock()
		defer g.mu.Unlock()
		if ctx.Err() == nil {
			g.delivered = append(g.delivered, r)
		}
	}
	go func() {
		// Faults break connections, so an error only means that it has to connect again.
		for again := g.reads(); again; again = harness.Pause(ctx, timeline.PollEvery) {
			_ = g.subscription.read(ctx, handle)
		}
	}()
	return nil
}
