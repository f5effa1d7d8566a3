package hcleval

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
)

// names are those that hold inside one block only: each, count and the iterators of dynamic blocks.
type names = map[string]cty.Value

// module is one instance of a module. It evaluates each value when it is first asked for.
type module struct {
	*evaluator
	*config
	// prefix starts the addresses of its resources.
	prefix, label, caveat string
	depth                 int
	// values are the variables of a root module. Those of any other are the arguments of call, evaluated in parent.
	values    map[string]cty.Value
	parent    *module
	call      *hclsyntax.Block
	callNames names

	known    map[string]cty.Value
	expanded map[string]*expansion
	called   map[string][]*module
}

// once returns the value of an address. One that is under way is unknown, which ends a circle.
func (m *module) once(address string, evaluate func() cty.Value) cty.Value {
	if m.known == nil {
		m.known = map[string]cty.Value{}
	}
	if _, seen := m.known[address]; !seen {
		m.known[address] = cty.DynamicVal
		m.known[address] = evaluate()
	}
	return m.known[address]
}

// value evaluates an expression, with just the names in reach that it refers to.
func (m *module) value(expression hcl.Expression, own names) (v cty.Value) {
	if m.steps > maxSteps {
		return cty.DynamicVal
	}
	// cty panics on some values that Terraform itself would have refused earlier.
	defer func() {
		if recover() != nil {
			v = cty.DynamicVal
		}
	}()
	wanted := map[string]map[string][]string{}
	for _, traversal := range expression.Variables() {
		steps := attributeSteps(traversal)
		if wanted[steps[0]] == nil {
			wanted[steps[0]] = map[string][]string{}
		}
		wanted[steps[0]][steps[1]] = append(wanted[steps[0]][steps[1]], steps[2])
	}
	variables := maps.Clone(own)
	if variables == nil {
		variables = names{}
	}
	for root, members := range wanted {
		if _, isOwn := own[root]; !isOwn {
			object := names{}
			for name, attributes := range members {
				object[name] = m.member(root, name, attributes)
			}
			variables[root] = cty.ObjectVal(object)
		}
	}
	// Where an expression fails, HCL returns an unknown for the part that did.
	v, _ = expression.Value(&hcl.EvalContext{Variables: variables, Functions: m.functions})
	return m.charge(v)
}

// attributeSteps returns the first three names of a reference, without its indexes. A missing one is "".
func attributeSteps(traversal hcl.Traversal) []string {
	steps := []string{traversal.RootName()}
	for _, step := range traversal {
		if attribute, ok := step.(hcl.TraverseAttr); ok {
			steps = append(steps, attribute.Name)
		}
	}
	return append(steps, "", "")
}

// member returns root.name. Of a module's outputs, and of a type's data sources, it evaluates only those named.
func (m *module) member(root, name string, attributes []string) cty.Value {
	address := root + "." + name
	switch b := m.blocks[address]; {
	case root == "local" && m.locals[name] != nil:
		return m.once(address, func() cty.Value { return m.value(m.locals[name].Expr, nil) })
	case address == "path.module":
		relative, _ := filepath.Rel(m.root.dir, m.dir) // both start from the same folder
		return cty.StringVal(filepath.ToSlash(relative))
	case address == "path.root":
		return cty.StringVal(".")
	case root == "data":
		sources := names{}
		for _, label := range attributes {
			sources[label] = m.once(address+"."+label, func() cty.Value { return m.dataSource(name, address+"."+label) })
		}
		return cty.ObjectVal(sources)
	case b == nil:
		return cty.DynamicVal
	case root == "var":
		return m.once(address, func() cty.Value { return m.variable(name, b) })
	case root == "module":
		return m.once(address+" "+strings.Join(attributes, " "), func() cty.Value { return m.outputs(address, b, attributes) })
	case b.Type == "resource":
		return m.once(address, func() cty.Value { return m.resource(address, b) })
	}
	return cty.DynamicVal
}

