package hcleval

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/brokerlab-dev/brokerlab/internal/importer/source"
	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// Instance is one instance of a resource.
type Instance struct {
	// Root is the folder of its root module.
	Root string
	// Address is as in Terraform. Label is a short name, for when its own name is unknown.
	Address, Type, Label string
	Pos                  diag.Pos
	// Values holds its arguments, with each nested block as a list. It is nil unless its type is wanted.
	Values *yamlfile.Node
	// Caveat, if set, is a sentence that says why its values may be otherwise.
	Caveat string
}

// Request says what to evaluate.
type Request struct {
	Files []*source.File
	// Broken holds the files that have been reported already, and are left out.
	Broken map[*source.File]bool
	// Wanted picks the types of resource whose values are needed.
	Wanted func(kind string) bool
}

// Result is what the root modules among some files would create.
type Result struct {
	Instances []Instance
	// Notes tell of what is unknown, and Problems of the files that are broken.
	Notes, Problems diag.List
}

type evaluator struct {
	Request
	Result
	files     *source.Set
	configs   map[string]*config
	functions map[string]function.Function
	// root is the root module under evaluation, from whose folder paths start.
	root *config
	// doubt, if set, is a sentence that says why its variables may have other values when it is applied.
	doubt            string
	steps, instances int
	inTemplate       bool
}

// Evaluate evaluates each folder that no other calls as a module.
func Evaluate(files *source.Set, r Request) Result {
	e := &evaluator{Request: r, files: files, configs: map[string]*config{}}
	e.functions = e.library()
	e.load(r.Files)
	called := map[string]bool{}
	for _, c := range e.configs {
		for _, b := range c.blocks {
			if dir := c.calledDir(b); b.Type == "module" && dir != c.dir {
				called[dir] = true
			}
		}
	}
	named := slices.DeleteFunc(slices.Clone(r.Files), func(f *source.File) bool { return !f.Named || !isVarFile(f.Name) || isLoaded(f) })
	for _, dir := range slices.Sorted(maps.Keys(e.configs)) {
		if e.root = e.configs[dir]; !called[dir] && len(e.root.inOrder) > 0 {
			e.evaluateRoot(named)
		}
	}
	for _, f := range r.Files {
		if len(e.Instances) > 0 && isVarFile(f.Name) && !isLoaded(f) && !f.Named {
			e.note(f.Start(), "Terraform does not load this file by itself, so its values are not used", "name it on the command line to use them")
		}
	}
	return e.Result
}

func (e *evaluator) evaluateRoot(named []*source.File) {
	e.steps, e.instances = 0, 0
	before, values := len(e.Instances), e.rootValues(e.root, named)
	m := &module{evaluator: e, config: e.root, values: values}
	if !e.root.configuresProvider && slices.Contains(strings.Split(e.root.dir, "/"), "modules") {
		m.caveat = "Nothing in these paths calls its module, so the variables have their defaults."
	}
	e.doubt = e.whyVariablesMayDiffer(values, len(named) > 0)
	m.collect()
	if e.steps > maxSteps || e.instances > MaxInstances {
		e.Instances = e.Instances[:before]
		e.Problems.Add(position(e.root.blocks[e.root.inOrder[0]].TypeRange),
			fmt.Sprintf("this module passes the limit of %d instances or %d values", MaxInstances, maxSteps), "audit the output of terraform show -json")
	}
}

func (e *evaluator) whyVariablesMayDiffer(values map[string]cty.Value, hasNamedFile bool) string {
	for _, f := range e.Files {
		if !hasNamedFile && isVarFile(f.Name) && !isLoaded(f) && (f.Dir() == e.root.dir || path.Dir(f.Dir()) == e.root.dir && len(e.configs[f.Dir()].inOrder) == 0) {
			return "Its dead letters depend on variables, which " + f.Name + " may set."
		}
	}
	for address, b := range e.root.blocks {
		if _, given := values[strings.TrimPrefix(address, "var.")]; b.Type == "variable" && !given && b.Body.Attributes["default"] == nil && !e.root.configuresProvider {
			return "Its dead letters depend on the variables of a module that nothing in these paths calls."
		}
	}
	return ""
}

