// Package cluster runs scenarios on real clusters: it sends on schedule, kills,
// pauses and isolates nodes, and then compares what the producers were told with
// what the surviving log holds.
//
// Like the single-node drivers, it models no broker and never sees the simulator.
package cluster

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/servers"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// topic is one scenario's topic, stream or queue on a cluster.
type topic interface {
	// producer connects a client, which reports each message's fate to answers.
	producer(ctx context.Context, p *scenario.Producer, answers *answers) (producer, error)
	subscribe(ctx context.Context, g *scenario.Group) (subscription, error)
	// log returns every record that the broker took and has not lost.
	log(ctx context.Context) ([]record, error)
}

// producer sends without waiting for the answers.
type producer interface {
	send(m *harness.Message) error
}

// subscription is one group on a topic.
type subscription interface {
	// read hands each delivery to handle and then acknowledges it. It returns when
	// ctx ends or its connection fails.
	read(ctx context.Context, handle func(record)) error
	// backlog is the broker's count of records that the group has yet to settle.
	backlog(ctx context.Context) (int, error)
}

// record is one stored copy of a message. Two copies of it differ in id, and two
// deliveries of one copy do not.
type record struct {
	message int
	id      string
}

// site is where a driver creates its topic. The clients that it opens there
// close when their context ends.
type site struct {
	cluster  *servers.Cluster
	scenario *scenario.Scenario
	// name is unique on the cluster.
	name string
	// senders returns the address of the Java producers, and starts them if need be.
	senders func() (string, error)
}

func (s site) settings() *scenario.Topic { return &s.scenario.Topics[0] }

// steadiestFirst lists the nodes' addresses, starting with those that no fault
// reaches. A client on one of them has no reconnection to race with the fault.
func (s site) steadiestFirst() []string {
	var steady, faulted []string
	for i, addr := range s.cluster.Addrs() {
		if slices.ContainsFunc(s.scenario.Events, func(e scenario.Event) bool { return slices.Contains(e.Nodes, i+1) }) {
			faulted = append(faulted, addr)
		} else {
			steady = append(steady, addr)
		}
	}
	return append(steady, faulted...)
}

type driver struct {
	open func(context.Context, site) (topic, error)
	// configure moves into the spec what the broker sets for a whole node.
	configure func(*scenario.Topic, *servers.ClusterSpec)
	// natives lists the keys that it understands under native.
	natives []string
}

var drivers = map[string]driver{
	"kafka":           {openKafka, nil, []string{"retries"}},
	"rabbitmq":        {openRabbitQueue, nil, []string{"delivery_mode"}},
	"rabbitmq-quorum": {openRabbitQueue, nil, nil},
	"jetstream":       {openJetStream, nil, nil},
	"redis-streams":   {openRedisStream, configureRedis, []string{"appendonly", "down-after-milliseconds", "min-replicas-max-lag"}},
}

// Setup is a cluster and the faults that befall its nodes. Scenarios with equal
// setups can run together, each on a topic of its own.
type Setup struct {
	servers.ClusterSpec
	Faults string
}

// Describe says what runs, for the evidence pages.
func (s Setup) Describe() string {
	switch {
	case s.Server == servers.Kafka:
		return fmt.Sprintf("%d brokers and a controller, with Kafka's Java producer", s.Nodes)
	case s.Server == servers.Redis && s.Nodes == 1:
		return "one server"
	case s.Server == servers.Redis:
		return fmt.Sprintf("%d servers and a Sentinel", s.Nodes)
	default:
		return fmt.Sprintf("%d nodes", s.Nodes)
	}
}

// SetupOf returns what a scenario needs, or says why it cannot be run.
func SetupOf(s *scenario.Scenario) (Setup, error) {
	d, ok := drivers[s.Broker]
	if !ok || s.Cluster == nil {
		return Setup{}, errors.New("a cluster's scenario needs `cluster`, on Kafka, RabbitMQ's queues, JetStream or Redis Streams")
	}
	var setup Setup
	setup.Server, _ = servers.For(s.Broker)
	setup.Nodes = s.Cluster.Nodes
	if d.configure != nil {
		d.configure(&s.Topics[0], &setup.ClusterSpec)
	}
	for _, e := range s.Events {
		if len(e.Nodes) > 0 {
			setup.Faults += fmt.Sprintln(e.Kind, e.Nodes, e.At, harness.Span(e.For))
		}
	}
	return setup, d.supports(s)
}

func (d driver) supports(s *scenario.Scenario) error {
	var problems []error
	refuse := func(when bool, what string) {
		if when {
			problems = append(problems, fmt.Errorf("%s cannot be run on a real cluster; leave it out", what))
		}
	}
	refuse(len(s.Topics) > 1, "a second topic")
	refuse(s.Topics[0].SyncInterval != nil, "sync_interval, which only a power cut would show,")
	natives := []scenario.Native{s.Topics[0].Native}
	for _, p := range s.Producers {
		natives = append(natives, p.Native)
	}
	for _, g := range s.Groups {
		natives = append(natives, g.Native)
		refuse(harness.Or(g.Workers, 1) > 1, "a second worker")
		refuse(!reflect.ValueOf(g.Handler).IsZero(), "a handler")
	}
	for _, native := range natives {
		for key := range native {
			refuse(!slices.Contains(d.natives, key), "native."+key)
		}
	}
	runnable := []scenario.Fault{scenario.KillNode, scenario.PauseNode, scenario.IsolateNode, scenario.DropConfirms}
	for _, e := range s.Events {
		refuse(!slices.Contains(runnable, e.Kind), "the event "+string(e.Kind))
	}
	return errors.Join(problems...)
}
