// Package clients runs scenarios with real client libraries and frameworks.
//
// Each worker is a process of package programs. Its handler only calls the
// harness, which lets time pass and then has it succeed, fail or die. So every
// retry, acknowledgement and commit is the library's own doing.
package clients

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/programs"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// library is how one value of `client` is run.
type library struct {
	// product and pin name it: the version is the one pinned for that package.
	product, pin string
	install      func(ctx context.Context, program string) ([]string, error)
	program      string
	// worker moves the settings that it knows out of the group and into the
	// worker's, under the library's names. What stays behind is refused.
	worker func(g *scenario.Group, into settings)
	// sends is set where messages have to be sent by the library too, in its own format.
	sends bool
}

var libraries = map[string]library{
	"java":         {"Kafka's Java client", "kafka-clients", programs.Kafka, "PollLoop", javaSettings, false},
	"librdkafka":   {"librdkafka, through confluent-kafka", "confluent-kafka", programs.Python, "librdkafka_loop.py", librdkafkaSettings, false},
	"spring-kafka": {"Spring Kafka", "spring-kafka", programs.Spring, "SpringKafkaListener", springKafkaSettings, false},
	"spring-amqp":  {"Spring AMQP", "spring-rabbit", programs.Spring, "SpringAmqpListener", springAMQPSettings, false},
	"celery":       {"Celery", "celery", programs.Python, "celery_app.py", nativeSettings, true},
	"bullmq":       {"BullMQ", "bullmq", programs.TypeScript, "bullmq.ts", nativeSettings, true},
}

// Product names the library behind a value of `client`, with its version.
func Product(client string) string {
	return libraries[client].product + " " + programs.Version(libraries[client].pin)
}

// Install fetches and compiles what a value of `client` needs.
func Install(ctx context.Context, client string) error {
	_, err := libraries[client].install(ctx, libraries[client].program)
	return err
}

// settings are a program's NAME=VALUE arguments.
type settings map[string]any

func (s settings) arguments() []string {
	var arguments []string
	for _, name := range slices.Sorted(maps.Keys(s)) {
		arguments = append(arguments, fmt.Sprint(name, "=", s[name]))
	}
	return arguments
}

// take returns a setting and clears it.
func take[T any](setting *T) T {
	var zero T
	value := *setting
	*setting = zero
	return value
}

// workerSettings sets only what the scenario sets, so the defaults are the library's.
func (l library) workerSettings(g scenario.Group) (settings, error) {
	into := settings{}
	for name, value := range take(&g.Native) {
		// The containers run without Spring Boot, which would strip these.
		into[strings.TrimPrefix(strings.TrimPrefix(name, "spring.kafka.listener."), "spring.rabbitmq.listener.simple.")] = value
	}
	l.worker(&g, into)
	h := g.Handler
	own := scenario.Group{
		Name: g.Name, Topic: g.Topic, Bindings: g.Bindings, Broker: g.Broker, Client: g.Client, Workers: g.Workers, Startup: g.Startup,
		Handler: scenario.Handler{Time: h.Time, Poison: h.Poison, FailFirst: h.FailFirst, Crash: h.Crash},
	}
	if !reflect.DeepEqual(g, own) || len(h.Time.Values) > 0 && h.Time.Shape != "list" {
		return nil, errors.New("the group has a random handler, or a setting that is not passed on to " + l.product + "; leave it out")
	}
	return into, nil
}

func kafkaSettings(g *scenario.Group, into settings) {
	if limit := take(&g.AckTimeout); limit != nil {
		into["max.poll.interval.ms"] = harness.Span(limit).Milliseconds()
	}
	if harness.Or(take(&g.StaticMembership), false) {
		into[instanceID] = "" // each worker fills in its own
	}
}

const instanceID = "group.instance.id"

func javaSettings(g *scenario.Group, into settings) {
	kafkaSettings(g, into)
	if records := take(&g.Prefetch); records != nil {
		into["max.poll.records"] = harness.Limit(records)
	}
	if take(&g.Ack) == "manual" {
		into["enable.auto.commit"], into["commit"] = false, cmp.Or(take(&g.Commit), "batch")
	}
}

func librdkafkaSettings(g *scenario.Group, into settings) {
	kafkaSettings(g, into)
	if take(&g.Ack) == "manual" {
		into["enable.auto.commit"], into["commit"] = false, "record"
	}
}

func springKafkaSettings(g *scenario.Group, into settings) {
	kafkaSettings(g, into)
	if records := take(&g.Prefetch); records != nil {
		into["max.poll.records"] = harness.Limit(records)
	}
	if commit := take(&g.Commit); commit != "" {
		into["ack-mode"] = commit
	}
	if attempts := take(&g.MaxDeliveries); attempts != nil {
		into["attempts"] = harness.Limit(attempts)
	}
	if take(&g.DeadLetter) != nil {
		into["dead-letters"] = true
	}
}

func springAMQPSettings(g *scenario.Group, into settings) {
	take(&g.DeadLetter) // a setting of the queue
	if prefetch := take(&g.Prefetch); prefetch != nil {
		into["prefetch"] = harness.Limit(prefetch)
	}
	if take(&g.Ack) == "auto" {
		into["acknowledge-mode"] = "none" // Spring's AUTO acknowledges after the listener
	}
	if take(&g.OnFailure) == "reject" {
		into["default-requeue-rejected"] = false
	}
	delete(into, "retry.enabled") // retry.max-retries says as much
}

// nativeSettings serves Celery and BullMQ, whose scenarios use the libraries' own names.
func nativeSettings(_ *scenario.Group, into settings) {
	// The program retries on the one exception that its task can raise.
	if _, retries := into["autoretry_for"]; retries {
		into["autoretry_for"] = true
	}
}
