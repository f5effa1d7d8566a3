package terraform

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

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
	last, references := "", topology.Texts(yamlfile.Get(expression, "references"))
	key, indexed := s.keyIn(m, references)
	for _, reference := range references {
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
			s.followOutput(m, name, cmp.Or(index, key), attribute)
		case "each", "count":
			if block, _ := cutIndex(strings.TrimPrefix(s.from.address, m.prefix)); m == s.from.module && !indexed {
				s.follow(m, yamlfile.Get(m.blocks[block], "for_each_expression"))
			}
		case "local", "data":
			s.outside = reference
		default:
			s.found = append(s.found, narrow(s.byBlock[m.prefix+kind+"."+name], cmp.Or(index, key), func(in *instance) string { return in.index })...)
		}
	}
}

func (s *referenceSearch) followOutput(m *module, name, index, output string) {
	indexOf := func(child *module) string {
		return strings.TrimSuffix(strings.TrimPrefix(child.prefix, m.prefix+"module."+name), ".")
	}
	output, _, _ = cutStep(output)
	for _, child := range narrow(m.children[name], index, indexOf) {
		// module.x[each.key].arn is listed without its output, so any may be meant.
		for key, value := range yamlfile.Pairs(yamlfile.Get(child.config, "outputs")) {
			if output == "" || output == key.Value {
				s.follow(child, yamlfile.Get(value, "expression"))
			}
		}
	}
}

// keyIn returns the index by which an expression picks among instances. That is the referrer's own,
// unless the expression indexes another resource by each.value. It is then the value that for_each
// gives the referrer, or "" if the plan does not tell it.
func (s *referenceSearch) keyIn(m *module, references []string) (key string, byValue bool) {
	i := slices.IndexFunc(references, func(r string) bool { return strings.HasPrefix(r, "each.value") })
	if i < 0 || m != s.from.module || slices.Contains(references, "each.key") || !slices.ContainsFunc(references, func(r string) bool {
		return !strings.HasPrefix(r, "each.") && !strings.HasPrefix(r, "var.") && !strings.HasPrefix(r, "local.")
	}) {
		return s.from.index, false
	}
	block, _ := cutIndex(strings.TrimPrefix(s.from.address, m.prefix))
	forEach := yamlfile.Get(m.blocks[block], "for_each_expression")
	values := yamlfile.Get(forEach, "constant_value")
	if names := topology.Texts(yamlfile.Get(forEach, "references")); len(names) == 1 && m.parent == nil {
		values = yamlfile.Get(s.variables, strings.TrimPrefix(names[0], "var."), "value")
	}
	if yamlfile.IsList(values) {
		return s.from.index, true // in a set, each value is its own key
	}
	own, _ := strconv.Unquote(strings.Trim(s.from.index, "[]"))
	path := append([]string{own}, strings.Split(references[i], ".")[2:]...)
	if value := yamlfile.String(yamlfile.Get(values, path...)); value != "" {
		return "[" + strconv.Quote(value) + "]", true
	}
	return "", true
}

// narrow picks the instance with an index, or else returns them all.
func narrow[T any](all []T, index string, indexOf func(T) string) []T {
	if i := slices.IndexFunc(all, func(item T) bool { return index != "" && indexOf(item) == index }); i >= 0 {
		return all[i : i+1]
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
		return topology.Unknown(found[0].address)
	}
	return topology.Unknown(cmp.Or(s.outside, s.from.address+"."+attribute))
}
