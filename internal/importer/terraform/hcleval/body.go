package hcleval

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// isMeta reports whether an argument or a block is for Terraform itself, and not for the provider.
func isMeta(name string) bool {
	return slices.Contains([]string{"count", "for_each", "depends_on", "provider", "lifecycle", "provisioner", "connection", "timeouts"}, name)
}

// body evaluates a block into the shape that a plan has. An unknown value is a placeholder that is named after its address.
func (m *module) body(body *hclsyntax.Body, own names, address string) *yamlfile.Node {
	values := yamlfile.NewMap()
	for _, name := range slices.Sorted(maps.Keys(body.Attributes)) {
		if a := body.Attributes[name]; !isMeta(name) {
			values.Content = append(values.Content, m.keyAt(name, a.NameRange), toNode(m.partly(a.Expr, own, address+"."+name), address+"."+name))
		}
	}
	for _, b := range body.Blocks {
		name, items := b.Type, []*yamlfile.Node(nil)
		switch {
		case isMeta(name):
		case name == "dynamic" && len(b.Labels) == 1:
			name = b.Labels[0]
			items = m.dynamic(b, own, address+"."+name)
		default:
			items = append(items, m.body(b.Body, own, address+"."+name))
		}
		if list := yamlfile.Get(values, name); yamlfile.IsList(list) {
			list.Content = append(list.Content, items...)
		} else if len(items) > 0 {
			values.Content = append(values.Content, m.keyAt(name, b.TypeRange), yamlfile.NewList(items...))
		}
	}
	return values
}

func (m *module) dynamic(b *hclsyntax.Block, own names, address string) (items []*yamlfile.Node) {
	forEach := b.Body.Attributes["for_each"]
	content := slices.IndexFunc(b.Body.Blocks, func(inner *hclsyntax.Block) bool { return inner.Type == "content" })
	if forEach == nil || content < 0 {
		return nil
	}
	all, iterator := m.value(forEach.Expr, own), b.Labels[0]
	if !isCollection(all) {
		return []*yamlfile.Node{topology.Unknown(address)}
	}
	if a := b.Body.Attributes["iterator"]; a != nil {
		iterator = hcl.ExprAsKeyword(a.Expr)
	}
	for key, value := range all.Elements() {
		inner := names{iterator: cty.ObjectVal(names{"key": key, "value": value})}
		for name, v := range own {
			if name != iterator {
				inner[name] = v
			}
		}
		items = append(items, m.body(b.Body.Blocks[content].Body, inner, address))
	}
	return items
}

// partly evaluates an argument. Of a text with unknown parts it keeps the rest, as an ARN
// still names its queue where the account is unknown.
func (m *module) partly(expression hclsyntax.Expression, own names, address string) cty.Value {
	v := m.value(expression, own)
	template, isTemplate := expression.(*hclsyntax.TemplateExpr)
	if v.IsKnown() || !isTemplate {
		return v
	}
	var text strings.Builder
	for _, part := range template.Parts {
		if piece, err := convert.Convert(m.value(part, own), cty.String); err == nil && piece.IsKnown() && !piece.IsNull() {
			text.WriteString(piece.AsString())
		} else if references := part.Variables(); len(references) == 1 && own[references[0].RootName()] == cty.NilVal {
			// The same reference gives the same text, so that a name and an ARN that both use it still match.
			text.WriteString(topology.Placeholder(m.prefix + strings.Trim(strings.Join(attributeSteps(references[0]), "."), ".")))
		} else {
			text.WriteString(topology.Placeholder(strings.ReplaceAll(address, `"`, "")))
		}
	}
	return cty.StringVal(text.String())
}

func toNode(v cty.Value, address string) *yamlfile.Node {
	switch kind := v.Type(); {
	case !v.IsKnown():
		return topology.Unknown(address)
	case v.IsNull():
		return topology.Word("null")
	case kind == cty.String:
		return yamlfile.NewString(strings.ReplaceAll(v.AsString(), unknownInJSON, topology.Placeholder(strings.ReplaceAll(address, `"`, ""))))
	case kind == cty.Number:
		return topology.Word(v.AsBigFloat().Text('f', -1))
	case kind == cty.Bool:
		return topology.Word(strconv.FormatBool(v.True()))
	case kind.IsObjectType() || kind.IsMapType():
		mapping := yamlfile.NewMap()
		for key, value := range v.Elements() {
			mapping.Content = append(mapping.Content, yamlfile.NewString(key.AsString()), toNode(value, address))
		}
		return mapping
	}
	list := yamlfile.NewList()
	for _, value := range v.Elements() {
		list.Content = append(list.Content, toNode(value, address))
	}
	return list
}
