// Package pubsub wires Google Pub/Sub resources into a topology.
package pubsub

import (
	"slices"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/importer/cloud"
	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
)

// project holds the topics and subscriptions of all the files.
type project struct {
	*topology.Topology
	topics   cloud.Registry[topology.Topic]
	declared map[*topology.Topic]bool
	// grants holds the roles that the IAM resources of each root module give.
	grants map[string][]string
	// looseEnds holds the root modules with a subscription whose topic is unknown.
	looseEnds map[string]bool
	// looseLetters holds, for each root module, a subscription whose dead-letter topic is unknown.
	looseLetters map[string]*topology.Group
}

// Read wires up the Pub/Sub topics and subscriptions among Terraform's resources.
func Read(t *topology.Topology, resources []*cloud.Resource) {
	p := &project{Topology: t, declared: map[*topology.Topic]bool{}, grants: map[string][]string{}, looseEnds: map[string]bool{}, looseLetters: map[string]*topology.Group{}}
	var topics []*topology.Topic
	cloud.ForKinds(resources, func(r *cloud.Resource) {
		topic := t.AddTopic(r.Label, topology.PubSub, r.At)
		p.topics.Declare(topic, r, r.Get("name").Text(), r.Get("id").Text())
		topics, p.declared[topic] = append(topics, topic), true
		retention := r.Get("message_retention_duration")
		retention.Suffix = "s"
		t.SetSpan(&topic.Part, "retention", retention, time.Second)
		r.Unread("kms* messageStoragePolicy timeouts")
	}, "google_pubsub_topic")
	for _, r := range resources {
		if IsGrant(r.Kind) {
			p.grants[r.Scope] = append(p.grants[r.Scope], r.Get("role").Or(r.Get("policy_data")).Text())
		}
	}

	var subscriptions []*cloud.Resource
	var groups []*topology.Group
	catches, subscribed := map[*topology.Topic]bool{}, map[*topology.Topic]bool{}
	cloud.ForKinds(resources, func(r *cloud.Resource) {
		g := p.readSubscription(r)
		subscriptions, groups = append(subscriptions, r), append(groups, g)
		catches[g.DeadLetter], subscribed[g.Bindings[0].From] = true, true
	}, "google_pubsub_subscription")
	for i, g := range groups {
		r := subscriptions[i]
		if b := g.Bindings[0]; catches[b.From] && g.DeadLetter != b.From {
			g.Idle, b.Quiet = topology.HoldsDeadLetters, true
			p.checkExpiry(r, g)
		}
		if g.DeadLetter != nil && !subscribed[g.DeadLetter] && p.looseEnds[r.Scope] {
			g.Caveat = "The topic of another subscription is unknown, and may be that one."
		}
		if other := p.looseLetters[r.Scope]; other != nil && g.Value("dead_letter") == "" && g.Bindings[0].From != other.Bindings[0].From {
			g.Caveat = "It may hold the dead letters of " + other.Name + ", whose dead-letter topic is unknown."
		}
		r.Unread("timeouts pushConfig")
	}
	for _, x := range topics {
		if !subscribed[x] && !catches[x] {
			t.AddFlaw(x.At, topology.DeadEnd, "", "The topic "+x.Name+" has no subscription, so what it is sent reaches nobody.",
				"Add a google_pubsub_subscription, unless one is defined elsewhere.")
		}
	}
}

// IsGrant reports whether a type of resource can give Pub/Sub's service account a role.
func IsGrant(kind string) bool {
	return strings.HasPrefix(kind, "google_project_iam_") || strings.HasPrefix(kind, "google_pubsub_") && strings.Contains(kind, "_iam_")
}

