package cloudformation

import (
	"slices"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

type node = yamlfile.Node

// template evaluates CloudFormation's intrinsic functions, with each parameter at its default.
type template struct {
	*topology.Topology
	conditions
	root       *node
	parameters map[string]*node
	// values remembers each expression's value. One under way reads as unknown, which ends a circle.
	values map[*node]*node
	depth  int
}

// maxText keeps nested joins from growing without bound.
const maxText = 16 << 10

func newTemplate(t *topology.Topology, root *node) *template {
	section := func(name string) map[string]*node {
		items := map[string]*node{}
		for key, value := range yamlfile.Pairs(yamlfile.Get(root, name)) {
			items[key.Value] = value
		}
		return items
	}
	return &template{Topology: t, root: root, parameters: section("Parameters"), values: map[*node]*node{}, conditions: conditions{
		definitions: section("Conditions"), answers: map[string]answer{}, equal: map[string]string{}, unequal: map[[2]string]bool{},
	}}
}

// intrinsic returns the function that n calls, in either spelling, and its argument.
func intrinsic(n *node) (name string, argument *node) {
	if tag, ok := strings.CutPrefix(n.Tag, "!"); ok && tag != "" && tag[0] != '!' {
		bare := *n
		if bare.Tag = ""; yamlfile.IsScalar(n) {
			bare.Tag = "!!str"
		}
		return tag, &bare
	}
	if yamlfile.IsMap(n) && len(n.Content) == 2 {
		key := n.Content[0].Value
		if name, ok := strings.CutPrefix(key, "Fn::"); ok || key == "Ref" || key == "Condition" && yamlfile.IsScalar(n.Content[1]) {
			return name, n.Content[1]
		}
	}
	return "", nil
}

// resolve returns nil for AWS::NoValue.
func (tp *template) resolve(n *node) *node {
	if n == nil {
		return nil
	}
	value, seen := tp.values[n]
	name, argument := intrinsic(n)
	switch {
	case seen:
	case name == "":
		value = n
	case tp.depth > yamlfile.MaxDepth:
		value = topology.Unknown(name)
	default:
		tp.values[n] = topology.Unknown(name)
		tp.depth++
		value = tp.call(name, argument)
		tp.depth--
		tp.values[n] = value
	}
	// A dynamic reference is looked up at deployment, and often names a secret.
	if yamlfile.IsScalar(value) && (strings.Contains(value.Value, "{{resolve:") || len(value.Value) > maxText) {
		return topology.Unknown("resolved at deployment")
	}
	return value
}

// quietly is resolve for what does not concern messaging. It leaves a choice by a condition open,
// so that no condition is assumed, or noted, for its sake.
func (tp *template) quietly(n *node) *node {
	if n == nil {
		return nil
	}
	if name, _ := intrinsic(n); name != "" && usesConditions(n) {
		return topology.Unknown(name)
	}
	return tp.resolve(n)
}

func usesConditions(n *node) bool {
	name, _ := intrinsic(n)
	return name == "If" || slices.ContainsFunc(n.Content, usesConditions)
}

// imported is the reference to another stack's export.
func imported(name string) *node {
	return topology.Unknown(strings.NewReplacer("${", "", "}", "", ":", "-", "/", "-").Replace(name))
}

func (tp *template) str(n *node) string { return yamlfile.String(tp.resolve(n)) }

func (tp *template) call(name string, argument *node) *node {
	args := yamlfile.Items(argument)
	arg := func(i int) *node {
		if i < len(args) {
			return args[i]
		}
		return nil
	}
	switch name {
	case "Ref":
		return tp.ref(tp.str(argument))
	case "GetAtt":
		return tp.attribute(tp.str(arg(0)) + "." + tp.str(arg(1)))
	case "ImportValue":
		return imported(tp.str(argument))
	case "Sub":
		return tp.sub(tp.str(arg(0)), arg(1))
	case "If":
		if tp.holds(arg(0)) {
			return tp.resolve(arg(1))
		}
		return tp.resolve(arg(2))
	case "Join":
		return tp.join(tp.resolve(arg(0)), tp.resolve(arg(1)))
	case "Split":
		if whole := tp.resolve(arg(1)); !topology.IsUnknown(whole) && tp.str(arg(0)) != "" {
			return split(yamlfile.String(whole), tp.str(arg(0)))
		}
	case "Select":
		list := tp.resolve(arg(1))
		if i, err := strconv.Atoi(tp.str(arg(0))); err == nil && i >= 0 && yamlfile.IsList(list) && i < len(list.Content) {
			return tp.resolve(list.Content[i])
		}
	case "FindInMap":
		if found := yamlfile.Get(tp.root, "Mappings", tp.str(arg(0)), tp.str(arg(1)), tp.str(arg(2))); found != nil {
			return tp.resolve(found)
		} else if fallback := yamlfile.Get(arg(3), "DefaultValue"); fallback != nil && !topology.IsUnknown(tp.resolve(arg(1))) {
			return tp.resolve(fallback)
		}
	case "ToJsonString":
		return tp.resolve(argument)
	}
	return topology.Unknown(name)
}

func (tp *template) ref(name string) *node {
	if name == "AWS::NoValue" {
		return nil
	}
	parameter := tp.parameters[name]
	value, kind := yamlfile.Get(parameter, "Default"), yamlfile.String(yamlfile.Get(parameter, "Type"))
	secret, _ := yamlfile.ParseBool(yamlfile.String(yamlfile.Get(parameter, "NoEcho")))
	switch {
	case !yamlfile.IsScalar(value) || secret || strings.HasPrefix(kind, "AWS::SSM::"):
		return topology.Unknown(name)
	case kind == "CommaDelimitedList" || strings.HasPrefix(kind, "List<"):
		return split(value.Value, ",")
	case value.ShortTag() == "!!bool":
		return yamlfile.NewString(strings.ToLower(value.Value))
	case kind == "Number":
		return value
	}
	return yamlfile.NewString(value.Value)
}

// attribute refers to the resource itself, unless it is a nested stack with several outputs.
func (tp *template) attribute(path string) *node {
	id, name, _ := strings.Cut(strings.TrimSuffix(path, "."), ".")
	if output, ok := strings.CutPrefix(name, "Outputs."); ok {
		id += "." + output
	}
	return topology.Unknown(id)
}

func (tp *template) sub(pattern string, variables *node) *node {
	var out strings.Builder
	for out.Len() <= maxText {
		before, rest, opened := strings.Cut(pattern, "${")
		name, after, closed := strings.Cut(rest, "}")
		if !opened || !closed {
			break
		}
		out.WriteString(before)
		switch name = strings.TrimSpace(name); {
		case yamlfile.Get(variables, name) != nil:
			out.WriteString(tp.str(yamlfile.Get(variables, name)))
		case strings.HasPrefix(name, "!"):
			out.WriteString(topology.Placeholder(name[1:]))
		case strings.Contains(name, "."):
			out.WriteString(tp.attribute(name).Value)
		default:
			out.WriteString(yamlfile.String(tp.ref(name)))
		}
		pattern = after
	}
	return yamlfile.NewString(out.String() + pattern)
}

func (tp *template) join(separator, list *node) *node {
	if !yamlfile.IsList(list) || !yamlfile.IsScalar(separator) {
		return topology.Unknown("Join")
	}
	var parts []string
	size := 0
	for _, item := range list.Content {
		if item = tp.resolve(item); item != nil && size <= maxText {
			parts, size = append(parts, item.Value), size+len(item.Value)+len(separator.Value)
		}
	}
	return yamlfile.NewString(strings.Join(parts, separator.Value))
}

func split(whole, separator string) *node {
	list := yamlfile.NewList()
	for part := range strings.SplitSeq(whole, separator) {
		list.Content = append(list.Content, yamlfile.NewString(strings.TrimSpace(part)))
	}
	return list
}
