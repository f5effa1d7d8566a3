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
	conn    *amqp.Connection
	channel *amqp.Channel
	// listeners has the ledger of each queue whose messages are only noted.
	listeners map[string]*ledger
}

func declareExchange(t *topic) (*exchange, error) {
	e := &exchange{topic: t, listeners: map[string]*ledger{}}
	if err := e.dial(); err != nil {
		return nil, err
	}
	t.onClose(func(context.Context) error { return e.conn.Close() })
	if err := e.channel.ExchangeDeclare(t.prefix, cmp.Or(t.Routing, "topic"), true, false, false, false, nil); err != nil {
		return nil, err
	}
	e.remove(func(own *amqp.Channel) error { return own.ExchangeDelete(t.prefix, false, false) })
	for _, b := range t.Bindings {
		source := t.topics[b.Topic]
		if source == nil {
			return nil, fmt.Errorf("%s is bound to %s; list that topic first", t.Name, b.Topic)
		}
		if err := e.channel.ExchangeBind(t.prefix, harness.Or(b.Filter, "#"), source.prefix, false, nil); err != nil {
			return nil, err
		}
	}
	return e, nil
}

func (e *exchange) dial() error {
	conn, err := amqp.Dial(e.server.Addr)
	if err != nil {
		return err
	}
	e.conn = conn
	if e.channel, err = conn.Channel(); err != nil {
		return err
	}
	return e.channel.Confirm(false)
}

func (e *exchange) Reconnect(context.Context) error {
	err := e.dial()
	for queue, noted := range e.listeners {
		if err == nil {
			err = e.listen(queue, noted)
		}
	}
	return err
}

// remove notes how to remove something just declared.
func (e *exchange) remove(undo func(*amqp.Channel) error) {
	e.onClose(func(context.Context) error {
		// An error closes a channel, so each removal gets its own.
		own, err := e.conn.Channel()
		if err != nil {
			return err
		}
		return undo(own)
	})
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