func (m *module) variable(name string, declaration *hclsyntax.Block) cty.Value {
	if constant(declaration, "sensitive") == true {
		return cty.DynamicVal // so that it reaches no output
	}
	v, given := m.values[name]
	if m.call != nil && m.call.Body.Attributes[name] != nil {
		v, given = m.parent.value(m.call.Body.Attributes[name].Expr, m.callNames), true
	}
	if !given || v.IsNull() && constant(declaration, "nullable") == false {
		fallback := declaration.Body.Attributes["default"]
		if fallback == nil {
			return cty.DynamicVal
		}
		v, _ = fallback.Expr.Value(nil)
	}
	constraint := declaration.Body.Attributes["type"]
	if constraint == nil {
		return v
	}
	kind, defaults, diagnostics := typeexpr.TypeConstraintWithDefaults(constraint.Expr)
	if diagnostics.HasErrors() {
		return v // such as type = "string", from before Terraform 0.12
	}
	if defaults != nil && !v.IsNull() {
		v = defaults.Apply(v)
	}
	if converted, err := convert.Convert(v, kind); err == nil {
		return converted
	}
	return cty.DynamicVal
}

// expansion is the instances that count or for_each makes of a block.
type expansion struct {
	items []item
	// gather puts a value for each item together, as references to the block see them.
	gather func(values []cty.Value) cty.Value
	// unknown is the count or for_each if its value is unknown. One item then stands for all.
	unknown *hclsyntax.Attribute
}

type item struct {
	// index is as in an address, brackets included.
	index string
	names names
}

func (i item) suffix() string {
	if key := strings.Trim(i.index, `[]"`); key != "" && i.index != "[0]" {
		return "-" + key
	}
	return ""
}

func (m *module) expand(address string, b *hclsyntax.Block) *expansion {
	if m.expanded == nil {
		m.expanded = map[string]*expansion{}
	}
	if m.expanded[address] == nil {
		x := &expansion{items: []item{{}}, gather: func(values []cty.Value) cty.Value { return values[0] }}
		if count := b.Body.Attributes["count"]; count != nil {
			x = m.expandCount(count)
		} else if forEach := b.Body.Attributes["for_each"]; forEach != nil {
			x = m.expandForEach(forEach)
		}
		if m.instances += len(x.items); m.instances > MaxInstances {
			x = &expansion{gather: func([]cty.Value) cty.Value { return cty.DynamicVal }}
		}
		m.expanded[address] = x
	}
	return m.expanded[address]
}

func (m *module) expandCount(count *hclsyntax.Attribute) *expansion {
	x := &expansion{gather: cty.TupleVal}
	v, err := convert.Convert(m.value(count.Expr, nil), cty.Number)
	n := int64(1)
	if err != nil || !v.IsKnown() || v.IsNull() {
		x.unknown = count
	} else {
		n, _ = v.AsBigFloat().Int64()
	}
	for i := range min(n, MaxInstances+1) {
		x.items = append(x.items, item{"[" + strconv.FormatInt(i, 10) + "]", names{"count": cty.ObjectVal(names{"index": cty.NumberIntVal(i)})}})
	}
	return x
}

func (m *module) expandForEach(forEach *hclsyntax.Attribute) *expansion {
	unknown := &expansion{items: []item{{names: names{"each": cty.DynamicVal}}}, unknown: forEach, gather: func([]cty.Value) cty.Value { return cty.DynamicVal }}
	v := m.value(forEach.Expr, nil)
	if !isCollection(v) {
		return unknown
	}
	var keys []string
	x := &expansion{gather: func(values []cty.Value) cty.Value {
		object := names{}
		for i, key := range keys {
			object[key] = values[i]
		}
		return cty.ObjectVal(object)
	}}
	for key, value := range v.Elements() {
		if !key.IsKnown() || key.IsNull() || key.Type() != cty.String {
			return unknown
		}
		keys = append(keys, key.AsString())
		x.items = append(x.items, item{"[" + strconv.Quote(key.AsString()) + "]", names{"each": cty.ObjectVal(names{"key": key, "value": value})}})
	}
	return x
}

func (x *expansion) each(value func(i int, it item) cty.Value) cty.Value {
	values := make([]cty.Value, len(x.items))
	for i, it := range x.items {
		values[i] = value(i, it)
	}
	return x.gather(values)
}

