package importer

import (
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
)

const pubsub = "google-pubsub"

// readPubSub reads Google Pub/Sub's topics and subscriptions from Terraform.
func readPubSub(t *Topology, resources []*resource) {
	var topics registry[Topic]
	var declared []*Topic
	forKinds(resources, func(r *resource) {
		declared = append(declared, t.addTopic(r.label, pubsub, r.at))
		topics.add(declared[len(declared)-1], r.id, r.get("name").text(), r.get("id").text())
		t.leaveOut(r.get("message_retention_duration"), r.get("message_transforms"))
	}, "google_pubsub_topic")
	topic := func(f field) *Topic { return t.findOrAdd(&topics, f.text(), pubsub, f.Place) }

	var groups []*Group
	catches, subscribed := map[*Topic]bool{}, map[*Topic]bool{}
	forKinds(resources, func(r *resource) {
		g := t.readPubSubSubscription(r, topic)
		groups, catches[g.deadLetter], subscribed[g.bindings[0].from] = append(groups, g), true, true
	}, "google_pubsub_subscription")
	for _, g := range groups {
		if b := g.bindings[0]; catches[b.from] && g.deadLetter != b.from {
			g.idle, b.quiet = holdsDeadLetters, true
		}
	}
	for _, x := range declared {
		if !subscribed[x] && !catches[x] {
			t.flaw(x.At, "dead-end", "", "The topic "+x.Name+" has no subscription, so what it is sent reaches nobody.",
				"Add a google_pubsub_subscription, unless one is defined elsewhere.", "guides/routing.html#unrouted-messages")
		}
	}
}

func (t *Topology) readPubSubSubscription(r *resource, topic func(field) *Topic) *Group {
	g := t.addGroup(r.label, pubsub, r.at)
	b := g.bind(topic(r.get("topic")), r.at)
	if f := r.get("filter"); t.known(f) {
		t.filterBy(b, f, f.text(), filter.PubSub, attributesFor(f.text())...)
	}
	if deadline := r.get("ack_deadline_seconds"); deadline.text() != "0" {
		t.setSpan(&g.part, "ack_timeout", deadline, time.Second)
	}
	g.keyed = t.setFlag(&g.part, "ordered", r.get("enable_message_ordering"))
	if f := r.get("enable_exactly_once_delivery"); t.isOn(f) {
		g.set("late_ack", f, "refused")
	}
	if push := r.get("push_config"); push.isSet() && r.get("push_config", "push_endpoint").Given {
		g.put("extend", word("false"), "a push endpoint cannot extend its deadline")
	}
	seconds := func(key string, path ...string) field {
		f := r.get(path...)
		f.Suffix = "s"
		t.setSpan(&g.part, key, f, time.Second)
		return f
	}
	seconds("native.messageRetentionDuration", "message_retention_duration")
	g.Places["retention"] = g.Places["native.messageRetentionDuration"]
	if least := seconds("native.minimumBackoff", "retry_policy", "minimum_backoff"); r.get("retry_policy").isSet() && (!least.Given || least.Unknown) {
		g.set("native.minimumBackoff", least, t.defaultOf(pubsub, "retry_delay"))
	}
	seconds("native.maximumBackoff", "retry_policy", "maximum_backoff")
	t.setFlag(&g.part, "native.retainAckedMessages", r.get("retain_acked_messages"))

	f := r.get("dead_letter_policy", "dead_letter_topic").hinted("a topic that has a subscription")
	if g.Places["dead_letter"] = f.Place; f.Given {
		f.Unknown = false // a reference is all that is needed here
		g.deadLetterTo(f, topic(f))
		g.Places["dead_letter_route"] = f.hinted("Add a google_pubsub_subscription to the topic " + g.deadLetter.Name).Place
		if attempts := r.get("dead_letter_policy", "max_delivery_attempts"); attempts.text() != "0" {
			t.setCount(&g.part, "max_deliveries", attempts)
		}
	}
	t.leaveOut(r.get("bigquery_config"), r.get("cloud_storage_config"), r.get("message_transforms"))
	return g
}
