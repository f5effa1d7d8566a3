package clients

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/drivers"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/servers"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/timeline"
	"github.com/brokerlab-dev/brokerlab/internal/model/evidence"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// queue is the broker's side of a run: a topic with its group, a queue or a list.
type queue interface {
	// settled fails until the broker has shared the work among that many workers.
	settled(ctx context.Context, workers int) error
	// backlog counts the messages that the broker still has to see settled, and the dead letters.
	backlog(ctx context.Context) (held, dead int, err error)
	// remove deletes what the run created.
	remove(ctx context.Context) error
}

// A publisher is a queue that takes plain messages.
type publisher interface {
	publish(ctx context.Context, messages []*harness.Message) error
}

// run is one scenario, with one group, on a running broker.
type run struct {
	scenario *scenario.Scenario
	queue    queue
	pool     *pool
	handler  *handler
	// deploys holds the rolling restarts, which go on beside the timeline.
	deploys   errgroup.Group
	published int
}

// Run runs a scenario on a server and then removes what it created there.
func Run(ctx context.Context, server *servers.Server, s *scenario.Scenario) (outcome *evidence.Outcome, err error) {
	err = withWorkers(ctx, server, s, func(ctx context.Context, r *run) error {
		outcome, err = r.play(ctx)
		return err
	})
	return outcome, err
}

// Settings starts a scenario's workers, and returns the settings that the library
// says are in effect, under its own names.
func Settings(ctx context.Context, server *servers.Server, s *scenario.Scenario) (effective map[string]string, err error) {
	err = withWorkers(ctx, server, s, func(_ context.Context, r *run) error {
		effective = r.pool.reported()
		return nil
	})
	return effective, err
}

func withWorkers(ctx context.Context, server *servers.Server, s *scenario.Scenario, use func(context.Context, *run) error) (err error) {
	if len(s.Topics) != 1 || len(s.Groups) != 1 || libraries[s.Groups[0].Client].install == nil {
		return errors.New("a client's scenario has one topic and one group, which names its `client`")
	}
	g, name := &s.Groups[0], drivers.Prefix()
	r := &run{scenario: s, handler: newHandler(g.Handler)}
	switch s.Broker {
	case "kafka":
		r.queue, err = openKafkaGroup(ctx, server.Addr, name, s)
	case "rabbitmq", "rabbitmq-quorum":
		r.queue, err = openRabbitQueue(server.Addr, name, s)
	case "redis-list":
		r.queue = openRedisKeys(server.Addr, name)
	default:
		err = errors.New("clients are run on Kafka, RabbitMQ's queues and redis-list")
	}
	if err != nil {
		return fmt.Errorf("creating the queue: %w", err)
	}
	defer func() {
		// An interrupted run still has to clear up.
		closing, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Minute)
		defer cancel()
		err = errors.Join(err, r.queue.remove(closing))
	}()

	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	if r.pool, err = newPool(ctx, fail, g, r.handler, "BROKER="+server.Addr, "QUEUE="+name); err != nil {
		return err
	}
	defer r.pool.close()
	if err := r.scale(ctx, harness.Or(g.Workers, 1)); err != nil {
		return fmt.Errorf("starting the workers: %w", err)
	}
	return use(ctx, r)
}

// settle waits until the workers that are running have their share of the work.
func (r *run) settle(ctx context.Context) error {
	return timeline.Steadily(ctx, func(ctx context.Context) error {
		workers, err := r.pool.ready()
		if err != nil {
			return err
		}
		return r.queue.settled(ctx, workers)
	})
}

func (r *run) play(ctx context.Context) (*evidence.Outcome, error) {
	before, err := r.generation(ctx)
	if err != nil {
		return nil, err
	}
	steps, err := r.steps(ctx)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(timeline.Follow(ctx, steps), r.deploys.Wait()); err != nil {
		return nil, err
	}
	if r.scenario.Until == nil {
		if err := timeline.Steadily(ctx, r.idle); err != nil {
			return nil, fmt.Errorf("the run did not end: %w", err)
		}
	}
	after, err := r.generation(ctx)
	if err != nil {
		return nil, err
	}

	// RabbitMQ counts what a worker holds only once that worker has gone.
	r.pool.close()
	var held, dead int
	err = timeline.Steadily(ctx, func(ctx context.Context) (err error) {
		held, dead, err = r.queue.backlog(ctx)
		return err
	})
	g := r.handler.counts(r.published, held, dead)
	g.Name, g.Rebalances = r.scenario.Groups[0].Name, after-before
	return &evidence.Outcome{Result: &result.Result{
		Broker: r.scenario.Broker, Seed: r.scenario.Seed, Published: r.published, Drained: held == 0,
		Groups: []result.Group{g}, Findings: []result.Finding{},
	}}, err
}

func (r *run) idle(ctx context.Context) error {
	held, _, err := r.queue.backlog(ctx)
	if err == nil && (held > 0 || r.handler.busy()) {
		return fmt.Errorf("the workers are still busy, with %d messages unsettled", held)
	}
	return err
}

// generation numbers a Kafka group's rebalances. The broker reveals it only for
// the server-side protocol; with the classic one the members report it.
func (r *run) generation(ctx context.Context) (int, error) {
	if group, ok := r.queue.(*kafkaGroup); ok && group.serverSide {
		return group.epoch(ctx)
	}
	return int(r.pool.generation.Load()), nil
}

// Figures lists the paths of the result that a run of s measures. What a library
// has fetched but not yet run cannot be seen, so deliveries are not among them.
func Figures(s *scenario.Scenario) []string {
	counts := []string{"acked", "dead_lettered", "lost", "held"}
	// A scenario needs `until` when it loops without end, as fast as the machine can.
	if s.Until == nil {
		counts = append(counts, "runs", "failures", "duplicates")
	}
	if slices.ContainsFunc(s.Events, func(e scenario.Event) bool { return e.Kind == scenario.Deploy }) {
		counts = append(counts, "rebalances")
	}
	paths := []string{"published"}
	for _, count := range counts {
		paths = append(paths, s.Groups[0].Name+"."+count)
	}
	return paths
}
