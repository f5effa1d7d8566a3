package defaults

import (
	"context"
	"strconv"
	"strings"
	"time"

	amqp "github.com/rabbitmq/amqp091-go"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/drivers"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/servers"
)

// rabbitSettings prints the node's settings, and the delivery limit of its one quorum queue, as NAME=VALUE.
const rabbitSettings = `[Q] = rabbit_amqqueue:list_by_type(quorum),
	Settings = rabbit_quorum_queue:info(Q, [delivery_limit]) ++ application:get_all_env(rabbit) ++ application:get_all_env(osiris),
	lists:foreach(fun({Name, Value}) -> io:format("~s=~0p~n", [Name, Value]) end, Settings).`

func readRabbitMQ(ctx context.Context, server *servers.Server, r *Readings) error {
	conn, err := amqp.Dial(server.Addr)
	if err != nil {
		return err
	}
	defer conn.Close()
	held, err := quorumPrefetch(ctx, conn)
	if err != nil {
		return err
	}
	r.set("rabbitmq-quorum/prefetch", held)

	out, err := server.Eval(ctx, rabbitSettings)
	if err != nil {
		return err
	}
	for line := range strings.Lines(out) {
		switch name, value, _ := strings.Cut(strings.TrimSpace(line), "="); name {
		case "heartbeat":
			r.set(name, value+"s")
		case "vm_memory_high_watermark":
			share, _ := strconv.ParseFloat(value, 64)
			r.set("rabbitmq/memory_alarm", strconv.Itoa(int(100*share))+"% of memory")
		case "default_consumer_prefetch":
			// It is {Global, Count}.
			r.set("rabbitmq/prefetch", strings.TrimSuffix(value[strings.Index(value, ",")+1:], "}"))
		default:
			r.set(name, value)
		}
	}
	return r.alias(map[string]string{"x-delivery-limit": "delivery_limit", "x-quorum-initial-group-size": "quorum_cluster_size"})
}

// quorumPrefetch counts what a quorum queue hands to a consumer that sets no prefetch and acknowledges nothing.
func quorumPrefetch(ctx context.Context, conn *amqp.Connection) (int, error) {
	const messages = 5000
	channel, err := conn.Channel()
	if err != nil {
		return 0, err
	}
	name := drivers.Prefix()
	if _, err = channel.QueueDeclare(name, true, false, false, false, amqp.Table{"x-queue-type": "quorum"}); err != nil {
		return 0, err
	}
	for range messages {
		if err = channel.PublishWithContext(ctx, "", name, false, false, amqp.Publishing{}); err != nil {
			return 0, err
		}
	}
	ready := 0
	awaitReady := func(holds func(before int) bool) error {
		return harness.Await(ctx, time.Second/2, func() (bool, error) {
			queue, err := channel.QueueDeclarePassive(name, true, false, false, false, nil)
			before := ready
			ready = queue.Messages
			return holds(before), err
		})
	}
	if err = awaitReady(func(int) bool { return ready == messages }); err != nil {
		return 0, err
	}
	if _, err = channel.Consume(name, "", false, false, false, false, nil); err != nil {
		return 0, err
	}
	err = awaitReady(func(before int) bool { return ready < messages && ready == before })
	return messages - ready, err
}
