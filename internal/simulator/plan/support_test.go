package plan_test

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog/catalogtest"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/plan"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

const base = `
topics: [{name: t}, {name: other}]
producers: [{topic: t, count: 1}]
groups: [{name: g, topic: t, filter: "a.*"}]
`

// modes are the settings on which the effect of others depends.
var modes = [][]string{
	nil,
	{"groups.g.ack=auto"},
	{"groups.g.ephemeral=true", "groups.g.ack=manual"},
	{"groups.g.subscription=shared", "groups.g.dead_letter=true", "groups.g.retry={delay: 1s}"},
	{"groups.g.runner=lambda"},
	{"cluster.nodes=3", "topics.t.replicas=3", "topics.t.compact=true"},
	{"groups.g.invoke=async"},
	{"groups.g.native.removeOnFail=true"},
	{"topics.t.retention=1d", "events=[{at: 1s, crash: g, for: 30d}]"},
	{"groups.g.overflow=reject-publish", "groups.g.native.group.protocol=consumer"},
	{"groups.g.native={rabbit_version: 4.3, x-delayed-retry-type: all, x-delayed-retry-min: 1000}"},
	{`groups.g.native.filter={"k": ["v"]}`},
}

func planFor(brokers *catalog.Catalog, changes ...string) *plan.Plan {
	s, err := scenario.Parse("x.yaml", []byte(base), changes...)
	if err != nil {
		return nil
	}
	p, _ := plan.New(brokers, s)
	return p
}

// dump writes out all that the engine is given. Filters are told apart by what they pass.
func dump(out *strings.Builder, v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		if !v.IsNil() && v.Type() != reflect.TypeFor[*scenario.Producer]() {
			dump(out, v.Elem())
		}
	case reflect.Struct:
		for i := range v.NumField() {
			dump(out, v.Field(i))
		}
	case reflect.Slice:
		for i := range v.Len() {
			dump(out, v.Index(i))
		}
	case reflect.Func:
		if passes, ok := v.Interface().(filter.Filter); ok && passes != nil {
			fmt.Fprint(out, passes(filter.Message{Subject: "a.b"}), passes(filter.Message{Subject: "x", Headers: map[string]any{"k": "v"}}))
		}
		fmt.Fprint(out, v.Pointer())
	default:
		fmt.Fprint(out, v)
	}
	out.WriteByte(';')
}

func valuesFor(key settings.Key, f *catalog.Fact) []any {
	special := map[settings.Key][]any{
		settings.Filter: {"x", `{"k": ["v"]}`, `'attributes.k = "v"'`}, settings.DeadLetter: {true, false},
		settings.Alternate: {"other"}, settings.Workers: {2, 3}, settings.RetryMultiplier: {2, 3}, settings.RetryBackoff: {true}, settings.Version: {"3.13", "4.3"}, settings.OffsetsRetention: {"2m", "3m"},
	}
	if special[key] != nil || f == nil {
		return special[key]
	}
	var choices []any
	for _, word := range slices.Sorted(maps.Values(f.Choices)) {
		choices = append(choices, word)
	}
	return map[string][]any{
		"duration": {"2s", "3s"}, "durations": {"2s", "3s"}, "count": {2, 3}, "size": {"2KB", "3KB"},
		"bool": {true, false}, "text": {"other"}, "choice": choices,
	}[f.Type]
}

// withDefault returns the data with another default for a setting that a scenario has no name for.
func withDefault(brokers *catalog.Catalog, key settings.Key, value any) *catalog.Catalog {
	changed := *brokers
	changed.Brokers = nil
	for _, b := range brokers.Brokers {
		changed.Brokers = append(changed.Brokers, withOwnDefault(b, key, value))
	}
	changed.Clients = nil
	for _, client := range brokers.Clients {
		own := *client
		own.Broker = *withOwnDefault(&client.Broker, key, value)
		changed.Clients = append(changed.Clients, &own)
	}
	return &changed
}

func withOwnDefault(b *catalog.Broker, key settings.Key, value any) *catalog.Broker {
	own := *b
	if f := b.Settings[key.String()]; f != nil {
		fact := *f
		fact.Value, own.Settings = fmt.Sprint(value), maps.Clone(b.Settings)
		own.Settings[key.String()] = &fact
	}
	return &own
}

