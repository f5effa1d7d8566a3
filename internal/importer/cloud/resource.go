// Package cloud gives one view of a cloud resource, whether CloudFormation or Terraform declares
// it, so that the rules of each service are written once.
package cloud

import (
	"encoding/json"
	"regexp"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

type node = yamlfile.Node

// Resource is a cloud resource, or a part of one, in CloudFormation, Terraform or a Serverless
// Framework file. Its properties are asked for by their CloudFormation names.
//
// A value that only deployment can tell reads as ${WHAT}; a reference to
// another resource reads as ${ID}.
type Resource struct {
	*topology.Topology
	// ID is what references use, and Label what the scenario calls it.
	ID, Label, Kind string
	// Scope is the stack or the root module in which ID is unique.
	Scope string
	// Exports are the references by which other stacks reach it.
	Exports []string
	// Caveat is passed on to its group; see topology.Group.
	Caveat     string
	At         topology.Place
	Properties *node
	// Defaults holds what the resource inherits, and DefaultsOf names that section.
	Defaults   *node
	DefaultsOf string
	// Spell, if set, turns a CloudFormation name into the file's own.
	Spell func(name string) string
	// Paths gives the file's own path for a CloudFormation path. Both are joined by dots.
	Paths map[string]string
	// Implied holds, by CloudFormation path, the values that the format supplies where the file has none.
	Implied map[string]*node
	// Resolve evaluates an expression, but not those inside its result.
	Resolve func(*node) *node
}

// Get looks up a property by its path.
func (r *Resource) Get(path ...string) topology.Field {
	whole := strings.Join(path, ".")
	if own := r.Paths[whole]; own != "" {
		path = strings.Split(own, ".")
	}
	f := r.walk(r.Properties, path)
	if f.Given {
		return f
	}
	if inherited := r.walk(r.Defaults, path); inherited.Given {
		inherited.Of = r.DefaultsOf
		return inherited
	}
	if n := r.Resolve(r.Implied[whole]); n != nil {
		f.Given, f.Unknown, f.Value = true, topology.IsUnknown(n), n
	}
	return f
}

// Self returns a reference to the resource.
func (r *Resource) Self() topology.Field {
	return topology.Field{Place: r.At, Value: topology.Unknown(r.ID), Scope: r.Scope}
}

// Unread lists the properties that no reader has used; see topology.ListUnread.
func (r *Resource) Unread(unrelated string) {
	r.ListUnread(r.At, r.Resolve(r.Properties), "id arn url name description tags* labels effective* terraform* region project "+unrelated)
}

// Visit calls see for each single value among the properties, with the keys that lead to it.
func (r *Resource) Visit(see func(path string, f topology.Field)) {
	budget := 10_000 // an expression can refer to itself
	var visit func(path string, n *node)
	visit = func(path string, n *node) {
		if budget--; budget < 0 {
			return
		}
		switch n = r.Resolve(n); {
		case yamlfile.IsMap(n):
			for key, value := range yamlfile.Pairs(n) {
				visit(path+"."+key.Value, value)
			}
		case yamlfile.IsList(n):
			for _, item := range n.Content {
				visit(path, item)
			}
		case n != nil:
			see(path, topology.Field{Place: r.At, Value: n, Scope: r.Scope})
		}
	}
	visit("", r.Properties)
}

func (r *Resource) walk(n *node, path []string) topology.Field {
	f := topology.Field{Place: topology.Place{Pos: r.At.Pos, Of: r.At.Of}, Scope: r.Scope}
	names := make([]string, len(path))
	for i, name := range path {
		if n = r.inner(n); r.Spell != nil && (yamlfile.Index(n, name) < 0 || n.Content[yamlfile.Index(n, name)].Value != name) {
			name = r.Spell(name)
		}
		names[i] = name
		if topology.IsUnknown(n) {
			continue
		}
		if at := yamlfile.Index(n, name); at < 0 {
			n = nil
		} else {
			if r.MarkRead(n.Content[at]); n.Content[at].Line > 0 {
				f.Pos = r.Pos(n.Content[at])
			}
			n = r.Resolve(n.Content[at+1])
		}
	}
	f.Name = strings.Join(names, ".")
	// Terraform prints an empty string for what is not set.
	if !yamlfile.IsNull(n) && (!yamlfile.IsScalar(n) || n.Value != "") {
		f.Given, f.Unknown, f.Value = true, topology.IsUnknown(n), n
	}
	return f
}

// barePlaceholder finds an unknown number in JSON text, where it stands without quotes.
var barePlaceholder = regexp.MustCompile(`("\s*:\s*)(\$\{[^}"]*\})`)

// inner returns the mapping that n stands for: itself, a Terraform block, or JSON in a string.
func (r *Resource) inner(n *node) *node {
	switch n = r.Resolve(n); {
	case yamlfile.IsList(n):
		return topology.First(n)
	case yamlfile.IsScalar(n) && strings.HasPrefix(strings.TrimSpace(n.Value), "{"):
		text := []byte(n.Value)
		if !json.Valid(text) {
			text = barePlaceholder.ReplaceAll(text, []byte(`$1"$2"`))
		}
		if !json.Valid(text) {
			break
		}
		if file, err := yamlfile.Parse(diag.Pos{}, text, yamlfile.Ordinary); err == nil {
			unplace(file.Root)
			return file.Root
		}
	}
	return n
}

// unplace forgets the positions inside a string, which are not the file's.
func unplace(n *node) {
	n.Line = 0
	for _, child := range n.Content {
		unplace(child)
	}
}

// Document returns a JSON document with its expressions evaluated, or nil.
func (r *Resource) Document(f topology.Field) map[string]any {
	budget := 10_000 // far above any pattern that AWS accepts
	var plain func(n *node) any
	plain = func(n *node) any {
		if budget--; budget < 0 {
			return nil
		}
		switch n = r.Resolve(n); {
		case yamlfile.IsMap(n):
			m := map[string]any{}
			for key, value := range yamlfile.Pairs(n) {
				if r.Resolve(value) != nil {
					m[key.Value] = plain(value)
				}
			}
			return m
		case yamlfile.IsList(n):
			list := []any{}
			for _, item := range n.Content {
				if r.Resolve(item) != nil {
					list = append(list, plain(item))
				}
			}
			return list
		}
		return yamlfile.Plain(n)
	}
	document, _ := plain(r.inner(f.Value)).(map[string]any)
	if budget < 0 {
		return nil
	}
	return document
}

// Within returns a part of r whose properties are n.
func (r *Resource) Within(n *node) *Resource {
	inner := *r
	inner.Properties, inner.Defaults, inner.Paths, inner.Implied = n, nil, nil, nil
	if n != nil && n.Line > 0 {
		inner.At.Pos = r.Pos(n)
	}
	return &inner
}

// Items returns the parts of r that a list holds.
func (r *Resource) Items(name string) []*Resource {
	f := r.Get(name)
	if f.Unknown {
		r.NotModelled(f)
		return nil
	}
	var parts []*Resource
	for _, item := range yamlfile.Items(f.Value) {
		if item = r.Resolve(item); item != nil {
			parts = append(parts, r.Within(item))
		}
	}
	return parts
}

// ForKinds reads the resources of some types, in the file's order.
func ForKinds(resources []*Resource, read func(*Resource), kinds ...string) {
	for _, r := range resources {
		for _, kind := range kinds {
			if strings.EqualFold(r.Kind, kind) {
				read(r)
			}
		}
	}
}
