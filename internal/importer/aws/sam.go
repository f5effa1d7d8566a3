package aws

import (
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/importer/cloud"
	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// This file reads what SAM's transform would turn into resources of their own.

func (a *account) declareServerlessFunction(r *cloud.Resource) {
	fn := a.declareFunction(r, "DeadLetterQueue")
	// SAM points the events and their settings at the alias, if there is one.
	published := fn.as(r.Get("AutoPublishAlias").Text())
	for _, attribute := range []string{".Alias", ".Version"} {
		a.functions.Add(published, r.Scope, topology.Placeholder(r.ID+attribute))
	}
	if config := r.Get("EventInvokeConfig"); config.Given {
		published.invokeConfig = r.Within(config.Value)
		published.invokeConfig.Defaults = yamlfile.Get(r.Defaults, "EventInvokeConfig")
	}
}

// eachEvent calls read with each of a resource's events that concerns messaging.
func (a *account) eachEvent(r *cloud.Resource, read func(event *cloud.Resource, name, kind string)) {
	for key, n := range yamlfile.Pairs(r.Get("Events").Value) {
		n = r.Resolve(n)
		event := r.Within(yamlfile.Get(n, "Properties"))
		event.At = a.Place(key, r.ID+".Events."+key.Value)
		switch kind := yamlfile.String(yamlfile.Get(n, "Type")); strings.ToLower(kind) {
		case "", "api", "httpapi", "alexaskill", "cognito": // these are called synchronously
		default:
			read(event, key.Value, kind)
		}
	}
}

func (a *account) noteEvent(event *cloud.Resource, kind string) {
	a.Note(event.At, "the "+kind+" event of "+event.ID+" is not modelled", "the scenario runs without it")
}

func (a *account) noteStateMachineEvents(r *cloud.Resource) {
	a.eachEvent(r, func(event *cloud.Resource, _, kind string) { a.noteEvent(event, kind) })
}

func (a *account) readServerlessEvents(r *cloud.Resource) {
	fn := a.functions.Find(r.Self()).as(r.Get("AutoPublishAlias").Text())
	a.eachEvent(r, func(event *cloud.Resource, name, kind string) {
		switch strings.ToLower(kind) {
		case "sqs":
			a.mapping(event, event.Get("Queue"), fn)
		case "sns":
			a.readSNSEvent(event, name, fn)
			event.Unread("filterPolicyScope sqsSubscription")
		case "eventbridgerule", "cloudwatchevent":
			if event.Paths = map[string]string{"EventPattern": "Pattern"}; !a.isLive(event) {
				return
			}
			g := a.invoked(fn, "eventbridge")
			a.route(event, &g.Part)
			a.handOff(&g.Part, event.Get("DeadLetterConfig", "Arn"))
			if generated := event.Get("DeadLetterConfig", "Type"); generated.Given {
				g.Places["handoff_dead_letter"] = generated.Place
			}
			event.Unread(unrelatedToTargets + " queueLogicalId")
		default:
			a.noteEvent(event, kind)
		}
	})
}

func (a *account) readSNSEvent(event *cloud.Resource, name string, fn *function) {
	from, buffer := a.topic(event.Get("Topic")), event.Get("SqsSubscription")
	switch {
	case !buffer.IsSet():
		a.subscribeFunction(event, from, fn)
	case yamlfile.IsMap(buffer.Value):
		settings := event.Within(buffer.Value)
		q := a.queue(settings.Get("QueueArn"))
		a.subscribeQueue(event, from, q)
		a.mapping(settings, settings.Get("QueueArn"), fn)
		q.Places["partial_failures"] = settings.Get("BatchSize").Hinted("1").Place
	default:
		// SAM makes a queue with every setting at its default.
		id := fn.name + name + "Queue"
		q := a.addQueue(id, false, event.At)
		a.queues.Add(q, event.Scope, topology.Placeholder(id))
		const own = "the QueueArn and QueueUrl of a queue of your own"
		q.Places["dead_letter"] = buffer.Hinted(own + " that has a RedrivePolicy").Place
		q.Places["ack_timeout"] = buffer.Hinted(own + " with a longer VisibilityTimeout").Place
		q.Places["partial_failures"] = buffer.Hinted(own + ", with a BatchSize of 1").Place
		a.subscribeQueue(event, from, q)
		a.runOn(q.Group, fn)
	}
}