// vary plans a scenario with several values of one setting. It says whether the
// model declared the setting, and whether the engine's plan depends on it.
func vary(brokers *catalog.Catalog, mode []string, key settings.Key, f *catalog.Fact) (declared, reaches bool) {
	first := planFor(brokers, mode...)
	plans := []*plan.Plan{first}
	for _, value := range valuesFor(key, f) {
		change := fmt.Sprint(first.Groups[0].Set.Change(key, value))
		if strings.Contains(change, ".native.=") {
			plans = append(plans, planFor(withDefault(brokers, key, value), mode...))
		} else {
			plans = append(plans, planFor(brokers, append(slices.Clone(mode), change)...))
		}
	}
	dumps := map[string]bool{}
	for _, p := range plans {
		if p != nil {
			var out strings.Builder
			dump(&out, reflect.ValueOf(p.Engine))
			dumps[out.String()], declared = true, declared || p.Groups[0].Set.Supports(key)
		}
	}
	return declared, len(dumps) > 1
}

func TestADeclaredSettingReachesThePlanAndNoOtherDoes(t *testing.T) {
	brokers := catalogtest.BuiltIn(t)
	var setUps [][]string
	for _, id := range plan.Runnable(brokers) {
		setUps = append(setUps, []string{"broker=" + id})
	}
	for _, client := range brokers.Clients {
		setUps = append(setUps, []string{"broker=" + client.Brokers[len(client.Brokers)-1], "groups.g.client=" + client.ID})
	}
	for _, setUp := range setUps {
		declared, reaches := map[settings.Key]bool{}, map[settings.Key]bool{}
		for _, mode := range modes {
			mode = append(slices.Clone(setUp), mode...)
			p := planFor(brokers, mode...)
			if p == nil {
				continue
			}
			for _, key := range p.Groups[0].Set.Keys() {
				set := p.Groups[0].Set
				f := cmp.Or(set.Broker.Settings[key.String()], brokers.Get("lambda").Settings[key.String()])
				if set.IsClients(key) {
					f = set.Client.Settings[key.String()]
				}
				if f != nil && f.Scope == "producer" || valuesFor(key, f) == nil {
					continue
				}
				if declared[key] && reaches[key] && p.Groups[0].Set.Supports(key) {
					continue // This mode can show nothing new.
				}
				isDeclared, doesReach := vary(brokers, mode, key, f)
				if doesReach && !isDeclared {
					t.Errorf("%q: %s changes the plan, but the model does not declare it", mode, key)
				}
				declared[key], reaches[key] = declared[key] || isDeclared, reaches[key] || doesReach
			}
		}
		for key := range declared {
			if declared[key] && !reaches[key] {
				t.Errorf("%s declares %s, but no value of it changes the plan", setUp, key)
			}
		}
	}
}

func TestAProducersSettingsReachThePlan(t *testing.T) {
	brokers := catalogtest.BuiltIn(t)
	for _, id := range plan.Runnable(brokers) {
		p := planFor(brokers, "broker="+id, "groups.g.priorities=9", "producers.1.priority=5", "producers.1.ttl=5ns", "producers.1.delay=5ns")
		got := p.Engine.Producers[0]
		for name, applied := range map[string]bool{"priority": got.Priority == 5, "message_ttl": got.TTL == 5, "delay": got.Delay == 5} {
			if listed := brokers.Get(id).Settings[name] != nil; listed != applied {
				t.Errorf("%s: %s is listed: %t, but applied: %t", id, name, listed, applied)
			}
		}
	}
}

func TestAMistakeInATeamsDataIsReported(t *testing.T) {
	for want, f := range map[string]*catalog.Fact{
		"Did you mean ack_timeout?": {Key: "ack_timeut", Type: "duration", Value: "5s"},
		"Write type: duration.":     {Key: "ack_timeout", Type: "count", Value: "5"},
	} {
		brokers := withDefault(catalogtest.BuiltIn(t), settings.AckTimeout, "5s")
		brokers.Get("sqs").Settings[f.Key] = f
		if notes := planFor(brokers, "broker=sqs").Notes; !slices.ContainsFunc(notes, func(n settings.Note) bool { return strings.Contains(n.Text, want) }) {
			t.Errorf("want %q in %+v", want, notes)
		}
	}
}
