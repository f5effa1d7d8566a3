package drivers

import (
	amqp "github.com/rabbitmq/amqp091-go"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// record makes a queue whose messages are only noted. With a group's bindings
// it is a witness, which learns what was routed to the group even if the
// group's own queue drops it unseen.
func (e *exchange) record(name string, bindings []scenario.Binding) (*ledger, error) {
	if err := e.declare(name, amqp.Table{"x-queue-type": "classic"}, bindings); err != nil {
		return nil, err
	}
	noted := &ledger{}
	return noted, e.listen(name, noted)
}

// listen notes the messages of a queue, now and after a restart.
func (e *exchange) listen(queue string, noted *ledger) error {
	e.listeners[queue] = noted
	deliveries, err := e.channel.Consume(queue, "", true, false, false, false, nil)
	if err != nil {
		return err
	}
	go func() {
		for d := range deliveries {
			noted.add(harness.Number(d.Body))
		}
	}()
	return nil
}