func (p *project) readSubscription(r *cloud.Resource) *topology.Group {
	g, topic := p.AddGroup(r.Label, topology.PubSub, r.At), r.Get("topic")
	g.Caveat = r.Caveat
	p.Queues.Add(topology.PubSub+"/"+r.Label, r.At.File, g)
	b := g.Bind(cloud.FindOrAdd(p.Topology, &p.topics, topic, topology.PubSub), r.At)
	p.looseEnds[r.Scope] = p.looseEnds[r.Scope] || topic.Unknown && !p.declared[b.From]
	if f := r.Get("filter"); p.Known(f) {
		p.FilterBy(b, f, f.Text(), filter.PubSub, topology.AttributesFor(f.Text())...)
	}
	if deadline := r.Get("ack_deadline_seconds"); deadline.Text() != "0" {
		p.SetSpan(&g.Part, "ack_timeout", deadline, time.Second)
	}
	g.Keyed = p.SetFlag(&g.Part, "ordered", r.Get("enable_message_ordering"))
	if f := r.Get("enable_exactly_once_delivery"); p.IsOn(f) {
		g.Set("late_ack", f, "refused")
	}
	if push := r.Get("push_config"); push.IsSet() && r.Get("push_config", "push_endpoint").Given {
		g.Put("extend", topology.Word("false"), "a push endpoint cannot extend its deadline")
	}
	seconds := func(key string, path ...string) topology.Field {
		f := r.Get(path...)
		f.Suffix = "s"
		p.SetSpan(&g.Part, key, f, time.Second)
		return f
	}
	seconds("native.messageRetentionDuration", "message_retention_duration")
	g.Places["retention"] = g.Places["native.messageRetentionDuration"]
	if least := seconds("native.minimumBackoff", "retry_policy", "minimum_backoff"); r.Get("retry_policy").IsSet() && (!least.Given || least.Unknown) {
		g.Set("native.minimumBackoff", least, p.DefaultOf(topology.PubSub, "retry_delay"))
	}
	seconds("native.maximumBackoff", "retry_policy", "maximum_backoff")
	p.SetFlag(&g.Part, "native.retainAckedMessages", r.Get("retain_acked_messages"))
	p.readDeadLetter(r, g)
	return g
}

func (p *project) readDeadLetter(r *cloud.Resource, g *topology.Group) {
	f := r.Get("dead_letter_policy", "dead_letter_topic").Hinted("a topic that has a subscription")
	if g.Places["dead_letter"] = f.Place; !f.Given {
		return
	}
	if f.Unknown && p.topics.Find(f) == nil {
		p.looseLetters[r.Scope] = g
	}
	f.Unknown = false // a reference is all that is needed here
	if to := p.topics.Find(f); to != nil {
		g.DeadLetterTo(f, to)
		g.DeadLetterRoute = f.Hinted("Add a google_pubsub_subscription to the topic " + to.Name).Place
	} else {
		g.Set("dead_letter", f, "true")
		p.Note(f.Place, f.Name+" of "+f.Of+" is unknown or defined elsewhere", "the scenario takes it to have a subscription")
	}
	if attempts := r.Get("dead_letter_policy", "max_delivery_attempts"); attempts.Text() != "0" {
		p.SetCount(&g.Part, "max_deliveries", attempts)
	}
	// Which member gets a role on which resource is not read, so any grant of the role counts.
	granted := func(role string) bool {
		return slices.ContainsFunc(p.grants[r.Scope], func(given string) bool {
			return slices.ContainsFunc([]string{role, "editor", "admin", "${"}, func(part string) bool { return strings.Contains(given, part) })
		})
	}
	if !granted("pubsub.publisher") || !granted("pubsub.subscriber") {
		p.AddFlaw(f.Place, topology.MissingPermission, g.Name,
			"These files do not give Pub/Sub's service account the permissions to forward the dead letters of "+g.Name+". Without them, a failing message is retried until it expires.",
			"Grant that account roles/pubsub.publisher on the dead-letter topic, and roles/pubsub.subscriber on "+g.At.Of+".")
	}
}

// checkExpiry reports a subscription for dead letters that Pub/Sub deletes once nobody has read it for a while.
func (p *project) checkExpiry(r *cloud.Resource, g *topology.Group) {
	ttl := r.Get("expiration_policy", "ttl")
	after := p.DefaultOf(topology.PubSub, "subscription_expiry")
	if d, ok := p.Span(ttl, time.Second); ok {
		after = d.String()
	} else if r.Get("expiration_policy").IsSet() {
		return // an empty ttl means never
	}
	p.AddFlaw(ttl.Place, topology.DeadLetterExpires, g.Name,
		g.Name+" holds dead letters, and Pub/Sub deletes it with all that it holds after "+after+" without a reader.",
		"Set "+ttl.Name+" of "+ttl.Of+` to "", which means never.`)
}
