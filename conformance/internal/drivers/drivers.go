// Package drivers connects a test to each broker through its usual Go client.
//
// A driver turns the scenario's settings into the broker's own and reports what
// the broker then does. It sets only what the scenario sets, so the defaults
// that apply are the broker's. It holds no model and never sees the simulator.
//
// Whatever a driver creates is named under a prefix drawn for that one test,
// and it removes nothing else.
package drivers

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/servers"
	"github.com/brokerlab-dev/brokerlab/internal/model/evidence"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

const (
	// pollEvery is how often a driver asks again for a state that it awaits.
	pollEvery = 50 * time.Millisecond
	// requestLimit replaces the clients' own timeouts, which a busy machine can reach.
	requestLimit = 30 * time.Second
)

type driver struct {
	open func(context.Context, *topic) (harness.Broker, error)
	// client is the module path of the library that it uses.
	client string
	// natives lists the keys that it understands under native.
	natives []string
}

const (
	natsClient  = "github.com/nats-io/nats.go"
	amqpClient  = "github.com/rabbitmq/amqp091-go"
	redisClient = "github.com/redis/go-redis/v9"
	kafkaClient = "github.com/twmb/franz-go"
	awsClient   = "github.com/aws/aws-sdk-go-v2"
)

var drivers = map[string]driver{
	"nats":            {openNATS, natsClient, []string{"filter"}},
	"jetstream":       {openJetStream, natsClient, []string{"filter", "Retention", "BackOff", "Storage"}},
	"nsq":             {openNSQ, "github.com/nsqio/go-nsq", nil},
	"redis-streams":   {openRedisStream, redisClient, []string{"appendonly"}},
	"redis-pubsub":    {openRedisChannel, redisClient, []string{"filter"}},
	"redis-list":      {openRedisLists, redisClient, []string{"appendonly"}},
	"rabbitmq":        {openRabbitQueues, amqpClient, []string{"filter"}},
	"rabbitmq-quorum": {openRabbitQueues, amqpClient, []string{"filter", "x-delivery-limit"}},
	"rabbitmq-stream": {openRabbitStream, "github.com/rabbitmq/rabbitmq-stream-go-client", []string{"filter"}},
	"kafka":           {openKafka, kafkaClient, []string{"session.timeout.ms", "partition.assignment.strategy", "auto.offset.reset"}},
	"kafka-share":     {openKafkaShare, kafkaClient, []string{shareWindow}},
	"pulsar":          {openPulsar, "github.com/apache/pulsar-client-go", []string{"maxRedeliverCount"}},
	"sqs":             {openSQS, awsClient, []string{"maxReceiveCount", "DelaySeconds"}},
	"sqs-fifo":        {openSQS, awsClient, []string{"maxReceiveCount", "DelaySeconds"}},
	"sns":             {openSNS, awsClient, []string{"maxReceiveCount", "DelaySeconds", "filter", "FilterPolicyScope"}},
	"eventbridge":     {openEventBridge, awsClient, []string{"maxReceiveCount", "DelaySeconds", "filter"}},
	"google-pubsub":   {openPubSub, "cloud.google.com/go/pubsub/v2", []string{"filter"}},
}

// Client returns the module path of the library that drives a broker id.
func Client(id string) string { return drivers[id].client }

// Run runs a scenario on a server and then removes what it created there.
func Run(ctx context.Context, server *servers.Server, s *scenario.Scenario) (_ *evidence.Outcome, err error) {
	d, ok := drivers[s.Broker]
	if !ok {
		return nil, fmt.Errorf("no driver for %q; use one of %s", s.Broker, strings.Join(slices.Sorted(maps.Keys(drivers)), ", "))
	}
	if err = errors.Join(harness.Supported(s), d.check(s)); err != nil {
		return nil, err
	}
	shared := &session{server: server, scenario: s, topics: map[string]*topic{}}
	defer func() {
		// An interrupted test still has to clear up.
		closing, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Minute)
		defer cancel()
		err = errors.Join(err, shared.close(closing))
	}()
	system := harness.System{Topics: map[string]harness.Broker{}, Restart: server.Restart}
	for i := range s.Topics {
		t := &topic{Topic: &s.Topics[i], session: shared, prefix: Prefix()}
		if t.broker, err = d.open(ctx, t); err != nil {
			return nil, fmt.Errorf("creating the topic: %w", err)
		}
		shared.topics[t.Name], system.Topics[t.Name] = t, t.broker
	}
	return harness.Run(ctx, s, system)
}

// Restarts reports whether a scenario restarts its server, which it then needs to itself.
func Restarts(s *scenario.Scenario) bool { return has(s, scenario.Restart) }

func has(s *scenario.Scenario, kind scenario.Fault) bool {
	return slices.ContainsFunc(s.Events, func(e scenario.Event) bool { return e.Kind == kind })
}

// Prefix returns a name that nothing on any broker has yet.
func Prefix() string { return "brokerlab-" + strings.ToLower(rand.Text()[:12]) }

// check refuses what the driver would otherwise leave out in silence.
func (d driver) check(s *scenario.Scenario) error {
	var natives []scenario.Native
	for _, t := range s.Topics {
		if len(t.Bindings) > 0 && d.client != amqpClient {
			return fmt.Errorf("the %s driver cannot bind one topic to another; leave the bindings out", s.Broker)
		}
		natives = append(natives, t.Native)
	}
	for _, g := range s.Groups {
		natives = append(natives, g.Native)
	}
	for _, native := range natives {
		for key := range native {
			if !slices.Contains(d.natives, key) {
				return fmt.Errorf("the %s driver does not know native.%s; use the shared setting", s.Broker, key)
			}
		}
	}
	return nil
}

// session is what the topics of one test share.
type session struct {
	server   *servers.Server
	scenario *scenario.Scenario
	// topics has those that are open, by their names in the scenario.
	topics map[string]*topic
	undo   []func(context.Context) error
}

// topic is what every driver starts from.
type topic struct {
	*scenario.Topic
	*session
	prefix string
	broker harness.Broker
}

// name returns a group's name on the broker. Its place in the scenario stands
// in for its own name, which may hold characters that the broker refuses.
func (t *topic) name(g *scenario.Group) string {
	return fmt.Sprintf("%s-g%d", t.prefix, 1+slices.IndexFunc(t.scenario.Groups, func(other scenario.Group) bool {
		return other.Name == g.Name
	}))
}

// onClose notes how to remove something just created.
func (s *session) onClose(undo func(context.Context) error) { s.undo = append(s.undo, undo) }

func (s *session) close(ctx context.Context) error {
	var problems []error
	for _, undo := range slices.Backward(s.undo) {
		if err := undo(ctx); err != nil {
			problems = append(problems, fmt.Errorf("clearing up: %w", err))
		}
	}
	return errors.Join(problems...)
}

// ledger is a list of message numbers that several goroutines add to.
type ledger struct {
	mu      sync.Mutex
	numbers []int
}

func (l *ledger) add(number int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.numbers = append(l.numbers, number)
}

func (l *ledger) list() []int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.numbers)
}

// second returns only the error of a request whose reply is not needed.
func second[T any](_ T, err error) error { return err }

// unanswerable is a delivery from a broker that takes no answer, so that after
// a failure the application can only give the message up.
func unanswerable(w *harness.Worker, message int) harness.Delivery {
	d := harness.Delivery{Message: message, Reject: func() error { w.Group.GiveUp(message); return nil }}
	giveUp := d.Reject
	d.Retry = func(time.Duration) error { return giveUp() }
	return d
}
