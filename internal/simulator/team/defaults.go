package team

import (
	"reflect"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/plan"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// readDefaults reads the defaults section, by broker id and setting key.
func readDefaults(f *yamlfile.File, brokers *catalog.Catalog) map[string]map[string]catalog.TeamDefault {
	section := yamlfile.Get(f.Root, "defaults")
	if !yamlfile.IsNull(section) && !yamlfile.IsMap(section) {
		f.Fail(section, "defaults must hold keys and values", "write it like kafka: {ack_timeout: 60s}")
	}
	all := map[string]map[string]catalog.TeamDefault{}
	for id, values := range yamlfile.Pairs(section) {
		switch b := brokers.Get(yamlfile.Fold(id.Value)); {
		case b == nil:
			f.Fail(id, "unknown broker "+yamlfile.Quote(id.Value), diag.Suggest(id.Value, brokers.IDs()))
		case all[b.ID] != nil:
			f.Fail(id, b.ID+" has defaults twice", "join the two")
		case yamlfile.IsNull(values):
		case !yamlfile.IsMap(values):
			f.Fail(values, b.ID+" must hold keys and values", "write it like {ack_timeout: 60s}")
		default:
			defaults, problems := readBroker(*f, brokers, b, values)
			all[b.ID], f.Problems = defaults, append(f.Problems, problems...)
		}
	}
	return all
}

// readBroker reads one broker's defaults by planning a scenario that sets them.
// They therefore take the same names, units and checks as in a scenario.
func readBroker(f yamlfile.File, brokers *catalog.Catalog, b *catalog.Broker, values *yamlfile.Node) (map[string]catalog.TeamDefault, diag.List) {
	f.Problems = nil
	p := newProbe(b)
	for key, value := range yamlfile.Pairs(values) {
		p.add(key, value)
	}
	f.Root = p.tree()
	s, err := scenario.FromTree(&f)
	if err != nil {
		return nil, diag.From(err)
	}
	planned, err := plan.New(brokers, s)
	if err != nil {
		return nil, diag.From(err)
	}
	defaults, written, problems := planned.AsTeamDefaults(b)
	for _, key := range p.leaves {
		if !slices.Contains(written, f.Pos(key)) {
			problems.Add(f.Pos(key), key.Value+" cannot have a team default with this value", "set it in each scenario, or remove it")
		}
	}
	for key, d := range defaults {
		d.Shown = asWritten(values, d.Shown)
		defaults[key] = d
	}
	return defaults, problems
}

// asWritten returns a duration in the team's own unit: 60s, and not 1m.
func asWritten(values *yamlfile.Node, text string) string {
	for _, value := range yamlfile.Pairs(values) {
		if d, err := scenario.ParseDuration(value.Value); err == nil && d.String() == text {
			return strings.TrimSpace(value.Value)
		}
	}
	return text
}

// probe is a scenario with one topic, one producer and one group.
type probe struct {
	broker                         *catalog.Broker
	topic, producer, group, native *yamlfile.Node
	// leaves are the keys that must each turn out to be a setting.
	leaves []*yamlfile.Node
}

func mapOf(key, value string) *yamlfile.Node {
	return yamlfile.NewMap(yamlfile.NewString(key), yamlfile.NewString(value))
}

func newProbe(b *catalog.Broker) *probe {
	return &probe{broker: b, topic: mapOf("name", "topic"), producer: mapOf("count", "1"), group: mapOf("name", "group"), native: yamlfile.NewMap()}
}

// add puts a setting where a scenario would have it.
func (p *probe) add(key, value *yamlfile.Node) {
	name := yamlfile.Fold(key.Value)
	has := func(t reflect.Type) bool { return slices.Contains(yamlfile.Keys(yamlfile.Fields(t)), name) }
	owner := p.native
	switch fact := p.broker.Settings[name]; {
	case name == "native" && yamlfile.IsMap(value):
		p.native.Content = append(p.native.Content, value.Content...)
		return
	case name == "name", name == "count", name == "native":
		p.leaves = append(p.leaves, key)
		return
	case has(reflect.TypeFor[scenario.Group]()):
		owner = p.group
	case has(reflect.TypeFor[scenario.Topic]()):
		owner = p.topic
	case has(reflect.TypeFor[scenario.Producer]()):
		owner = p.producer
	case strings.HasPrefix(name, "retry_") || strings.HasPrefix(name, "retry."):
		if key.Value = name[len("retry_"):]; yamlfile.Get(p.group, "retry") == nil {
			p.group.Content = append(p.group.Content, yamlfile.NewString("retry"), yamlfile.NewMap())
		}
		owner = yamlfile.Get(p.group, "retry")
	case fact != nil && fact.Name != "":
		key.Value = fact.Name
	}
	if owner.Content = append(owner.Content, key, value); owner != p.native && (name != "retry" || !yamlfile.IsMap(value)) {
		p.leaves = append(p.leaves, key)
	}
}

func (p *probe) tree() *yamlfile.Node {
	root := mapOf("broker", p.broker.ID)
	if p.broker.ID == "lambda" { // It runs a group's workers, and holds no messages itself.
		root = mapOf("broker", "sqs")
		p.group.Content = append(p.group.Content, mapOf("runner", "lambda").Content...)
	}
	p.group.Content = append(p.group.Content, yamlfile.NewString("native"), p.native)
	root.Content = append(root.Content,
		yamlfile.NewString("topics"), yamlfile.NewList(p.topic),
		yamlfile.NewString("producers"), yamlfile.NewList(p.producer),
		yamlfile.NewString("groups"), yamlfile.NewList(p.group))
	return root
}
