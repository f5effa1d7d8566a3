package importer

import (
	"slices"
	"strings"
	"time"
)

// function is a Lambda function. Its resource is nil if it is defined elsewhere.
type function struct {
	*resource
	name string
	at   Place
	// invokeConfig holds its settings for asynchronous invocation, if it has any.
	invokeConfig *resource
	// deadLetter is its own dead-letter queue or topic.
	deadLetter field
	group      *Group
}

func (a *account) declareFunction(r *resource, deadLetterKey string) *function {
	fn := &function{resource: r, name: r.label, at: r.at, deadLetter: r.get(deadLetterKey, "TargetArn")}
	a.functions.add(fn, r.id, r.get("FunctionName").text())
	return fn
}

// declareAlias lets references to an alias or a version lead to its function.
func (a *account) declareAlias(r *resource) {
	if fn := a.findFunction(r.get("FunctionName").text()); fn != nil {
		a.functions.add(fn, r.id)
	}
}

// findFunction forgives an alias or a version at the end.
func (a *account) findFunction(reference string) *function {
	if fn := a.functions.find(reference); fn != nil {
		return fn
	}
	return a.functions.find(reference[:max(strings.LastIndexByte(reference, ':'), 0)])
}

func (a *account) function(f field) *function {
	if fn := a.findFunction(f.text()); fn != nil {
		return fn
	}
	_, name, found := strings.Cut(f.text(), ":function:")
	if name, _, _ = strings.Cut(name, ":"); !found || strings.Contains(name, "$") {
		name = lastPart(f.text())
	}
	fn := &function{name: name, at: f.Place}
	a.functions.add(fn, "", f.text())
	a.note(f.Place, "the function "+name+" is defined elsewhere, so its timeout and limits are not known", "set them in the scenario")
	return fn
}

// runOn makes a function the worker of a group.
func (a *account) runOn(g *Group, fn *function) {
	g.lambda = true
	g.put("runner", word("lambda"), fn.name)
	if fn.resource == nil {
		return
	}
	timeout := fn.get("Timeout")
	if _, ok := a.setSpan(&g.part, "function_timeout", timeout, time.Second); !ok {
		// A scenario has no timeout unless it sets one, so Lambda's default is written out.
		timeout.Unit = time.Second
		g.set("function_timeout", timeout, a.defaultOf("lambda", "function_timeout"))
	}
	// Terraform writes -1 for none.
	if reserved := fn.get("ReservedConcurrentExecutions"); !strings.HasPrefix(reserved.text(), "-") {
		a.setCount(&g.part, "reserved_concurrency", reserved)
	}
}

// mapping reads an event source mapping.
func (a *account) mapping(r *resource, source field, fn *function) {
	switch kind := a.serviceOf(source.text()); {
	case kind != "sqs" && (kind != "" || r.get("StartingPosition").Given || r.get("Topics").isSet() || r.get("Queues").isSet()) || !source.Given:
		a.note(r.at, fn.name+" reads a stream or a broker other than SQS, which is not modelled", "the scenario runs without it")
		return
	case a.isOff(r.get("Enabled")):
		a.note(r.at, "the mapping to "+fn.name+" is disabled", "the scenario runs without it")
		return
	}
	q := a.queue(source)
	if q.lambda {
		a.note(r.at, q.Name+" has more than one mapping", "the scenario runs the first only")
		return
	}
	a.runOn(q.Group, fn)
	a.setCount(&q.part, "batch", r.get("BatchSize"))
	a.setCount(&q.part, "workers", r.get("ScalingConfig", "MaximumConcurrency"))
	responses := r.get("FunctionResponseTypes").hinted("[ReportBatchItemFailures], and have the function return the ids that failed")
	q.Places["partial_failures"] = responses.Place
	if a.known(responses) && slices.Contains(texts(responses.value), "ReportBatchItemFailures") {
		q.set("partial_failures", responses, "true")
	}
	a.leaveOut(r.get("MaximumBatchingWindowInSeconds"), r.get("FilterCriteria"), r.get("ProvisionedPollerConfig"))
	q.Places["async_dead_letter"] = fn.deadLetter.Place
}

// invoked returns the group of a function that SNS or EventBridge invokes directly.
func (a *account) invoked(fn *function, broker string) *Group {
	if fn.group != nil {
		return fn.group
	}
	g := a.addGroup(fn.name, broker, fn.at)
	fn.group, g.Elsewhere = g, fn.resource == nil
	a.runOn(g, fn)
	g.put("invoke", word("async"), "")
	deadLetter := fn.deadLetter
	if config := fn.invokeConfig; config != nil {
		retries := config.get("MaximumRetryAttempts")
		retries.Offset = 1
		a.setCount(&g.part, "max_deliveries", retries)
		if age := config.get("MaximumEventAgeInSeconds"); age.isSet() {
			a.setSpan(&g.part, "native.MaximumEventAgeInSeconds", age, time.Second)
		}
		a.leaveOut(config.get("DestinationConfig", "OnSuccess"))
		if onFailure := config.get("DestinationConfig", "OnFailure", "Destination"); onFailure.Given {
			deadLetter = onFailure
		} else if generated := config.get("DestinationConfig", "OnFailure", "Type"); generated.Given {
			g.set("dead_letter", generated, "true") // SAM makes the queue or topic
			return g
		}
	}
	deadLetter = deadLetter.hinted("the ARN of an SQS queue")
	deadLetter.Unknown = false // a reference is all that is needed here
	switch g.Places["dead_letter"] = deadLetter.Place; {
	case a.serviceOf(deadLetter.text()) == "sqs":
		to := a.queue(deadLetter)
		to.catches = true
		g.deadLetterTo(deadLetter, a.inletOf(to))
	case deadLetter.Given:
		g.set("dead_letter", deadLetter, "true")
	}
	return g
}
