package terraform

import (
	"cmp"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/importer/cloud"
	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

type node = yamlfile.Node

// planFile is what terraform show -json prints, for a plan or a state.
//
// Before the first apply no ARN is known, and the values say nothing of what
// leads where. The configuration still lists what each expression refers to.
type planFile struct {
	*topology.Topology
	instances []*instance
	// byBlock holds the instances of each resource block, by module and address without an index.
	byBlock map[string][]*instance
	// afterUnknown marks, by address, the values that only an apply can tell.
	afterUnknown map[string]*node
	root         *module
}

// instance is one resource of the plan.
type instance struct {
	node    *node
	address string
	// index is its count or for_each key as the address has it, brackets included.
	index  string
	module *module
}

// module is one instance of a module.
type module struct {
	// prefix starts the addresses of its resources.
	prefix string
	config *node
	// call is the block that gives it its variables.
	call     *node
	parent   *module
	children map[string][]*module
	blocks   map[string]*node
}

func newPlan(t *topology.Topology) *planFile {
	root := t.File.Root
	p := &planFile{Topology: t, byBlock: map[string][]*instance{}, afterUnknown: map[string]*node{}}
	for _, change := range yamlfile.Items(yamlfile.Get(root, "resource_changes")) {
		p.afterUnknown[yamlfile.String(yamlfile.Get(change, "address"))] = yamlfile.Get(change, "change", "after_unknown")
	}
	p.root = &module{config: yamlfile.Get(root, "configuration", "root_module")}
	p.collect(yamlfile.Get(cmp.Or(yamlfile.Get(root, "planned_values"), yamlfile.Get(root, "values")), "root_module"), p.root)
	return p
}

func (p *planFile) collect(values *node, m *module) {
	m.children, m.blocks = map[string][]*module{}, map[string]*node{}
	for _, block := range yamlfile.Items(yamlfile.Get(m.config, "resources")) {
		m.blocks[yamlfile.String(yamlfile.Get(block, "address"))] = block
	}
	for _, n := range yamlfile.Items(yamlfile.Get(values, "resources")) {
		if yamlfile.String(yamlfile.Get(n, "mode")) == "data" {
			continue
		}
		// Terraform 0.12 leaves the module out of an address.
		local := strings.TrimPrefix(yamlfile.String(yamlfile.Get(n, "address")), m.prefix)
		block, index := cutIndex(local)
		in := &instance{node: n, address: m.prefix + local, index: index, module: m}
		p.instances, p.byBlock[m.prefix+block] = append(p.instances, in), append(p.byBlock[m.prefix+block], in)
	}
	for _, n := range yamlfile.Items(yamlfile.Get(values, "child_modules")) {
		address := yamlfile.String(yamlfile.Get(n, "address"))
		name, _ := cutIndex(strings.TrimPrefix(address, m.prefix+"module."))
		call := yamlfile.Get(m.config, "module_calls", name)
		child := &module{prefix: address + ".", config: yamlfile.Get(call, "module"), call: call, parent: m}
		m.children[name] = append(m.children[name], child)
		p.collect(n, child)
	}
}

func cutIndex(address string) (block, index string) {
	if i := strings.IndexByte(address, '['); i >= 0 {
		return address[:i], address[i:]
	}
	return address, ""
}

// complete returns an instance's values, with placeholders for those that are unknown or sensitive.
func (p *planFile) complete(in *instance) *node {
	block, _ := cutIndex(strings.TrimPrefix(in.address, in.module.prefix))
	values := cmp.Or(yamlfile.Get(in.node, "values"), yamlfile.NewMap())
	hide(values, yamlfile.Get(in.node, "sensitive_values"))
	p.fill(in, values, p.afterUnknown[in.address], yamlfile.Get(in.module.blocks[block], "expressions"))
	return values
}

func hide(value, sensitive *node) {
	if value != nil && yamlfile.String(sensitive) == "true" {
		*value = *cloud.Unknown("sensitive")
	}
	for key, inner := range yamlfile.Pairs(sensitive) {
		hide(yamlfile.Get(value, key.Value), inner)
	}
	if yamlfile.IsList(sensitive) && yamlfile.IsList(value) {
		hide(topology.First(value), topology.First(sensitive))
	}
}

// fill adds the unknown values that the configuration sets. The others are left to their defaults.
func (p *planFile) fill(in *instance, values, unknowns, expressions *node) {
	for key, mark := range yamlfile.Pairs(unknowns) {
		expression := yamlfile.Get(expressions, key.Value)
		switch {
		case !yamlfile.IsMap(values) || expression == nil:
		case yamlfile.IsList(mark) || yamlfile.IsMap(mark):
			p.fill(in, topology.First(yamlfile.Get(values, key.Value)), topology.First(mark), topology.First(expression))
		case yamlfile.String(mark) == "true":
			if i := yamlfile.Index(values, key.Value); i >= 0 {
				values.Content = slices.Delete(values.Content, i, i+2)
			}
			search := referenceSearch{planFile: p, from: in, seen: map[visit]bool{}}
			search.follow(in.module, expression)
			values.Content = append(values.Content, yamlfile.NewString(key.Value), search.result(key.Value))
		}
	}
}

// referenceSearch finds the resource that an expression refers to, through variables and outputs.
type referenceSearch struct {
	*planFile
	from  *instance
	seen  map[visit]bool
	found []*instance
	// outside is a reference that leads out of the plan, if there is one.
	outside string
}

type visit struct {
	module     *module
	expression *node
}

func (s *referenceSearch) follow(m *module, expression *node) {
	if s.seen[visit{m, expression}] {
		return
	}
	s.seen[visit{m, expression}] = true
	last := ""
	for _, reference := range topology.Texts(yamlfile.Get(expression, "references")) {
		// Each reference is followed by its own beginnings, which say less.
		if strings.HasPrefix(last, reference+".") || strings.HasPrefix(last, reference+"[") {
			continue
		}
		last = reference
		kind, rest, _ := strings.Cut(reference, ".")
		name, index, attribute := cutStep(rest)
		switch kind {
		case "var":
			if m.parent != nil {
				s.follow(m.parent, yamlfile.Get(m.call, "expressions", name))
			}
		case "module":
			s.followOutput(m, name, index, attribute)
		case "each", "count":
			if block, _ := cutIndex(strings.TrimPrefix(s.from.address, m.prefix)); m == s.from.module {
				s.follow(m, yamlfile.Get(m.blocks[block], "for_each_expression"))
			}
		case "local", "data":
			s.outside = reference
		default:
			s.found = append(s.found, narrow(s.byBlock[m.prefix+kind+"."+name], index, s.from.index, func(in *instance) string { return in.index })...)
		}
	}
}

func (s *referenceSearch) followOutput(m *module, name, index, output string) {
	indexOf := func(child *module) string {
		return strings.TrimSuffix(strings.TrimPrefix(child.prefix, m.prefix+"module."+name), ".")
	}
	output, _, _ = cutStep(output)
	for _, child := range narrow(m.children[name], index, s.from.index, indexOf) {
		// module.x[each.key].arn is listed without its output, so any may be meant.
		for key, value := range yamlfile.Pairs(yamlfile.Get(child.config, "outputs")) {
			if output == "" || output == key.Value {
				s.follow(child, yamlfile.Get(value, "expression"))
			}
		}
	}
}

// narrow picks the instance with the index that is written, or else with the referrer's own.
func narrow[T any](all []T, written, own string, indexOf func(T) string) []T {
	for _, index := range []string{written, own} {
		if i := slices.IndexFunc(all, func(item T) bool { return index != "" && indexOf(item) == index }); i >= 0 {
			return all[i : i+1]
		}
	}
	return all
}

// cutStep splits name["key"].rest.
func cutStep(path string) (name, index, rest string) {
	end := strings.IndexAny(path+".", ".[")
	name, rest = path[:end], path[end:]
	if closing := strings.IndexByte(rest, ']'); strings.HasPrefix(rest, "[") && closing >= 0 {
		index, rest = rest[:closing+1], rest[closing+1:]
	}
	return name, index, strings.TrimPrefix(rest, ".")
}

// referents holds the type of resource that an attribute can refer to, where there is only one.
var referents = map[string]string{
	"redrive_policy": "aws_sqs_queue", "queue_url": "aws_sqs_queue", "topic_arn": "aws_sns_topic",
	"topic": "google_pubsub_topic", "dead_letter_topic": "google_pubsub_topic",
}

// result is a reference only if there is no doubt of where it leads.
func (s *referenceSearch) result(attribute string) *node {
	found := slices.Compact(slices.DeleteFunc(s.found, func(in *instance) bool {
		return referents[attribute] != "" && referents[attribute] != yamlfile.String(yamlfile.Get(in.node, "type"))
	}))
	if len(found) == 1 {
		return cloud.Unknown(found[0].address)
	}
	return cloud.Unknown(cmp.Or(s.outside, s.from.address+"."+attribute))
}
