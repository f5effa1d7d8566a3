package coverage

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
)

// Run is a scenario, how its brokers set it up, and what came of it.
type Run struct {
	Scenario *scenario.Scenario
	Layout   *simulator.Layout
	Result   *result.Result
}

// part is one piece of a run: a topic, a producer, a group or the whole.
type part struct {
	broker, client string
	// signs has the keys that it sets, as in retry.delay; its events, as in
	// event:crash; its causes of loss, as in lost:expired; and a few words for
	// what follows from values, as in several-workers.
	signs []string
}

func (p *part) when(holds bool, sign string) {
	if holds {
		p.signs = append(p.signs, sign)
	}
}

// addKeys adds the key of every field that is set. It finds them by reflection,
// so that a key which is added to the format later cannot be missed.
func (p *part) addKeys(prefix string, v reflect.Value) {
	for i := range v.NumField() {
		field, value := v.Type().Field(i), v.Field(i)
		tag, _, _ := strings.Cut(field.Tag.Get("yaml"), ",")
		if !field.IsExported() || tag == "-" || value.IsZero() {
			continue
		}
		key := prefix + cmp.Or(tag, strings.ToLower(field.Name))
		if value = reflect.Indirect(value); key == "dead_letter" && value.IsZero() {
			continue
		}
		p.signs = append(p.signs, key)
		switch key {
		case "client":
			p.client = value.String()
		case "retry", "handler", "dead_letter":
			p.addKeys(key+".", value)
		case "bindings":
			for b := range value.Len() {
				p.addKeys(key+".", value.Index(b))
			}
		}
	}
}

// signsOf splits a run into its parts.
func signsOf(r Run) (parts []part) {
	s, brokerOf := r.Scenario, map[string]string{}
	var brokers []string
	for i, t := range r.Layout.Topics {
		p := part{broker: t.Broker}
		p.addKeys("", reflect.ValueOf(s.Topics[i]))
		p.when(t.Partitions > 1, "several-partitions")
		p.when(len(s.Topics[i].Bindings) > 0, "bound-topic")
		brokerOf[t.Name], brokers, parts = t.Broker, append(brokers, t.Broker), append(parts, p)
	}
	for _, producer := range s.Producers {
		p := part{broker: brokerOf[producer.Topic]}
		p.addKeys("", reflect.ValueOf(producer))
		p.when(slices.Contains(p.signs, "native"), "native settings of a producer")
		p.when(p.client != "", "run")
		p.when(r.Result.Refused > 0, "refused")
		parts = append(parts, p)
	}
	for i, g := range r.Layout.Groups {
		brokers, parts = append(brokers, g.Broker), append(parts, groupSigns(r, i))
		if runner := s.Groups[i].Runner; runner != "" {
			parts = append(parts, part{broker: runner, signs: []string{"runner"}})
		}
	}
	whole := wholeSigns(r)
	whole.when(len(families(brokers)) > 1, "mixed")
	for _, id := range brokers {
		whole.broker = id
		parts = append(parts, whole)
	}
	return parts
}

// families reduces broker ids to their products, as the kinds of queue in one RabbitMQ are no mix.
func families(ids []string) (products []string) {
	for _, id := range ids {
		if product, _, _ := strings.Cut(id, "-"); !slices.Contains(products, product) {
			products = append(products, product)
		}
	}
	return products
}

// wholeSigns has what bears on every broker of the run.
func wholeSigns(r Run) (p part) {
	p.addKeys("", reflect.ValueOf(*r.Scenario))
	for _, e := range r.Scenario.Events {
		p.when(e.Group == "", "event:"+string(e.Kind))
		p.when(e.Kind == scenario.Restart && e.For != nil, "downtime")
	}
	p.when(len(r.Scenario.Groups) == 0, "run")
	native := slices.ContainsFunc(r.Scenario.Topics, func(t scenario.Topic) bool { return len(t.Native) > 0 }) ||
		slices.ContainsFunc(r.Scenario.Groups, func(g scenario.Group) bool { return len(g.Native) > 0 })
	for _, f := range r.Result.Findings {
		p.when(native && f.ID == unsupportedSetting, "settings that are not simulated")
	}
	return p
}

// unsupportedSetting is the id of the finding that is the only trace of an unknown name under native.
const unsupportedSetting = "unsupported-setting"

func groupSigns(r Run, i int) part {
	g, layout, outcome := &r.Scenario.Groups[i], r.Layout.Groups[i], r.Result.Groups[i]
	p := part{broker: layout.Broker, signs: []string{"run"}}
	p.addKeys("", reflect.ValueOf(*g))
	// The layout has the native settings under their shared keys.
	for key, setting := range layout.Settings {
		p.when(setting.Given && (key != "dead_letter" || setting.Value != "false"), key)
	}
	source := g.Bindings[0].Topic
	p.when(slices.ContainsFunc(r.Scenario.Groups, func(other scenario.Group) bool {
		return other.Name != g.Name && other.Bindings[0].Topic == source
	}), "fan-out")
	p.when(slices.ContainsFunc(g.Bindings, func(b scenario.Binding) bool { return b.Topic != source }), "several-topics")
	p.when(len(outcome.Workers) > 1, "several-workers")
	p.when(g.Concurrency != nil && *g.Concurrency > 1, "several-handlers")
	p.when(g.Ack == "auto" || layout.Settings["ack"].Value == "auto", "auto-ack")
	response := cmp.Or(g.OnFailure, "retry")
	p.when(outcome.Failures > 0, "failed:"+response)
	p.when(outcome.Timeouts+outcome.Evictions > 0, "timed-out")
	p.when(outcome.DeadLettered > 0, "dead-lettered")
	p.when(outcome.HeldBy["exhausted"] > 0 || outcome.DeadLettered > 0 && outcome.Failures > 0 && response == "retry", "exhausted")
	for cause, n := range outcome.LostBy {
		p.when(n > 0, "lost:"+cause)
	}
	workers := layout.Workers
	for _, e := range r.Scenario.Events {
		p.when(e.Group == g.Name, "event:"+string(e.Kind))
		if e.Group == g.Name && e.Kind == scenario.Scale {
			p.when(e.To > workers || e.For != nil, "scale-up")
			p.when(e.To < workers || e.For != nil, "scale-down")
			workers = e.To
		}
	}
	return p
}
