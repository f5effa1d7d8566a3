package settings

import (
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// Settings that say how a topic or a queue is kept on the nodes.
var (
	Replicas        = newKey("replicas", "count", "replicas")
	MinInSync       = newKey("min_in_sync", "count", "min_in_sync")
	UncleanElection = newKey("unclean_election", "bool", "unclean_election")
	SyncInterval    = newKey("sync_interval", "duration", "sync_interval")
	SyncMessages    = newKey("sync_messages", "count", "")
	EligibleLeaders = newKey("eligible_leaders", "choice", "")
	Failover        = newKey("failover", "duration", "")
	MaxLag          = newKey("max_lag", "duration", "")
	AckQuorum       = newKey("ack_quorum", "count", "")
	Compact         = newKey("compact", "choice", "compact")
	CompactionLag   = newKey("compaction_lag", "duration", "")
	Isolation       = newKey("isolation", "choice", "isolation")
)

// Settings of a producer's client. Under the broker's own names they may also be written on the topic.
var (
	Confirm            = newKey("confirm", "choice", "confirm")
	Resend             = newKey("resend", "bool", "resend")
	Retries            = newKey("retries", "count", "")
	ResendDelay        = newKey("resend_delay", "duration", "")
	Idempotent         = newKey("idempotent", "bool", "idempotent")
	RequestTimeout     = newKey("request_timeout", "duration", "request_timeout")
	DeliveryTimeout    = newKey("delivery_timeout", "duration", "delivery_timeout")
	Persistent         = newKey("persistent", "choice", "")
	TransactionTimeout = newKey("transaction_timeout", "duration", "")
	TransactionalID    = newKey("transactional_id", "text", "")
)

func (s *Set) giveReplication(t *scenario.Topic) {
	give(s, Replicas, t.Replicas)
	give(s, MinInSync, t.MinInSync)
	give(s, UncleanElection, t.UncleanElection)
	give(s, SyncInterval, t.SyncInterval)
	give(s, Compact, t.Compact)
}

func (s *Set) giveSending(p *scenario.Producer) {
	s.give(Confirm, p.Confirm)
	give(s, Resend, p.Resend)
	give(s, Idempotent, p.Idempotent)
	give(s, RequestTimeout, p.RequestTimeout)
	give(s, DeliveryTimeout, p.DeliveryTimeout)
	s.giveNative("", p.Native)
}

// Handlers gathers the settings of the client with which handlers publish to a topic.
func (r *Report) Handlers(topic *Set) *Set {
	s := r.newSet(topic.Broker, topic.Path)
	s.topic, s.producer = topic, true
	return s
}

// takes says whether a setting may be written here under its native name.
func (s *Set) takes(f *catalog.Fact) bool {
	if f.Scope != "producer" {
		return !s.producer
	}
	ofMessage := f.Key == Priority.name || f.Key == MessageTTL.name || f.Key == Delay.name
	return s.producer || s.topic == nil && !ofMessage
}

// factsThatSet returns the facts of a broker that serve as settings, by the setting's key.
func (r *Report) factsThatSet(b *catalog.Broker) map[string]*catalog.Fact {
	if found, known := r.setters[b]; known {
		return found
	}
	found := map[string]*catalog.Fact{}
	for _, from := range []*catalog.Broker{r.brokers.Get(b.SettingsFrom), b} {
		if from == nil {
			continue
		}
		for _, f := range from.Facts {
			if f.Sets != "" {
				setting := *f
				setting.Key = f.Sets
				found[f.Sets] = &setting
			}
		}
	}
	if r.setters == nil {
		r.setters = map[*catalog.Broker]map[string]*catalog.Fact{}
	}
	r.setters[b] = found
	return found
}

// FactDuration returns one of the broker's fixed facts as a time. It is unlimited if the data lacks it.
func (s *Set) FactDuration(name string) time.Duration {
	return duration(s.Fact(name))
}

// NativeText returns a value of the shared vocabulary as the broker's own configuration has it, as in acks=1.
func (s *Set) NativeText(key Key, text string) string {
	f := s.facts[key.name]
	if f == nil || f.Name == "" || f.Type == "duration" && f.Choices == nil {
		return s.Name(key) + ": " + text
	}
	own := toNative(f, text)
	if f.Choices[text] == text {
		own = text
	}
	return f.Name + "=" + strings.Trim(own, `"`)
}
