package drivers

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"

	amqp "github.com/rabbitmq/amqp091-go"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/servers"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// RouteDefinitions loads a definitions file into a virtual host of its own,
// sends one message for each producer, and returns the sorted names of the
// queues that each message reached.
func RouteDefinitions(ctx context.Context, server *servers.Server, definitions []byte, producers []scenario.Producer) (_ [][]string, err error) {
	var file struct {
		Queues []struct {
			Name      string         `json:"name"`
			Arguments map[string]any `json:"arguments"`
		} `json:"queues"`
	}
	if err = json.Unmarshal(definitions, &file); err != nil {
		return nil, err
	}
	vhost := Prefix()
	if err = request(ctx, http.MethodPut, server.Admin+"/api/vhosts/"+vhost, []byte("{}"), nil); err != nil {
		return nil, err
	}
	defer func() {
		err = errors.Join(err, request(context.WithoutCancel(ctx), http.MethodDelete, server.Admin+"/api/vhosts/"+vhost, nil, nil))
	}()
	if err = request(ctx, http.MethodPost, server.Admin+"/api/definitions/"+vhost, definitions, nil); err != nil {
		return nil, err
	}
	conn, err := amqp.DialConfig(server.Addr, amqp.Config{Vhost: vhost})
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, conn.Close()) }()
	channel, err := conn.Channel()
	if err != nil {
		return nil, err
	}
	// A stream takes no consumer without a prefetch limit.
	if err = errors.Join(channel.Confirm(false), channel.Qos(len(producers)+1, 0, false)); err != nil {
		return nil, err
	}
	for i, p := range producers {
		if err = sendConfirmed(ctx, channel, p, i+1); err != nil {
			return nil, err
		}
	}
	reached := make([][]string, len(producers))
	for _, q := range file.Queues {
		numbers, err := readQueue(ctx, channel, q.Name, q.Arguments["x-queue-type"] == "stream")
		if err != nil {
			return nil, fmt.Errorf("reading %s: %w", q.Name, err)
		}
		for _, number := range numbers {
			reached[number-1] = append(reached[number-1], q.Name)
			slices.Sort(reached[number-1])
		}
	}
	return reached, nil
}

func sendConfirmed(ctx context.Context, channel *amqp.Channel, p scenario.Producer, number int) error {
	if p.Topic == "amq.default" {
		p.Topic = "" // its name on the wire
	}
	confirmation, err := channel.PublishWithDeferredConfirmWithContext(ctx, p.Topic, p.Subject, false, false,
		amqp.Publishing{Headers: p.Headers, Body: []byte(strconv.Itoa(number))})
	if err != nil {
		return err
	}
	if confirmed, err := confirmation.WaitContext(ctx); !confirmed {
		return errors.Join(fmt.Errorf("message %d to the exchange %q was not confirmed", number, p.Topic), err)
	}
	return nil
}

// readQueue returns all that a queue holds. It knows the end by a message
// numbered 0 that it puts there.
func readQueue(ctx context.Context, channel *amqp.Channel, name string, isStream bool) (numbers []int, err error) {
	if err = sendConfirmed(ctx, channel, scenario.Producer{Subject: name}, 0); err != nil {
		return nil, err
	}
	arguments := amqp.Table{}
	if isStream {
		arguments["x-stream-offset"] = "first"
	}
	deliveries, err := channel.ConsumeWithContext(ctx, name, "", false, false, false, false, arguments)
	if err != nil {
		return nil, err
	}
	for d := range deliveries {
		number := harness.Number(d.Body)
		if number == 0 {
			return numbers, nil
		}
		numbers = append(numbers, number)
	}
	return nil, amqp.ErrClosed
}
