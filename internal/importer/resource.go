package importer

import (
	"encoding/json"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// resource is a cloud resource, or a part of one, in CloudFormation or Terraform.
// Its properties are asked for by their CloudFormation names.
//
// A value that only deployment can tell reads as ${WHAT}; a reference to
// another resource reads as ${ID}.
type resource struct {
	*Topology
	// id is what references use, and label what the scenario calls it.
	id, label, kind string
	at              Place
	properties      *node
	// defaults holds what SAM's Globals add.
	defaults *node
	// spell turns a CloudFormation name into the file's own, if they differ.
	spell func(name string) string
	// resolve evaluates an expression, but not those inside its result.
	resolve func(*node) *node
}

func placeholder(what string) string { return "${" + what + "}" }

func isUnknown(n *node) bool { return yamlfile.IsScalar(n) && strings.Contains(n.Value, "${") }

// get looks up a property by its path.
func (r *resource) get(path ...string) field {
	f := r.walk(r.properties, path)
	if !f.Given && r.defaults != nil {
		if global := r.walk(r.defaults, path); global.Given {
			global.Of = "Globals"
			return global
		}
	}
	return f
}

func (r *resource) walk(n *node, path []string) field {
	f := field{Place: Place{Pos: r.at.Pos, Of: r.at.Of}}
	names := make([]string, len(path))
	for i, name := range path {
		if n = r.inner(n); yamlfile.Index(n, name) < 0 || n.Content[yamlfile.Index(n, name)].Value != name {
			name = r.spell(name)
		}
		names[i] = name
		if isUnknown(n) {
			continue
		}
		if at := yamlfile.Index(n, name); at < 0 {
			n = nil
		} else {
			if n.Content[at].Line > 0 {
				f.Pos = r.file.Pos(n.Content[at])
			}
			n = r.resolve(n.Content[at+1])
		}
	}
	f.Name = strings.Join(names, ".")
	// Terraform prints an empty string for what is not set.
	if !yamlfile.IsNull(n) && (!yamlfile.IsScalar(n) || n.Value != "") {
		f.Given, f.Unknown, f.value = true, isUnknown(n), n
	}
	return f
}

// inner returns the mapping that n stands for: itself, a Terraform block, or JSON in a string.
func (r *resource) inner(n *node) *node {
	switch n = r.resolve(n); {
	case yamlfile.IsList(n):
		return first(n)
	case yamlfile.IsScalar(n) && json.Valid([]byte(n.Value)):
		if file, err := yamlfile.Parse(diag.Pos{}, []byte(n.Value), yamlfile.Ordinary); err == nil && yamlfile.IsMap(file.Root) {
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

// document returns a JSON document with its expressions evaluated, or nil.
func (r *resource) document(f field) map[string]any {
	budget := 10_000 // far above any pattern that AWS accepts
	var plain func(n *node) any
	plain = func(n *node) any {
		if budget--; budget < 0 {
			return nil
		}
		switch n = r.resolve(n); {
		case yamlfile.IsMap(n):
			m := map[string]any{}
			for key, value := range yamlfile.Pairs(n) {
				if r.resolve(value) != nil {
					m[key.Value] = plain(value)
				}
			}
			return m
		case yamlfile.IsList(n):
			list := []any{}
			for _, item := range n.Content {
				if r.resolve(item) != nil {
					list = append(list, plain(item))
				}
			}
			return list
		}
		return yamlfile.Plain(n)
	}
	document, _ := plain(r.inner(f.value)).(map[string]any)
	if budget < 0 {
		return nil
	}
	return document
}

// within returns a part of r whose properties are n.
func (r *resource) within(n *node) *resource {
	inner := *r
	inner.properties, inner.defaults = n, nil
	if n != nil && n.Line > 0 {
		inner.at.Pos = r.file.Pos(n)
	}
	return &inner
}

// items returns the parts of r that a list holds.
func (r *resource) items(name string) []*resource {
	f := r.get(name)
	if f.Unknown {
		r.leaveOut(f)
		return nil
	}
	var parts []*resource
	for _, item := range yamlfile.Items(f.value) {
		if item = r.resolve(item); item != nil {
			parts = append(parts, r.within(item))
		}
	}
	return parts
}

// registry finds resources of one kind by reference, ARN, URL or name.
type registry[T any] struct {
	byID, byName map[string]*T
}

func (g *registry[T]) add(item *T, id string, names ...string) {
	if g.byID == nil {
		g.byID, g.byName = map[string]*T{}, map[string]*T{}
	}
	g.byID[placeholder(id)] = item
	for _, name := range names {
		if name != "" && g.byName[name] == nil {
			g.byName[name] = item
		}
	}
}

// find tries the whole of a reference, and then what follows each : or / in it.
func (g *registry[T]) find(reference string) *T {
	for rest := reference; rest != ""; {
		if item := g.byID[rest]; item != nil {
			return item
		} else if item := g.byName[rest]; item != nil {
			return item
		}
		i := strings.IndexAny(rest, ":/")
		if i < 0 {
			break
		}
		rest = rest[i+1:]
	}
	return nil
}

// lastPart returns the name at the end of an ARN, a URL or a placeholder.
func lastPart(reference string) string {
	return strings.NewReplacer("${", "", "}", "").Replace(reference[strings.LastIndexAny(reference, ":/")+1:])
}

// service returns the service that an ARN names, or "".
func service(reference string) string {
	if rest, ok := strings.CutPrefix(strings.Replace(reference, placeholder("AWS::Partition"), "aws", 1), "arn:"); ok {
		if parts := strings.SplitN(rest, ":", 3); len(parts) == 3 {
			return parts[1]
		}
	}
	return ""
}
