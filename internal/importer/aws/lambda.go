package aws

import (
	"cmp"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/importer/cloud"
	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
)

// function is a Lambda function under one qualifier: none, an alias or a version. Each has its own
// settings for asynchronous invocation. The resource is nil if the function is defined elsewhere.
type function struct {
	*cloud.Resource
	name string
	at   topology.Place
	// deadLetter is the function's own dead-letter queue or topic.
	deadLetter   topology.Field
	invokeConfig *cloud.Resource
	group        *topology.Group

	// unqualified is the function itself, which alone has the other fields below.
	unqualified *function
	qualified   map[string]*function
	// polled are the queues that it reads, which share its reserved concurrency.
	polled []*sqsQueue
	// configured says that some qualifier has settings for asynchronous invocation.
	configured bool
}

func newFunction(r *cloud.Resource, name string, at topology.Place) *function {
	fn := &function{Resource: r, name: name, at: at, qualified: map[string]*function{}}
	fn.unqualified = fn
	return fn
}

// as returns the function under a qualifier.
func (fn *function) as(qualifier string) *function {
	base := fn.unqualified
	if qualifier == "" || qualifier == "$LATEST" || base.Resource != nil && qualifier == topology.Placeholder(base.ID) {
		return base
	}
	if base.qualified[qualifier] == nil {
		base.qualified[qualifier] = &function{Resource: base.Resource, name: base.name, at: base.at, deadLetter: base.deadLetter, unqualified: base}
	}
	return base.qualified[qualifier]
}

func (a *account) declareFunction(r *cloud.Resource, deadLetterKey string) *function {
	fn := newFunction(r, r.Label, r.At)
	fn.deadLetter = r.Get(deadLetterKey, "TargetArn")
	a.functions.Declare(fn, r, r.Get("FunctionName").Text())
	a.declared = append(a.declared, fn)
	return fn
}

// declareAlias lets references to an alias or a version lead to its function.
func (a *account) declareAlias(r *cloud.Resource) {
	if fn := a.findFunction(r.Get("FunctionName")); fn != nil {
		a.functions.Declare(fn.as(cmp.Or(r.Get("Name").Text(), r.Self().Text())), r)
	}
}

func (a *account) readInvokeConfig(r *cloud.Resource) {
	fn, qualifier := a.findFunction(r.Get("FunctionName")), r.Get("Qualifier")
	if fn == nil {
		a.Note(r.At, "the function of "+r.At.Of+" is unknown or defined elsewhere", "the scenario runs without it")
		for _, other := range a.declared {
			other.configured = other.configured || other.Scope == r.Scope && r.Get("FunctionName").Unknown
		}
		return
	}
	if version := a.functions.Find(qualifier); version != nil && version.unqualified == fn.unqualified {
		fn = version
	} else if qualifier.Unknown {
		a.Known(qualifier)
		fn.unqualified.configured = true
	} else if qualifier.Given {
		fn = fn.as(qualifier.Text())
	}
	fn.invokeConfig = r
}

// findFunction also reads an alias or a version at the end of an ARN.
func (a *account) findFunction(f topology.Field) *function {
	reference := f.Text()
	if at := strings.LastIndexByte(reference, ':'); at > 0 && !strings.HasSuffix(reference[:at], ":function") {
		short := f
		short.Value = topology.Text(reference[:at])
		if fn := a.functions.Find(short); fn != nil {
			return fn.as(reference[at+1:])
		}
	}
	return a.functions.Find(f)
}

func (a *account) function(f topology.Field) *function {
	if fn := a.findFunction(f); fn != nil {
		return fn
	}
	_, name, found := strings.Cut(f.Text(), ":function:")
	if name, _, _ = strings.Cut(name, ":"); !found || strings.Contains(name, "$") {
		name = cloud.LastPart(f.Text())
	}
	fn := newFunction(nil, name, f.Place)
	a.functions.Add(fn, f.Scope, f.Text())
	a.Note(f.Place, "the function "+name+" is defined elsewhere, so its timeout and limits are unknown", "give the file that defines it too")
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

// invoked returns the group of a function that SNS or EventBridge invokes directly.
func (a *account) invoked(fn *function, broker string) *topology.Group {
	if fn.group != nil {
		return fn.group
	}
	g := a.AddGroup(fn.name, broker, fn.at)
	if fn.group, g.Elsewhere = g, fn.Resource == nil; !g.Elsewhere {
		g.Caveat = fn.Caveat
	}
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
	} else {
		a.noteOtherQualifiers(fn)
	}
	deadLetter = deadLetter.Hinted("the ARN of an SQS queue")
	deadLetter.Unknown = false // a reference is all that is needed here
	switch g.Places["dead_letter"] = deadLetter.Place; {
	case deadLetter.Given && a.serviceOf(deadLetter) == "sqs":
		to := a.queue(deadLetter)
		to.catches = true
		if g.DeadLetterTo(deadLetter, a.inletOf(to)); to.fifo {
			a.refuse(deadLetter.Place, g.Name, "Lambda refuses the FIFO queue "+to.Name+" as the place for failed events.", "Use a standard queue.")
		}
	case deadLetter.Given:
		g.Set("dead_letter", deadLetter, "true")
	}
	return g
}

// noteOtherQualifiers tells of settings for asynchronous invocation that do not hold for this invocation.
func (a *account) noteOtherQualifiers(fn *function) {
	base := fn.unqualified
	others := []*function{base}
	for _, qualifier := range topology.SortedKeys(base.qualified) {
		others = append(others, base.qualified[qualifier])
	}
	for _, other := range others {
		if config := other.invokeConfig; config != nil {
			a.Note(config.At, config.At.Of+" holds for one qualifier of "+fn.name+", and the function is invoked under another", "give both the same qualifier")
		}
	}
	if base.configured {
		fn.group.Caveat = "The files have settings for asynchronous invocation whose function or qualifier is unknown."
	}
}
