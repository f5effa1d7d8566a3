// Package broker has one short model for each broker. A model picks the
// engine's mechanisms and adds the broker's quirks; its defaults come from the
// broker's data, through package settings. Beside each rule the model declares the
// settings that it applies, and a test checks that each of them reaches the plan.
package broker

import (
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

// Model is one broker's rules.
type Model struct {
	// Topic and Group add the broker's own rules to a plan that holds those of all brokers.
	Topic func(t *Topic)
	Group func(g *Group)
	// Producer, if set, looks at the settings of each producer.
	Producer func(s *settings.Set)
	Durability
	// Filter reads the broker's own filter language. It is nil where every group gets every message.
	Filter func(source any, s Scope) (filter.Filter, error)
	// Pattern, if set, reads a subject pattern in place of filter.Topic.
	Pattern func(pattern string, s Scope) filter.Filter
	// Partition is nil where keys do not pick a partition.
	Partition func(key string, partitions int) int
}

// Scope is what the meaning of a filter depends on.
type Scope struct {
	// Routing is that of the topic which is read.
	Routing string
	// Target is the part of a message that is filtered, where there is a choice.
	Target string
}

// Topic is a topic's plan, with the settings that it comes from.
type Topic struct {
	*engine.TopicPlan
	Set   *settings.Set
	Model *Model
	// Routing is fanout, direct, topic or headers.
	Routing string
	// Exclusive refuses a group whose filter overlaps an earlier group's.
	Exclusive bool
	// HoldsProducers makes a send wait for room, where a full group would otherwise fail it.
	HoldsProducers bool
}

// Group is a group's plan, with the settings that it comes from and its model's advice.
type Group struct {
	*engine.GroupPlan
	Set *settings.Set
	// client is the model of its library or framework, or else the zero value.
	client ClientModel
	// Faults are the events of the scenario that name this group.
	Faults []scenario.Event
	// Topic is the first that it reads.
	Topic *Topic
	// KeepOrder is how to keep each key's messages in order here, if that can be done.
	KeepOrder Advice
	// Single says why only one worker is given messages, if that is so.
	Single Advice
	// AckAfterWork is how to stop acknowledging early, where there is a better way than manual acknowledgements.
	AckAfterWork Advice
	// CannotCount is what to do about a poison message, where the tries cannot be limited.
	CannotCount Advice
	// LimitInCode says that the broker applies no limit on tries here, so the scenario's limit is the worker's own.
	LimitInCode bool
	// DefaultPriority is that of a message which has none.
	DefaultPriority int
	// Keys names the settings that play the part of a shared one, where those differ.
	Keys map[settings.Key]settings.Key
}

// Advice is a sentence for a finding, and the changes that follow it.
type Advice struct {
	Text    string
	Changes []scenario.Change
}

// AdvisedTries is the limit that advice sets. It is within every broker's range.
const AdvisedTries = 5

// models is filled in by each broker's own file, so that adding a broker changes no other file.
var models = map[string]*Model{}

// For returns a broker's model, or nil. A broker with data alone runs on the
// model of the one that it takes its settings from.
func For(brokers *catalog.Catalog, id string) *Model {
	for seen := map[string]bool{}; !seen[id]; { // A catalog that a program built itself may have a circle.
		seen[id] = true
		b := brokers.Get(id)
		if b == nil {
			return nil
		}
		if m := models[id]; m != nil {
			return m
		}
		id = b.SettingsFrom
	}
	return nil
}

// Key returns the setting that plays the part of a shared one.
func (g *Group) Key(shared settings.Key) settings.Key {
	if key, ok := g.Keys[shared]; ok {
		return key
	}
	return shared
}

// standIn has another setting play the part of a shared one in findings and their fixes.
func (g *Group) standIn(shared, own settings.Key) {
	if g.Keys == nil {
		g.Keys = map[settings.Key]settings.Key{}
	}
	g.Keys[shared] = own
}

// Called is the broker's own name for that setting.
func (g *Group) Called(shared settings.Key) string { return g.Set.Name(g.Key(shared)) }

// Change returns the change that gives that setting a value.
func (g *Group) Change(shared settings.Key, to any) scenario.Change {
	return g.Set.Change(g.Key(shared), to)
}
