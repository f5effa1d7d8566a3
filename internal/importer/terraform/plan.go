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
	instances []*instance
	// byBlock holds the instances of each resource block, by module and address without an index.
	byBlock map[string][]*instance
	// afterUnknown marks, by address, the values that only an apply can tell.
	afterUnknown map[string]*node
	root         *module
	// variables holds the values of the root module's variables.
	variables *node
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

// ReadPlan returns the resources of a plan or a state, in the file's order.
func ReadPlan(t *topology.Topology, root *node, scope string) []*cloud.Resource {
	p := newPlan(root)
	var resources []*cloud.Resource
	for _, in := range p.instances {
		kind := yamlfile.String(yamlfile.Get(in.node, "type"))
		var values *node
		if isWanted(kind) {
			values = p.complete(in)
		}
		resources = append(resources, newResource(t, scope, kind, yamlfile.String(yamlfile.Get(in.node, "name")), t.Place(in.node, in.address), values))
	}
	return resources
}

func newPlan(root *node) *planFile {
	p := &planFile{variables: yamlfile.Get(root, "variables"), byBlock: map[string][]*instance{}, afterUnknown: map[string]*node{}}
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
	p.fill(in, values, p.afterUnknown[in.address], yamlfile.Get(in.module.blocks[block], "expressions"), false)
	return values
}

func hide(value, sensitive *node) {
	if value != nil && yamlfile.String(sensitive) == "true" {
		*value = *topology.Unknown("sensitive")
	}
	for key, inner := range yamlfile.Pairs(sensitive) {
		hide(yamlfile.Get(value, key.Value), inner)
	}
	if yamlfile.IsList(sensitive) && yamlfile.IsList(value) {
		hide(topology.First(value), topology.First(sensitive))
	}
}

// dynamicBlocks are the blocks that the provider never fills in by itself. A plan lists no expressions
// for a dynamic block, so an unknown value in one of these is set although no expression says so.
var dynamicBlocks = []string{
	"dead_letter_policy", "retry_policy", "push_config", "scaling_config", "destination_config", "dead_letter_config", "sqs_target", "filter_criteria",
}

// fill adds the unknown values that the configuration sets. The others are left to their defaults.
func (p *planFile) fill(in *instance, values, unknowns, expressions *node, dynamic bool) {
	for key, mark := range yamlfile.Pairs(unknowns) {
		expression := yamlfile.Get(expressions, key.Value)
		dynamic := dynamic || expression == nil && slices.Contains(dynamicBlocks, key.Value)
		switch {
		case !yamlfile.IsMap(values) || expression == nil && !dynamic:
		case yamlfile.IsList(mark) || yamlfile.IsMap(mark):
			p.fill(in, topology.First(yamlfile.Get(values, key.Value)), topology.First(mark), topology.First(expression), dynamic)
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
