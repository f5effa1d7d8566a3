package importer

import (
	"cmp"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// This file reads what SAM's transform would turn into resources of their own.

func (a *account) declareServerlessFunction(r *resource) {
	r.defaults = yamlfile.Get(a.file.Root, "Globals", "Function")
	fn := a.declareFunction(r, "DeadLetterQueue")
	if config := r.get("EventInvokeConfig"); config.Given {
		fn.invokeConfig = r.within(config.value)
		fn.invokeConfig.defaults = yamlfile.Get(r.defaults, "EventInvokeConfig")
	}
}

func (a *account) readServerlessEvents(r *resource) {
	fn := a.functions.find(placeholder(r.id))
	for key, n := range yamlfile.Pairs(r.get("Events").value) {
		n = r.resolve(n)
		event := r.within(yamlfile.Get(n, "Properties"))
		event.at = a.place(key, r.id+".Events."+key.Value)
		switch kind := yamlfile.String(yamlfile.Get(n, "Type")); strings.ToLower(kind) {
		case "sqs":
			a.mapping(event, event.get("Queue"), fn)
		case "sns":
			a.readSNSEvent(event, key.Value, fn)
		case "eventbridgerule", "cloudwatchevent":
			event.spell = func(name string) string { return cmp.Or(map[string]string{"EventPattern": "Pattern"}[name], name) }
			if a.isLive(event) {
				g := a.invoked(fn, "eventbridge")
				a.route(event, &g.part)
				a.handOff(&g.part, event.get("DeadLetterConfig", "Arn"))
				if generated := event.get("DeadLetterConfig", "Type"); generated.Given {
					g.Places["handoff_dead_letter"] = generated.Place
				}
			}
		case "schedule", "schedulev2":
			a.setAside(event.get("DeadLetterConfig", "Arn"))
		case "kinesis", "dynamodb", "msk", "mq", "selfmanagedkafka", "documentdb":
			a.note(event.at, "the "+kind+" event of "+r.id+" is not modelled", "the scenario runs without it")
		}
	}
}

func (a *account) readSNSEvent(event *resource, name string, fn *function) {
	from, buffer := a.topic(event.get("Topic")), event.get("SqsSubscription")
	switch {
	case !buffer.isSet():
		a.subscribe(event, from, &a.invoked(fn, "sns").part)
	case yamlfile.IsMap(buffer.value):
		settings := event.within(buffer.value)
		a.subscribe(event, from, &a.queue(settings.get("QueueArn")).part)
		a.mapping(settings, settings.get("QueueArn"), fn)
		a.queue(settings.get("QueueArn")).Places["partial_failures"] = settings.get("BatchSize").hinted("1").Place
	default:
		// SAM makes a queue with every setting at its default.
		id := fn.name + name + "Queue"
		q := a.addQueue(id, false, event.at)
		a.queues.add(q, id)
		const own = "the QueueArn and QueueUrl of a queue of your own"
		q.Places["dead_letter"] = buffer.hinted(own + " that has a RedrivePolicy").Place
		q.Places["ack_timeout"] = buffer.hinted(own + " with a longer VisibilityTimeout").Place
		q.Places["partial_failures"] = buffer.hinted(own + ", with a BatchSize of 1").Place
		a.subscribe(event, from, &q.part)
		a.runOn(q.Group, fn)
	}
}
