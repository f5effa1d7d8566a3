package cluster

import (
	"context"
	"crypto/rand"
	"errors"
	"maps"
	"net"
	"slices"
	"sync"
	"time"

	amqp "github.com/rabbitmq/amqp091-go"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/timeline"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// rabbitQueue is the one queue of a scenario's one group, behind the default
// exchange. It is declared through node 1, which makes that its home or leader.
type rabbitQueue struct {
	site
	// url is the node that the clients use.
	url string

	mu sync.Mutex
	// taken holds what has left the queue by being read.
	taken map[record]bool
}

func openRabbitQueue(ctx context.Context, at site) (topic, error) {
	if len(at.scenario.Groups) != 1 {
		return nil, errors.New("a RabbitMQ cluster is run with one group")
	}
	q := &rabbitQueue{site: at, url: at.steadiestFirst()[0], taken: map[record]bool{}}
	arguments := amqp.Table{}
	if at.scenario.Broker == "rabbitmq-quorum" {
		arguments["x-queue-type"] = "quorum"
		if replicas := at.settings().Replicas; replicas != nil {
			arguments["x-quorum-initial-group-size"] = *replicas
		}
	}
	ctx, cancel := context.WithTimeout(ctx, timeline.SettleLimit)
	defer cancel()
	channel, err := openChannel(ctx, at.cluster.Addrs()[0])
	if err != nil {
		return nil, err
	}
	_, err = channel.QueueDeclare(at.name, true, false, false, false, arguments)
	return q, err
}

// openChannel opens a connection whose socket is closed when ctx ends. A call
// on a queue whose node is down would otherwise hang for a minute.
func openChannel(ctx context.Context, url string) (*amqp.Channel, error) {
	conn, err := amqp.DialConfig(url, amqp.Config{Dial: func(network, addr string) (net.Conn, error) {
		socket, err := new(net.Dialer).DialContext(ctx, network, addr)
		if err == nil {
			context.AfterFunc(ctx, func() { _ = socket.Close() })
		}
		return socket, err
	}})
	if err != nil {
		return nil, err
	}
	return conn.Channel()
}

func (q *rabbitQueue) producer(ctx context.Context, p *scenario.Producer, answers *answers) (producer, error) {
	channel, err := openChannel(ctx, q.url)
	if err == nil && p.Confirm != "none" {
		err = channel.Confirm(false)
	}
	mode := amqp.Persistent
	if given, ok := p.Native["delivery_mode"].(float64); ok {
		mode = uint8(given)
	}
	return &sender{ctx: ctx, answers: answers, attempt: func(ctx context.Context, m *harness.Message) error {
		confirmation, err := channel.PublishWithDeferredConfirmWithContext(ctx, "", q.name, false, false,
			amqp.Publishing{Body: m.Payload(), MessageId: rand.Text(), DeliveryMode: mode})
		if err != nil || confirmation == nil {
			return err
		}
		if acked, err := confirmation.WaitContext(ctx); !acked {
			return errors.Join(errors.New("not confirmed"), err)
		}
		return nil
	}}, err
}

func (q *rabbitQueue) subscribe(context.Context, *scenario.Group) (subscription, error) {
	return q, nil
}

func (q *rabbitQueue) read(ctx context.Context, handle func(record)) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	impatient := time.AfterFunc(timeline.RequestLimit, cancel)
	channel, err := openChannel(ctx, q.url)
	if err != nil {
		return err
	}
	deliveries, err := channel.Consume(q.name, "", false, false, false, false, nil)
	if err != nil {
		return err
	}
	impatient.Stop()
	for d := range deliveries {
		handle(q.take(&d))
		if err := d.Ack(false); err != nil {
			return err
		}
	}
	return errors.New("the broker cancelled the consumer")
}

func (q *rabbitQueue) take(d *amqp.Delivery) record {
	q.mu.Lock()
	defer q.mu.Unlock()
	r := record{harness.Number(d.Body), d.MessageId}
	q.taken[r] = true
	return r
}

func (q *rabbitQueue) backlog(ctx context.Context) (int, error) {
	channel, err := openChannel(ctx, q.url)
	if err != nil {
		return 0, err
	}
	queue, err := channel.QueueDeclarePassive(q.name, true, false, false, false, nil)
	return queue.Messages, err
}

// log empties the queue, and adds what was read from it before.
func (q *rabbitQueue) log(ctx context.Context) ([]record, error) {
	channel, err := openChannel(ctx, q.url)
	if err != nil {
		return nil, err
	}
	for {
		d, ok, err := channel.Get(q.name, false)
		if err != nil {
			return nil, err
		}
		if !ok {
			q.mu.Lock()
			defer q.mu.Unlock()
			return slices.Collect(maps.Keys(q.taken)), nil
		}
		q.take(&d)
	}
}
