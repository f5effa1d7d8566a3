package aws

import (
	"cmp"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/importer/cloud"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// This file reads what SAM's transform would turn into resources of their own.

func (a *account) declareServerlessFunction(r *cloud.Resource) {
	r.Defaults = yamlfile.Get(a.File.Root, "Globals", "Function")
	fn := a.declareFunction(r, "DeadLetterQueue")
	if config := r.Get("EventInvokeConfig"); config.Given {
		fn.invokeConfig = r.Within(config.Value)
		fn.invokeConfig.Defaults = yamlfile.Get(r.Defaults, "EventInvokeConfig")
	}
}

func (a *account) readServerlessEvents(r *cloud.Resource) {
	fn := a.functions.Find(cloud.Placeholder(r.ID))
	for key, n := range yamlfile.Pairs(r.Get("Events").Value) {
		n = r.Resolve(n)
		event := r.Within(yamlfile.Get(n, "Properties"))
		event.At = a.Place(key, r.ID+".Events."+key.Value)
		switch kind := yamlfile.String(yamlfile.Get(n, "Type")); strings.ToLower(kind) {
		case "sqs":
			a.mapping(event, event.Get("Queue"), fn)
		case "sns":
			a.readSNSEvent(event, key.Value, fn)
		case "eventbridgerule", "cloudwatchevent":
			event.Spell = func(name string) string { return cmp.Or(map[string]string{"EventPattern": "Pattern"}[name], name) }
			if a.isLive(event) {
				g := a.invoked(fn, "eventbridge")
				a.route(event, &g.Part)
				a.handOff(&g.Part, event.Get("DeadLetterConfig", "Arn"))
				if generated := event.Get("DeadLetterConfig", "Type"); generated.Given {
					g.Places["handoff_dead_letter"] = generated.Place
				}
			}
		case "schedule", "schedulev2":
			a.setAside(event.Get("DeadLetterConfig", "Arn"))
		case "kinesis", "dynamodb", "msk", "mq", "selfmanagedkafka", "documentdb":
			a.Note(event.At, "the "+kind+" event of "+r.ID+" is not modelled", "the scenario runs without it")
		}
	}
}

func (a *account) readSNSEvent(event *cloud.Resource, name string, fn *function) {
	from, buffer := a.topic(event.Get("Topic")), event.Get("SqsSubscription")
	switch {
	case !buffer.IsSet():
		a.subscribe(event, from, &a.invoked(fn, "sns").Part)
	case yamlfile.IsMap(buffer.Value):
		settings := event.Within(buffer.Value)
		a.subscribe(event, from, &a.queue(settings.Get("QueueArn")).Part)
		a.mapping(settings, settings.Get("QueueArn"), fn)
		a.queue(settings.Get("QueueArn")).Places["partial_failures"] = settings.Get("BatchSize").Hinted("1").Place
	default:
		// SAM makes a queue with every setting at its default.
		id := fn.name + name + "Queue"
		q := a.addQueue(id, false, event.At)
		a.queues.Add(q, id)
		const own = "the QueueArn and QueueUrl of a queue of your own"
		q.Places["dead_letter"] = buffer.Hinted(own + " that has a RedrivePolicy").Place
		q.Places["ack_timeout"] = buffer.Hinted(own + " with a longer VisibilityTimeout").Place
		q.Places["partial_failures"] = buffer.Hinted(own + ", with a BatchSize of 1").Place
		a.subscribe(event, from, &q.Part)
		a.runOn(q.Group, fn)
	}
}
