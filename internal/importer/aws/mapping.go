package aws

import (
	"fmt"
	"slices"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/importer/cloud"
	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
)

// What Lambda accepts of a mapping from SQS.
const (
	// plainBatch is the largest batch of a FIFO queue, and of any queue without a batching window.
	plainBatch    = 10
	longestWindow = scenario.Duration(5 * time.Minute)
)

// mapping reads an event source mapping.
func (a *account) mapping(r *cloud.Resource, source topology.Field, fn *function) {
	switch kind := a.serviceOf(source); {
	case kind != "sqs" && (kind != "" || r.Get("StartingPosition").Given || r.Get("Topics").IsSet() || r.Get("Queues").IsSet()) || !source.Given:
		a.Note(r.At, fn.name+" reads a stream or a broker other than SQS, which is not modelled", "the scenario runs without it")
		return
	case a.IsOff(r.Get("Enabled")):
		a.Note(r.At, "the mapping to "+fn.name+" is disabled", "the scenario runs without it")
		return
	}
	q := a.queue(source)
	if a.checkBatching(r, q); q.Lambda {
		a.Note(r.At, q.Name+" has more than one mapping", "the scenario runs the first only")
		return
	}
	a.runOn(q.Group, fn)
	fn.unqualified.polled = append(fn.unqualified.polled, q)
	a.SetCount(&q.Part, "batch", r.Get("BatchSize"))
	a.SetCount(&q.Part, "workers", r.Get("ScalingConfig", "MaximumConcurrency"))
	responses := r.Get("FunctionResponseTypes")
	q.Places["partial_failures"] = responses.Hinted("[ReportBatchItemFailures], and have the function return the ids that failed").Place
	if r.Paths["FunctionResponseTypes"] != "" {
		q.Places["partial_failures"] = responses.Hinted("ReportBatchItemFailures, and have the function return the ids that failed").Place
	}
	if a.Known(responses) && slices.Contains(topology.Texts(responses.Value), "ReportBatchItemFailures") {
		q.Set("partial_failures", responses, "true")
	}
	a.NotModelled(r.Get("MaximumBatchingWindowInSeconds"))
	r.Unread("uuid state* last* functionArn kmsKeyArn metricsConfig loggingConfig queueUrl queuePolicyLogicalId")
	q.Places["async_dead_letter"] = fn.deadLetter.Place
}

func (a *account) checkBatching(r *cloud.Resource, q *sqsQueue) {
	batch, window := r.Get("BatchSize"), r.Get("MaximumBatchingWindowInSeconds")
	size, _ := a.Number(batch)
	wait, _ := a.Span(window, time.Second)
	switch {
	case q.fifo && size > plainBatch:
		a.refuse(batch.Place, q.Name, "Lambda refuses a batch above 10 from a FIFO queue.", "Set "+batch.Name+" of "+batch.Of+" to 10 or less.")
	case q.fifo && wait > 0:
		a.refuse(window.Place, q.Name, "Lambda refuses a batching window on a FIFO queue.", "Remove "+window.Name+" of "+window.Of+".")
	case size > plainBatch && wait == 0 && !window.Unknown:
		a.refuse(batch.Place, q.Name, "Lambda refuses a batch above 10 without a batching window.",
			"Set "+window.Name+" of "+window.Of+" to 1 or more, or "+batch.Name+" to 10.")
	case wait > longestWindow:
		a.refuse(window.Place, q.Name, "Lambda refuses a batching window above 5 minutes.", "Set "+window.Name+" of "+window.Of+" to 300 or less.")
	}
}

// checkSharedReserves reports mappings that each fit in a function's reserved concurrency, and together do not.
func (a *account) checkSharedReserves() {
	for _, fn := range a.declared {
		if len(fn.polled) < 2 || fn.polled[0].Value("reserved_concurrency") == "" {
			continue
		}
		reserved, at := fn.polled[0].Count("reserved_concurrency"), fn.polled[0].Places["reserved_concurrency"]
		var names []string
		total, eachFits := 0, true
		for _, q := range fn.polled {
			names, total = append(names, q.Name), total+q.Count("workers")
			eachFits = eachFits && q.Count("workers") > 0 && q.Count("workers") <= reserved
		}
		a.Note(at, words.List(names)+" share the reserved concurrency of "+fn.name, "the scenario gives each of them all of it")
		if eachFits && total > reserved {
			a.AddFlaw(at, topology.Throttled, fn.polled[0].Name,
				fmt.Sprintf("The mappings of %s may run %d invocations at once, and %s reserves %d. Each throttled receive uses up a try.", words.List(names), total, fn.name, reserved),
				fmt.Sprintf("Set %s of %s to %d, or lower the mappings' maximum concurrency.", at.Name, at.Of, total))
		}
	}
}
