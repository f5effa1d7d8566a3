package defaults

import (
	"regexp"

	"github.com/brokerlab-dev/brokerlab/internal/model/evidence"
)

// reportedAs gives the name under which a worker reports a setting, by the key of
// the client's data, where the data has the name of a configuration file instead.
var reportedAs = map[string]map[string]string{
	"spring-kafka": {
		"commit": "ack-mode", "concurrency": "concurrency", "prefetch": "max.poll.records", "ack_timeout": "max.poll.interval.ms",
		"session_timeout": "session.timeout.ms", "start_from": "auto.offset.reset", "isolation": "isolation.level",
	},
	"spring-amqp": {"ack": "acknowledgeMode", "prefetch": "prefetchCount", "concurrency": "concurrentConsumers", "on_failure": "defaultRequeueRejected"},
	"celery":      {"ack": "acks_late", "requeue_on_crash": "reject_on_worker_lost"},
}

// firstAssignor finds the one that a group uses, in a list of classes or of names.
var firstAssignor = regexp.MustCompile(`\w+Assignor|^\w+`)

// OfLibrary holds the settings that a client library reported when it was given none.
func OfLibrary(id, product string, reported map[string]string) (*Readings, error) {
	r := &Readings{values: map[string]evidence.Default{}, from: product}
	for name, value := range reported {
		if name == "partition.assignment.strategy" {
			value = firstAssignor.FindString(value)
		}
		r.set(name, value)
	}
	aliases := map[string]string{}
	for key, name := range reportedAs[id] {
		aliases[id+"/"+key] = name
	}
	return r, r.alias(aliases)
}
