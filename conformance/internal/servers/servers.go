// Package servers starts the brokers and emulators that the conformance suite
// runs against: pinned versions, on loopback and free ports, with throwaway data.
//
// BROKERLAB_<NAME>_ADDR points at a broker that is already running, and nothing
// is installed or started for it. BROKERLAB_<NAME>_ADMIN, _STREAM and _VERSION
// fill the other fields of [Server]. A server that cannot be had is an error,
// never a reason to skip.
package servers

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
)

// Name identifies a server. Several broker ids may share one.
type Name string

// The servers.
const (
	NATS     Name = "nats"
	NSQ      Name = "nsq"
	RabbitMQ Name = "rabbitmq"
	Redis    Name = "redis"
	Kafka    Name = "kafka"
	Pulsar   Name = "pulsar"
	AWS      Name = "aws"
	PubSub   Name = "pubsub"
)

type recipe struct {
	name     Name
	product  string
	version  string
	emulator bool
	brokers  []string
	// start fills in the addresses and returns once the server answers.
	start func(context.Context, *Server) error
}

var recipes = []recipe{
	{NATS, "nats-server", natsVersion, false, []string{"nats", "jetstream"}, startNATS},
	{NSQ, "nsqd", nsqVersion, false, []string{"nsq"}, startNSQ},
	{RabbitMQ, "RabbitMQ", rabbitMQVersion, false, []string{"rabbitmq", "rabbitmq-quorum", "rabbitmq-stream"}, startRabbitMQ},
	{Redis, "Redis", redisVersion, false, []string{"redis-streams", "redis-pubsub", "redis-list"}, startRedis},
	{Kafka, "Apache Kafka", kafkaVersion, false, []string{"kafka", "kafka-share"}, startKafka},
	{Pulsar, "Apache Pulsar", pulsarVersion, false, []string{"pulsar"}, startPulsar},
	{AWS, "moto", motoVersion, true, []string{"sqs", "sqs-fifo", "sns", "eventbridge"}, startMoto},
	{PubSub, "pstest", pstestVersion, true, []string{"google-pubsub"}, startPstest},
}

// Names lists every server.
func Names() []Name {
	names := make([]Name, len(recipes))
	for i, r := range recipes {
		names[i] = r.name
	}
	return names
}

// For returns the server that runs a broker id.
func For(broker string) (Name, bool) {
	for _, r := range recipes {
		if slices.Contains(r.brokers, broker) {
			return r.name, true
		}
	}
	return "", false
}

// Server is a running broker or emulator.
type Server struct {
	Name Name
	// Addr is what the usual client dials: a URL for NATS, RabbitMQ, Pulsar and
	// AWS, and host:port for the rest.
	Addr string
	// Admin is the HTTP API of NSQ, RabbitMQ or Pulsar.
	Admin string
	// Stream is the URL of RabbitMQ's stream protocol.
	Stream   string
	Product  string
	Version  string
	Emulator bool
	// External is set when the environment gave the address. Such a server may
	// hold other people's data.
	External bool

	dir       string
	processes []*process
	cleanups  []func()
	stopping  sync.Once
	restart   func(context.Context) error
	// control runs the server's own command-line tool, if it has one.
	control func(ctx context.Context, args ...string) ([]byte, error)
}

// Start installs a server if need be, starts it and waits until it answers.
// The context bounds only that; the server runs until Stop, or until this
// process ends, however it ends.
func Start(ctx context.Context, name Name) (*Server, error) { return startServer(ctx, name, true) }

// StartOwn is Start, but never takes a server that the environment names. It is
// for tests that restart a server or rely on its settings.
func StartOwn(ctx context.Context, name Name) (*Server, error) { return startServer(ctx, name, false) }

func startServer(ctx context.Context, name Name, allowExternal bool) (*Server, error) {
	i := slices.IndexFunc(recipes, func(r recipe) bool { return r.name == name })
	if i < 0 {
		return nil, fmt.Errorf("unknown server %q; choose from %v", name, Names())
	}
	r := recipes[i]
	s := &Server{Name: name, Product: r.product, Version: r.version, Emulator: r.emulator}
	if allowExternal && os.Getenv(s.variable("ADDR")) != "" {
		s.readEnvironment()
		return s, nil
	}

	var err error
	if s.dir, err = os.MkdirTemp("", "brokerlab-"+string(name)+"-"); err != nil {
		return nil, err
	}
	if err = r.start(ctx, s); err == nil {
		err = s.checkListeners(ctx)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("starting %s %s: %w", r.product, r.version, err), s.Stop())
	}
	return s, nil
}

// Stop ends the server and removes its data. It leaves an external one alone.
func (s *Server) Stop() (err error) {
	s.stopping.Do(func() {
		for _, cleanup := range slices.Backward(s.cleanups) {
			cleanup()
		}
		for _, p := range slices.Backward(s.processes) {
			p.stop()
		}
		err = os.RemoveAll(s.dir)
	})
	return err
}

// Environment returns the NAME=VALUE lines that point another process at s.
func (s *Server) Environment() []string {
	var lines []string
	for _, f := range s.fields() {
		if *f.value != "" {
			lines = append(lines, s.variable(f.suffix)+"="+*f.value)
		}
	}
	return lines
}

func (s *Server) readEnvironment() {
	s.External = true
	for _, f := range s.fields() {
		*f.value = strings.TrimSpace(os.Getenv(s.variable(f.suffix)))
	}
	if s.Version == "" {
		s.Version = "unknown"
	}
}

type field struct {
	suffix string
	value  *string
}

func (s *Server) fields() []field {
	return []field{{"ADDR", &s.Addr}, {"ADMIN", &s.Admin}, {"STREAM", &s.Stream}, {"VERSION", &s.Version}}
}

func (s *Server) variable(suffix string) string {
	return "BROKERLAB_" + strings.ToUpper(string(s.Name)) + "_" + suffix
}