// choosesDeadLetters reports whether variables may decide if a resource has a place for dead letters.
func choosesDeadLetters(body *hclsyntax.Body) bool {
	if policy := body.Attributes["redrive_policy"]; policy != nil && len(policy.Expr.Variables()) > 0 {
		return true
	}
	return slices.ContainsFunc(body.Blocks, func(b *hclsyntax.Block) bool {
		return b.Type == "dynamic" && strings.HasPrefix(strings.Join(b.Labels, ""), "dead_letter")
	})
}

func (e *evaluator) note(at diag.Pos, what, remedy string) {
	e.Notes = append(e.Notes, diag.Problem{Pos: at, What: what, Remedy: remedy, Warning: true})
}

// collect adds the resources of a module and of those that it calls.
func (m *module) collect() {
	if m.incomplete {
		m.caveat = "A file of its Terraform module could not be read."
	}
	for _, address := range m.inOrder {
		b := m.blocks[address]
		if b.Type == "module" {
			m.collectCall(address, b)
			continue
		}
		if !m.Wanted(b.Labels[0]) {
			m.Instances = append(m.Instances, Instance{Root: m.root.dir, Address: m.prefix + address, Type: b.Labels[0], Pos: position(b.TypeRange)})
			continue
		}
		copies := m.expand(address, b)
		m.noteUnknownCount(address, b, copies)
		for _, each := range copies.items {
			in := Instance{Root: m.root.dir, Address: m.prefix + address + each.index, Type: b.Labels[0], Pos: position(b.TypeRange), Caveat: m.caveat}
			// A module's one resource is often called "this".
			if in.Label = b.Labels[1]; m.label != "" && slices.Contains([]string{"this", "main", "default"}, in.Label) {
				in.Label = m.label
			}
			in.Label += each.suffix()
			if choosesDeadLetters(b.Body) && m.parent == nil {
				in.Caveat = cmp.Or(in.Caveat, m.doubt)
			}
			in.Values = m.body(b.Body, each.names, in.Address)
			m.Instances = append(m.Instances, in)
		}
	}
}

func (m *module) collectCall(address string, call *hclsyntax.Block) {
	from, _ := constant(call, "source").(string)
	switch dir := m.calledDir(call); {
	case dir != "" && m.configs[dir] == nil:
		m.note(position(call.TypeRange), m.prefix+address+" is in a folder outside the paths given, so what it declares is unknown", "give that folder too")
	case dir != "" && m.depth >= maxModuleDepth:
		m.instances = MaxInstances + 1 // it calls itself
	case dir != "":
		before := len(m.Instances)
		for _, child := range m.children(address, call) {
			child.collect()
		}
		if slices.ContainsFunc(m.Instances[before:], func(in Instance) bool { return in.Values != nil }) {
			m.noteUnknownCount(address, call, m.expand(address, call))
		}
	case topology.NamedLike(from+" "+address, "sqs", "sns", "queue", "topic", "lambda", "event", "pubsub", "kafka", "msk", "rabbit", "subscription"):
		// The source is an address, which may hold a token.
		m.note(position(call.TypeRange), m.prefix+address+" comes from a registry or a repository, which is not fetched, so what it declares is unknown",
			"audit the output of terraform show -json")
	}
}

func (m *module) noteUnknownCount(address string, b *hclsyntax.Block, copies *expansion) {
	if copies.unknown != nil {
		m.note(position(copies.unknown.NameRange), copies.unknown.Name+" of "+m.prefix+address+" is unknown, so one "+b.Type+" stands for however many there are",
			"give its variables values in terraform.tfvars")
	}
}

// keyAt returns a key that is written at some place in a file.
func (e *evaluator) keyAt(name string, r hcl.Range) *yamlfile.Node {
	n := yamlfile.NewString(name)
	n.Line, n.Column = e.files.Find(r.Filename).Line(r.Start.Line), r.Start.Column
	return n
}
