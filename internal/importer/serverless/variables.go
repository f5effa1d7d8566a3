package serverless

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/importer/source"
	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// variables replaces the ${...} of a service's files by their values.
type variables struct {
	*topology.Topology
	files *source.Set
	main  source.Document
	// stage is the one that the user asked for, or "".
	stage string
	// values remembers each text's value. One under way reads as unknown, which ends a circle.
	values        map[*node]*node
	depth, budget int
}

// The limits on what variables may expand to.
const (
	maxText   = 16 << 10
	maxValues = 500_000
)

// expand returns a copy of a tree with all its variables replaced. Each node keeps the place where it was written.
func (v *variables) expand(n *node, depth int) *node {
	if n = v.resolve(n); n == nil || len(n.Content) == 0 {
		return n
	}
	if v.budget -= len(n.Content); v.budget < 0 || depth > yamlfile.MaxDepth {
		v.Fail(topology.Place{Pos: v.main.File.Start()}, "the variables of this file expand past the limit of "+strconv.Itoa(maxValues)+" values, or without end", "check them for a circle")
		v.budget = -1
		return topology.Unknown("too large")
	}
	whole := *n
	whole.Content = make([]*node, len(n.Content))
	for i, child := range n.Content {
		if whole.Content[i] = child; yamlfile.IsList(n) || i%2 == 1 {
			whole.Content[i] = v.expand(child, depth+1)
		}
	}
	return &whole
}

// resolve replaces the variables in one text, but not those inside a mapping or a list that it stands for.
func (v *variables) resolve(n *node) *node {
	if !yamlfile.IsScalar(n) || !strings.Contains(n.Value, "${") {
		return n
	}
	if value, seen := v.values[n]; seen {
		return value
	}
	v.values[n] = topology.Unknown("circular")
	value := v.substitute(n.Value)
	if yamlfile.IsScalar(value) {
		placed := *value
		if placed.Line, placed.Column = n.Line, n.Column; n.Tag == "!Sub" || n.Tag == "!Ref" || n.Tag == "!GetAtt" || n.Tag == "!ImportValue" {
			placed.Tag = n.Tag
		}
		value = &placed
	}
	v.values[n], v.values[value] = value, value
	return value
}

// substitute returns the value of a text that is one variable, or else the text with each variable in its place.
func (v *variables) substitute(text string) *node {
	if v.depth++; v.depth > yamlfile.MaxDepth {
		text = ""
	}
	defer func() { v.depth-- }()
	var out strings.Builder
	for out.Len() <= maxText && text != "" {
		start := strings.Index(text, "${")
		end := closing(text, start)
		if end < 0 {
			return yamlfile.NewString(out.String() + text)
		}
		value := v.variable(text[start+2 : end])
		if out.Len() == 0 && start == 0 && end == len(text)-1 {
			return value
		}
		if !yamlfile.IsScalar(value) || strings.HasPrefix(value.Tag, "!") && !strings.HasPrefix(value.Tag, "!!") {
			value = topology.Unknown("expression")
		}
		out.WriteString(text[:start] + value.Value)
		if text = text[end+1:]; text == "" && out.Len() <= maxText {
			return yamlfile.NewString(out.String())
		}
	}
	return topology.Unknown("too large")
}

