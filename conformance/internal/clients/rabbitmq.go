package clients

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	amqp "github.com/rabbitmq/amqp091-go"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// rabbitQueue is a queue behind the default exchange, and one for its dead letters.
type rabbitQueue struct {
	name    string
	conn    *amqp.Connection
	channel *amqp.Channel
}

func openRabbitQueue(url, name string, s *scenario.Scenario) (q *rabbitQueue, err error) {
	q = &rabbitQueue{name: name}
	if q.conn, err = amqp.Dial(url); err != nil {
		return nil, err
	}
	if q.channel, err = q.conn.Channel(); err != nil {
		return nil, err
	}
	arguments := amqp.Table{}
	if s.Broker == "rabbitmq-quorum" {
		arguments["x-queue-type"] = "quorum"
	}
	if d := s.Groups[0].DeadLetter; d != nil && d.Enabled {
		arguments["x-dead-letter-exchange"], arguments["x-dead-letter-routing-key"] = "", name+deadSuffix
	}
	_, err = q.channel.QueueDeclare(name, true, false, false, false, arguments)
	_, deadErr := q.channel.QueueDeclare(name+deadSuffix, true, false, false, false, nil)
	return q, cmp.Or(err, deadErr)
}

func (q *rabbitQueue) publish(ctx context.Context, messages []*harness.Message) error {
	for _, m := range messages {
		if err := q.channel.PublishWithContext(ctx, "", q.name, false, false, amqp.Publishing{Body: m.Payload()}); err != nil {
			return err
		}
	}
	return nil
}

func (q *rabbitQueue) inspect(name string) (amqp.Queue, error) {
	return q.channel.QueueDeclarePassive(name, true, false, false, false, nil)
}

func (q *rabbitQueue) settled(_ context.Context, workers int) error {
	state, err := q.inspect(q.name)
	if err == nil && state.Consumers != workers {
		err = fmt.Errorf("the queue has %d consumers", state.Consumers)
	}
	return err
}

// backlog leaves out what connected workers hold, which AMQP does not reveal.
func (q *rabbitQueue) backlog(context.Context) (held, dead int, err error) {
	state, err := q.inspect(q.name)
	deadLetters, deadErr := q.inspect(q.name + deadSuffix)
	return state.Messages, deadLetters.Messages, cmp.Or(err, deadErr)
}

func (q *rabbitQueue) remove(context.Context) error {
	_, err := q.channel.QueueDelete(q.name, false, false, false)
	_, deadErr := q.channel.QueueDelete(q.name+deadSuffix, false, false, false)
	// Celery declares an exchange of the queue's name.
	return errors.Join(err, deadErr, q.channel.ExchangeDelete(q.name, false, false), q.conn.Close())
}
