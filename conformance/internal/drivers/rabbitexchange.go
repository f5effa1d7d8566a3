package drivers

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	amqp "github.com/rabbitmq/amqp091-go"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// exchange is the topic of all three kinds of RabbitMQ queue.
type exchange struct {
	*topic
	channel *amqp.Channel
	// remove notes how to remove something just declared.
	remove func(undo func(*amqp.Channel) error)
}

func declareExchange(t *topic) (*exchange, error) {
	conn, err := amqp.Dial(t.server.Addr)
	if err != nil {
		return nil, err
	}
	t.onClose(func(context.Context) error { return conn.Close() })
	channel, err := conn.Channel()
	if err != nil {
		return nil, err
	}
	if err = channel.ExchangeDeclare(t.prefix, cmp.Or(t.Routing, "topic"), true, false, false, false, nil); err != nil {
		return nil, err
	}
	e := &exchange{topic: t, channel: channel}
	e.remove = func(undo func(*amqp.Channel) error) {
		// An error closes a channel, so each removal gets its own.
		t.onClose(func(context.Context) error {
			own, err := conn.Channel()
			if err != nil {
				return err
			}
			return undo(own)
		})
	}
	e.remove(func(own *amqp.Channel) error { return own.ExchangeDelete(t.prefix, false, false) })
	return e, channel.Confirm(false)
}

func (e *exchange) Publish(ctx context.Context, m *harness.Message) (harness.Receipt, error) {
	publishing := amqp.Publishing{
		Body: m.Payload(), Headers: m.Headers, DeliveryMode: amqp.Persistent, Priority: uint8(harness.Or(m.Priority, 0)),
	}
	if m.TTL != nil {
		publishing.Expiration = strconv.FormatInt(harness.Span(m.TTL).Milliseconds(), 10)
	}
	confirmation, err := e.channel.PublishWithDeferredConfirmWithContext(ctx, e.prefix, m.Subject, false, false, publishing)
	if err != nil {
		return 0, err
	}
	confirmed, err := confirmation.WaitContext(ctx)
	if err == nil && !confirmed {
		return harness.Refused, nil
	}
	return harness.Accepted, err
}

// declare makes a queue and binds it as a group's bindings say.
func (e *exchange) declare(name string, arguments amqp.Table, bindings []scenario.Binding) error {
	if _, err := e.channel.QueueDeclare(name, true, false, false, false, arguments); err != nil {
		return err
	}
	e.remove(func(own *amqp.Channel) error { return second(own.QueueDelete(name, false, false, false)) })
	for _, b := range bindings {
		key, headers := harness.Or(b.Filter, "#"), amqp.Table(nil)
		switch native := b.Native["filter"].(type) {
		case nil:
		case string:
			key = native
		case map[string]any:
			headers = native
		default:
			return fmt.Errorf("native.filter is %v; give a binding key or a map of headers", native)
		}
		if err := e.channel.QueueBind(name, key, e.prefix, false, headers); err != nil {
			return err
		}
	}
	return nil
}

// record makes a queue whose messages are only noted. With a group's bindings
// it is a witness, which learns what was routed to the group even if the
// group's own queue drops it unseen.
func (e *exchange) record(name string, bindings []scenario.Binding) (*ledger, error) {
	if err := e.declare(name, amqp.Table{"x-queue-type": "classic"}, bindings); err != nil {
		return nil, err
	}
	deliveries, err := e.channel.Consume(name, "", true, false, false, false, nil)
	if err != nil {
		return nil, err
	}
	noted := &ledger{}
	go func() {
		for d := range deliveries {
			noted.add(harness.Number(d.Body))
		}
	}()
	return noted, nil
}
