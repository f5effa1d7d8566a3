// Package pubsub wires Google Pub/Sub resources into a topology.
package pubsub

import (
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/importer/cloud"
	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
)

const brokerID = "google-pubsub"

// Read reads Google Pub/Sub's topics and subscriptions from Terraform.
func Read(t *topology.Topology, resources []*cloud.Resource) {
	var topics cloud.Registry[topology.Topic]
	var declared []*topology.Topic
	cloud.ForKinds(resources, func(r *cloud.Resource) {
		declared = append(declared, t.AddTopic(r.Label, brokerID, r.At))
		topics.Add(declared[len(declared)-1], r.ID, r.Get("name").Text(), r.Get("id").Text())
		t.NotModelled(r.Get("message_retention_duration"), r.Get("message_transforms"))
	}, "google_pubsub_topic")
	topic := func(f topology.Field) *topology.Topic {
		return cloud.FindOrAdd(t, &topics, f.Text(), brokerID, f.Place)
	}

	var groups []*topology.Group
	catches, subscribed := map[*topology.Topic]bool{}, map[*topology.Topic]bool{}
	cloud.ForKinds(resources, func(r *cloud.Resource) {
		g := readSubscription(t, r, topic)
		groups, catches[g.DeadLetter], subscribed[g.Bindings[0].From] = append(groups, g), true, true
	}, "google_pubsub_subscription")
	for _, g := range groups {
		if b := g.Bindings[0]; catches[b.From] && g.DeadLetter != b.From {
			g.Idle, b.Quiet = topology.HoldsDeadLetters, true
		}
	}
	for _, x := range declared {
		if !subscribed[x] && !catches[x] {
			t.AddFlaw(x.At, topology.DeadEnd, "", "The topic "+x.Name+" has no subscription, so what it is sent reaches nobody.",
				"Add a google_pubsub_subscription, unless one is defined elsewhere.")
		}
	}
}

func readSubscription(t *topology.Topology, r *cloud.Resource, topic func(topology.Field) *topology.Topic) *topology.Group {
	g := t.AddGroup(r.Label, brokerID, r.At)
	b := g.Bind(topic(r.Get("topic")), r.At)
	if f := r.Get("filter"); t.Known(f) {
		t.FilterBy(b, f, f.Text(), filter.PubSub, topology.AttributesFor(f.Text())...)
	}
	if deadline := r.Get("ack_deadline_seconds"); deadline.Text() != "0" {
		t.SetSpan(&g.Part, "ack_timeout", deadline, time.Second)
	}
	g.Keyed = t.SetFlag(&g.Part, "ordered", r.Get("enable_message_ordering"))
	if f := r.Get("enable_exactly_once_delivery"); t.IsOn(f) {
		g.Set("late_ack", f, "refused")
	}
	if push := r.Get("push_config"); push.IsSet() && r.Get("push_config", "push_endpoint").Given {
		g.Put("extend", topology.Word("false"), "a push endpoint cannot extend its deadline")
	}
	seconds := func(key string, path ...string) topology.Field {
		f := r.Get(path...)
		f.Suffix = "s"
		t.SetSpan(&g.Part, key, f, time.Second)
		return f
	}
	seconds("native.messageRetentionDuration", "message_retention_duration")
	g.Places["retention"] = g.Places["native.messageRetentionDuration"]
	if least := seconds("native.minimumBackoff", "retry_policy", "minimum_backoff"); r.Get("retry_policy").IsSet() && (!least.Given || least.Unknown) {
		g.Set("native.minimumBackoff", least, t.DefaultOf(brokerID, "retry_delay"))
	}
	seconds("native.maximumBackoff", "retry_policy", "maximum_backoff")
	t.SetFlag(&g.Part, "native.retainAckedMessages", r.Get("retain_acked_messages"))

	f := r.Get("dead_letter_policy", "dead_letter_topic").Hinted("a topic that has a subscription")
	if g.Places["dead_letter"] = f.Place; f.Given {
		f.Unknown = false // a reference is all that is needed here
		g.DeadLetterTo(f, topic(f))
		g.DeadLetterRoute = f.Hinted("Add a google_pubsub_subscription to the topic " + g.DeadLetter.Name).Place
		if attempts := r.Get("dead_letter_policy", "max_delivery_attempts"); attempts.Text() != "0" {
			t.SetCount(&g.Part, "max_deliveries", attempts)
		}
	}
	t.NotModelled(r.Get("bigquery_config"), r.Get("cloud_storage_config"), r.Get("message_transforms"))
	return g
}
