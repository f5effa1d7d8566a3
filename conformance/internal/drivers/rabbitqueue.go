package drivers

import (
	"context"
	"errors"
	"time"

	amqp "github.com/rabbitmq/amqp091-go"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// rabbitQueues gives each group a classic or a quorum queue.
type rabbitQueues struct{ *exchange }

func openRabbitQueues(_ context.Context, t *topic) (harness.Broker, error) {
	e, err := declareExchange(t)
	return rabbitQueues{e}, err
}

func (t rabbitQueues) Subscribe(_ context.Context, g *harness.Group) (_ harness.Subscription, err error) {
	q := &rabbitQueue{exchange: t.exchange, name: t.name(g.Group), dead: &ledger{}}
	arguments := queueArguments(g, t.scenario.Broker == "rabbitmq-quorum")
	if name := g.DeadLetterTopic(); name != "" {
		arguments["x-dead-letter-exchange"] = t.topics[name].prefix
	} else if g.DeadLetters() {
		dead := q.name + "-dead"
		arguments["x-dead-letter-exchange"], arguments["x-dead-letter-routing-key"] = "", dead
		// Dead letters stay in their queue until they have been redriven.
		if err = t.declare(dead, amqp.Table{"x-queue-type": "classic"}, nil); err == nil && !has(t.scenario, scenario.Redrive) {
			err = t.listen(dead, q.dead)
		}
		if err != nil {
			return nil, err
		}
	}
	if q.routed, err = t.record(q.name+"-witness", g.Bindings); err != nil {
		return nil, err
	}
	return q, t.declare(q.name, arguments, g.Bindings)
}

func queueArguments(g *harness.Group, quorum bool) amqp.Table {
	arguments := amqp.Table{"x-queue-type": "classic"}
	set := func(name string, value int64) {
		if value > 0 {
			arguments[name] = value
		}
	}
	set("x-message-ttl", harness.Span(g.TTL).Milliseconds())
	set("x-consumer-timeout", harness.Span(g.AckTimeout).Milliseconds())
	set("x-max-length", int64(harness.Limit(g.MaxLength)))
	if g.Overflow != "" {
		arguments["x-overflow"] = g.Overflow
	}
	if !quorum {
		set("x-max-priority", int64(harness.Or(g.Priorities, 0)))
	} else {
		arguments["x-queue-type"] = "quorum"
		if limit, ok := g.Native["x-delivery-limit"].(float64); ok {
			arguments["x-delivery-limit"] = int64(limit)
		} else if g.MaxDeliveries != nil {
			// The limit counts returns, and -1 switches it off.
			arguments["x-delivery-limit"] = int64(harness.Limit(g.MaxDeliveries) - 1)
		}
	}
	if harness.Or(g.Ordered, false) {
		arguments["x-single-active-consumer"] = true
	}
	return arguments
}

type rabbitQueue struct {
	exchange     *exchange
	name         string
	routed, dead *ledger
}

func (q *rabbitQueue) Connect(ctx context.Context, w *harness.Worker) error {
	conn, err := amqp.DialConfig(q.exchange.server.Addr, amqp.Config{Dial: w.Dial})
	if err != nil {
		return err
	}
	deliveries, err := q.consume(conn, w.Group)
	if err != nil {
		return err
	}
	go func() {
		for ctx.Err() == nil {
			for d := range deliveries {
				w.Offer(rabbitDelivery(w.Group, d))
			}
			// The broker closed the channel, as it does on a consumer timeout.
			w.DropBuffer()
			var err error
			deliveries, err = q.consume(conn, w.Group)
			w.Check(err)
		}
	}()
	return nil
}

func (q *rabbitQueue) consume(conn *amqp.Connection, g *harness.Group) (<-chan amqp.Delivery, error) {
	channel, err := conn.Channel()
	if err != nil {
		return nil, err
	}
	if err = channel.Qos(harness.Limit(g.Prefetch), 0, false); err != nil {
		return nil, err
	}
	return channel.Consume(q.name, "", g.Auto(), false, false, false, nil)
}

func rabbitDelivery(g *harness.Group, d amqp.Delivery) harness.Delivery {
	delivery := harness.Delivery{Message: harness.Number(d.Body)}
	if g.Auto() {
		return delivery
	}
	// An answer that comes after the channel was closed is simply too late.
	answer := func(err error) error {
		if errors.Is(err, amqp.ErrClosed) {
			return nil
		}
		return err
	}
	delivery.Ack = func() error { return answer(d.Ack(false)) }
	delivery.Retry = func(time.Duration) error { return answer(d.Nack(false, true)) }
	delivery.Reject = func() error { return answer(d.Nack(false, false)) }
	return delivery
}

// Evict waits until the broker has seen the workers' connections close.
func (q *rabbitQueue) Evict(ctx context.Context) error {
	return harness.Await(ctx, pollEvery, func() (bool, error) {
		backlog, err := q.Backlog(ctx)
		return backlog.Connected == 0, err
	})
}

// Backlog counts the ready messages, which is all that AMQP tells. Those that
// are unacknowledged come back to be counted when their workers stop.
func (q *rabbitQueue) Backlog(context.Context) (harness.Backlog, error) {
	queue, err := q.exchange.channel.QueueDeclarePassive(q.name, true, false, false, false, nil)
	return harness.Backlog{Outstanding: queue.Messages, Connected: queue.Consumers, Routed: q.routed.list(), Dead: q.dead.list()}, err
}