// children returns the instances of a local module.
func (m *module) children(address string, call *hclsyntax.Block) []*module {
	if m.called == nil {
		m.called = map[string][]*module{}
	}
	if items := m.expand(address, call).items; m.called[address] == nil {
		for _, it := range items {
			m.called[address] = append(m.called[address], &module{
				evaluator: m.evaluator, config: m.configs[m.calledDir(call)], prefix: m.prefix + address + it.index + ".",
				label: call.Labels[0] + it.suffix(), caveat: m.caveat, depth: m.depth + 1, parent: m, call: call, callNames: it.names,
			})
		}
	}
	return m.called[address]
}

// outputs returns a module call with the outputs that are named, or with all if one of the names is "".
// Two modules may each use an output of the other, so no more is evaluated than is asked for.
func (m *module) outputs(address string, call *hclsyntax.Block, wanted []string) cty.Value {
	if m.configs[m.calledDir(call)] == nil || m.depth >= maxModuleDepth {
		return cty.DynamicVal
	}
	children := m.children(address, call)
	return m.expand(address, call).each(func(i int, _ item) cty.Value {
		child, object := children[i], names{}
		for own, b := range child.blocks {
			if b.Type != "output" || !slices.Contains(wanted, "") && !slices.Contains(wanted, b.Labels[0]) {
				continue
			}
			object[b.Labels[0]] = child.once(own, func() cty.Value {
				if a := b.Body.Attributes["value"]; a != nil && constant(b, "sensitive") != true {
					return child.value(a.Expr, nil)
				}
				return cty.DynamicVal
			})
		}
		return cty.ObjectVal(object)
	})
}

// identities are the attributes by which one resource refers to another.
var identities = []string{"id", "arn", "url", "name", "function_name", "qualified_arn", "invoke_arn", "version"}

// resource returns a resource as references see it: its arguments, and a placeholder for each identity.
func (m *module) resource(address string, b *hclsyntax.Block) cty.Value {
	return m.expand(address, b).each(func(_ int, it item) cty.Value {
		object := names{}
		for name, a := range b.Body.Attributes {
			if !isMeta(name) && (name == "name" || m.Wanted(b.Labels[0])) {
				object[name] = m.value(a.Expr, it.names)
			}
		}
		for _, name := range identities {
			if v, set := object[name]; !set || !v.IsKnown() || v.IsNull() {
				object[name] = cty.StringVal(topology.Placeholder(m.prefix + address + it.index))
			}
		}
		return cty.ObjectVal(object)
	})
}

// lookUps gives, for each data source that finds a messaging resource by its name, how the resource's ARN starts.
var lookUps = map[string]string{
	"aws_sqs_queue":            "arn:aws:sqs:${region}:${account}:",
	"aws_sns_topic":            "arn:aws:sns:${region}:${account}:",
	"aws_lambda_function":      "arn:aws:lambda:${region}:${account}:function:",
	"aws_cloudwatch_event_bus": "arn:aws:events:${region}:${account}:event-bus/",
	"google_pubsub_topic":      "projects/${project}/topics/",
}

// dataSource is unknown, unless it names a resource that another of the files may declare.
func (m *module) dataSource(kind, address string) cty.Value {
	b := m.blocks[address]
	if b == nil || lookUps[kind] == "" {
		return cty.DynamicVal
	}
	return m.expand(address, b).each(func(_ int, it item) cty.Value {
		name := topology.Placeholder(m.prefix + address + it.index)
		if a := cmp.Or(b.Body.Attributes["name"], b.Body.Attributes["function_name"]); a != nil {
			if v := m.value(a.Expr, it.names); v.IsKnown() && !v.IsNull() && v.Type() == cty.String {
				name = v.AsString()
			}
		}
		object := names{}
		for _, identity := range identities {
			object[identity] = cty.StringVal(lookUps[kind] + name)
		}
		object["name"], object["function_name"] = cty.StringVal(name), cty.StringVal(name)
		return cty.ObjectVal(object)
	})
}