// closing returns the place of the brace that closes the variable at start, or -1.
func closing(text string, start int) int {
	for i, depth := start, 0; start >= 0 && i < len(text); i++ {
		switch text[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}

// alternatives splits a variable at the commas that are outside braces, brackets and quotes.
func alternatives(text string) (parts []string) {
	from, depth, quote := 0, 0, byte(0)
	for i := range len(text) {
		switch c := text[i]; {
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
		case c == '{' || c == '(':
			depth++
		case c == '}' || c == ')':
			depth--
		case c == ',' && depth == 0:
			parts, from = append(parts, strings.TrimSpace(text[from:i])), i+1
		}
	}
	return append(parts, strings.TrimSpace(text[from:]))
}

// variable returns the first alternative that has a value.
func (v *variables) variable(text string) *node {
	parts := alternatives(text)
	// Without a source, it is a variable of CloudFormation's Fn::Sub.
	if !strings.ContainsAny(parts[0], ":(") || strings.HasPrefix(parts[0], "AWS::") {
		return topology.Unknown(text)
	}
	for _, part := range parts {
		if value := v.alternative(part); !yamlfile.IsNull(value) {
			return value
		}
	}
	if parts[len(parts)-1] == "null" {
		return topology.Word("null")
	}
	return unknown(parts[0])
}

// unknown is named after the variable, so that two uses of it are taken to be the same.
func unknown(variable string) *node {
	return topology.Unknown(strings.NewReplacer("${", "", "}", "", ":", "-", "/", "-", `"`, "").Replace(variable))
}

// alternative returns nil if its source has no such value, so that the next alternative is tried.
func (v *variables) alternative(text string) *node {
	_, isNumber := yamlfile.ParseNumber(text)
	switch {
	case len(text) >= 2 && (text[0] == '"' || text[0] == '\''):
		if text = text[1 : len(text)-1]; text == "" {
			return yamlfile.NewString("")
		}
		return v.substitute(text)
	case isNumber, text == "true", text == "false", text == "null":
		return topology.Word(text)
	case strings.HasPrefix(text, "${"):
		return v.substitute(text)
	case strings.Contains(text, "${"):
		if text = v.substitute(text).Value; strings.Contains(text, "${") {
			return unknown(text)
		}
	}
	if argument, isFile := strings.CutPrefix(text, "file("); isFile {
		name, address, _ := strings.Cut(argument, ")")
		return v.include(strings.Trim(name, `"' `), strings.TrimPrefix(address, ":"))
	}
	switch from, address, _ := strings.Cut(text, ":"); {
	case text == "opt:stage" && v.stage != "":
		return yamlfile.NewString(v.stage)
	case from == "opt", from == "env":
		return nil // as if the command were given no options, and run with no such variable
	case text == "sls:stage":
		return yamlfile.NewString(v.currentStage())
	case from == "param":
		stage, root := v.currentStage(), v.main.Root
		return cmp.Or(v.at(root, "stages", stage, "params", address), v.at(root, "params", stage, address),
			v.at(root, "stages", "default", "params", address), v.at(root, "params", "default", address))
	case text == "self:provider.stage":
		return cmp.Or(v.at(v.main.Root, "provider", "stage"), yamlfile.NewString(v.currentStage()))
	case from == "self":
		return v.at(v.main.Root, steps(address)...)
	}
	return unknown(text) // ssm, cf, s3 and the like are looked up at deployment, and often hold secrets
}

func (v *variables) currentStage() string {
	if v.stage != "" {
		return v.stage
	}
	// provider.stage is often ${opt:stage, 'dev'}, or ${sls:stage} itself.
	if stage := v.at(v.main.Root, "provider", "stage"); yamlfile.String(stage) != "" && !topology.IsUnknown(stage) {
		return stage.Value
	}
	return "dev"
}

func steps(address string) []string {
	return slices.DeleteFunc(strings.Split(strings.TrimSpace(address), "."), func(step string) bool { return step == "" })
}

// at follows keys and indexes down from n.
func (v *variables) at(n *node, steps ...string) *node {
	for _, step := range steps {
		if n = v.resolve(n); topology.IsUnknown(n) {
			return unknown(n.Value + "." + step)
		}
		if i, err := strconv.Atoi(step); err == nil && yamlfile.IsList(n) && i >= 0 && i < len(n.Content) {
			n = n.Content[i]
		} else {
			n = yamlfile.Get(n, step)
		}
	}
	return v.resolve(n)
}

// include returns a value from another file. Its path starts from the service's folder.
func (v *variables) include(name, address string) *node {
	f := v.files.Find(path.Join(v.main.File.Dir(), name))
	switch extension := strings.ToLower(path.Ext(name)); {
	case extension != ".yml" && extension != ".yaml" && extension != ".json":
		return unknown(name + "." + address) // a script would have to be run
	case f == nil || path.IsAbs(name):
		v.Note(topology.Place{Pos: v.main.File.Start()}, "the included file "+name+" is not among the paths given, or git ignores it, so its values are unknown", "give its folder, or name it too")
		return unknown(name + "." + address)
	}
	f.Included = f != v.main.File
	documents, err := v.files.Documents(f)
	for _, p := range diag.From(err) {
		v.Fail(topology.Place{Pos: p.Pos}, p.What, p.Remedy)
	}
	if len(documents) == 0 {
		return unknown(name + "." + address)
	}
	return v.at(documents[0].Root, steps(address)...)
}
