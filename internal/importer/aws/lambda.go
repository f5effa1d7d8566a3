package aws

import (
	"slices"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/importer/cloud"
	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
)

// function is a Lambda function. Its resource is nil if it is defined elsewhere.
type function struct {
	*cloud.Resource
	name string
	at   topology.Place
	// invokeConfig holds its settings for asynchronous invocation, if it has any.
	invokeConfig *cloud.Resource
	// deadLetter is its own dead-letter queue or topic.
	deadLetter topology.Field
	group      *topology.Group
}

func (a *account) declareFunction(r *cloud.Resource, deadLetterKey string) *function {
	fn := &function{Resource: r, name: r.Label, at: r.At, deadLetter: r.Get(deadLetterKey, "TargetArn")}
	a.functions.Add(fn, r.ID, r.Get("FunctionName").Text())
	return fn
}

// declareAlias lets references to an alias or a version lead to its function.
func (a *account) declareAlias(r *cloud.Resource) {
	if fn := a.findFunction(r.Get("FunctionName").Text()); fn != nil {
		a.functions.Add(fn, r.ID)
	}
}

// findFunction forgives an alias or a version at the end.
func (a *account) findFunction(reference string) *function {
	if fn := a.functions.Find(reference); fn != nil {
		return fn
	}
	return a.functions.Find(reference[:max(strings.LastIndexByte(reference, ':'), 0)])
}

func (a *account) function(f topology.Field) *function {
	if fn := a.findFunction(f.Text()); fn != nil {
		return fn
	}
	_, name, found := strings.Cut(f.Text(), ":function:")
	if name, _, _ = strings.Cut(name, ":"); !found || strings.Contains(name, "$") {
		name = cloud.LastPart(f.Text())
	}
	fn := &function{name: name, at: f.Place}
	a.functions.Add(fn, "", f.Text())
	a.Note(f.Place, "the function "+name+" is defined elsewhere, so its timeout and limits are not known", "set them in the scenario")
	return fn
}

// runOn makes a function the worker of a group.
func (a *account) runOn(g *topology.Group, fn *function) {
	g.Lambda = true
	g.Put("runner", topology.Word("lambda"), fn.name)
	if fn.Resource == nil {
		return
	}
	timeout := fn.Get("Timeout")
	if _, ok := a.SetSpan(&g.Part, "function_timeout", timeout, time.Second); !ok {
		// A scenario has no timeout unless it sets one, so Lambda's default is written out.
		timeout.Unit = time.Second
		g.Set("function_timeout", timeout, a.DefaultOf("lambda", "function_timeout"))
	}
	// Terraform writes -1 for none.
	if reserved := fn.Get("ReservedConcurrentExecutions"); !strings.HasPrefix(reserved.Text(), "-") {
		a.SetCount(&g.Part, "reserved_concurrency", reserved)
	}
}

// mapping reads an event source mapping.
func (a *account) mapping(r *cloud.Resource, source topology.Field, fn *function) {
	switch kind := a.serviceOf(source.Text()); {
	case kind != "sqs" && (kind != "" || r.Get("StartingPosition").Given || r.Get("Topics").IsSet() || r.Get("Queues").IsSet()) || !source.Given:
		a.Note(r.At, fn.name+" reads a stream or a broker other than SQS, which is not modelled", "the scenario runs without it")
		return
	case a.IsOff(r.Get("Enabled")):
		a.Note(r.At, "the mapping to "+fn.name+" is disabled", "the scenario runs without it")
		return
	}
	q := a.queue(source)
	if q.Lambda {
		a.Note(r.At, q.Name+" has more than one mapping", "the scenario runs the first only")
		return
	}
	a.runOn(q.Group, fn)
	a.SetCount(&q.Part, "batch", r.Get("BatchSize"))
	a.SetCount(&q.Part, "workers", r.Get("ScalingConfig", "MaximumConcurrency"))
	responses := r.Get("FunctionResponseTypes").Hinted("[ReportBatchItemFailures], and have the function return the ids that failed")
	q.Places["partial_failures"] = responses.Place
	if a.Known(responses) && slices.Contains(topology.Texts(responses.Value), "ReportBatchItemFailures") {
		q.Set("partial_failures", responses, "true")
	}
	a.NotModelled(r.Get("MaximumBatchingWindowInSeconds"), r.Get("FilterCriteria"), r.Get("ProvisionedPollerConfig"))
	q.Places["async_dead_letter"] = fn.deadLetter.Place
}

// invoked returns the group of a function that SNS or EventBridge invokes directly.
func (a *account) invoked(fn *function, broker string) *topology.Group {
	if fn.group != nil {
		return fn.group
	}
	g := a.AddGroup(fn.name, broker, fn.at)
	fn.group, g.Elsewhere = g, fn.Resource == nil
	a.runOn(g, fn)
	g.Put("invoke", topology.Word("async"), "")
	deadLetter := fn.deadLetter
	if config := fn.invokeConfig; config != nil {
		retries := config.Get("MaximumRetryAttempts")
		retries.Offset = 1
		a.SetCount(&g.Part, "max_deliveries", retries)
		if age := config.Get("MaximumEventAgeInSeconds"); age.IsSet() {
			a.SetSpan(&g.Part, "native.MaximumEventAgeInSeconds", age, time.Second)
		}
		a.NotModelled(config.Get("DestinationConfig", "OnSuccess"))
		if onFailure := config.Get("DestinationConfig", "OnFailure", "Destination"); onFailure.Given {
			deadLetter = onFailure
		} else if generated := config.Get("DestinationConfig", "OnFailure", "Type"); generated.Given {
			g.Set("dead_letter", generated, "true") // SAM makes the queue or topic
			return g
		}
	}
	deadLetter = deadLetter.Hinted("the ARN of an SQS queue")
	deadLetter.Unknown = false // a reference is all that is needed here
	switch g.Places["dead_letter"] = deadLetter.Place; {
	case a.serviceOf(deadLetter.Text()) == "sqs":
		to := a.queue(deadLetter)
		to.catches = true
		g.DeadLetterTo(deadLetter, a.inletOf(to))
	case deadLetter.Given:
		g.Set("dead_letter", deadLetter, "true")
	}
	return g
}
