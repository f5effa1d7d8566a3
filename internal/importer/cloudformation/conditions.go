package cloudformation

import (
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// conditions evaluates a template's conditions. One that depends on an unknown value is taken as
// true if it can be. What that takes for granted is kept, so that all the answers fit one deployment.
type conditions struct {
	definitions map[string]*node
	answers     map[string]answer
	// equal holds the value that each unknown is taken to have, and unequal the pairs that are taken to differ.
	equal   map[string]string
	unequal map[[2]string]bool
}

type answer struct{ holds, assumed bool }

// holds evaluates a condition by its name.
func (tp *template) holds(name *node) bool {
	a := tp.named(yamlfile.String(name), true)
	if definition := tp.definitions[yamlfile.String(name)]; a.assumed && definition != nil {
		taken := map[bool]string{true: "true", false: "false"}[a.holds]
		tp.Note(tp.Place(definition, ""), "the condition "+yamlfile.String(name)+" depends on a value that is unknown, and is taken as "+taken, "give its parameters defaults")
	}
	return a.holds
}

func (tp *template) named(name string, want bool) answer {
	if _, seen := tp.answers[name]; !seen {
		tp.answers[name] = answer{true, true} // the answer while it is under way, which ends a circle
		tp.answers[name] = tp.evaluate(tp.definitions[name], want)
	}
	return tp.answers[name]
}

// evaluate returns the value of a condition. It chooses what is still open so as to get the wanted value.
func (tp *template) evaluate(n *node, want bool) answer {
	if n == nil {
		return answer{want, true}
	}
	name, argument := intrinsic(n)
	args := yamlfile.Items(argument)
	switch {
	case name == "Condition":
		return tp.named(yamlfile.String(argument), want)
	case name == "Not" && len(args) == 1:
		a := tp.evaluate(args[0], !want)
		return answer{!a.holds, a.assumed}
	case name == "And", name == "Or":
		deciding, all := name == "Or", answer{holds: name == "And"}
		for _, arg := range args {
			a := tp.evaluate(arg, want)
			if a.holds == deciding && !a.assumed {
				return a
			} else if a.holds == deciding {
				all.holds = deciding
			}
			all.assumed = all.assumed || a.assumed
		}
		return all
	case name == "Equals" && len(args) == 2:
		return tp.equals(tp.operand(args[0]), tp.operand(args[1]), want)
	}
	holds, known := yamlfile.ParseBool(tp.str(n))
	return answer{holds || !known && want, !known}
}

func (tp *template) operand(n *node) string {
	if n = tp.resolve(n); n != nil && n.ShortTag() == "!!bool" {
		return strings.ToLower(n.Value)
	}
	return yamlfile.String(n)
}

func (c *conditions) equals(a, b string, want bool) answer {
	if !topology.IsUnknown(topology.Text(a)) {
		a, b = b, a
	}
	switch value, taken := c.equal[a]; {
	case a == b || !topology.IsUnknown(topology.Text(a)):
		return answer{holds: a == b}
	case taken:
		return answer{value == b, true}
	case !want || c.unequal[[2]string{a, b}]:
		c.unequal[[2]string{a, b}] = true
		return answer{false, true}
	}
	c.equal[a] = b
	return answer{true, true}
}

// caveat returns a sentence if some of a resource's messaging properties are chosen by a condition that was assumed.
func (tp *template) caveat(properties *node) string {
	for key, value := range yamlfile.Pairs(properties) {
		name, argument := intrinsic(value)
		condition := yamlfile.String(topology.First(argument))
		if name == "If" && topology.NamedLike(key.Value, "redrive", "timeout", "dead", "invoke") && tp.named(condition, true).assumed {
			return key.Value + " depends on the condition " + condition + ", whose value is unknown."
		}
	}
	return ""
}
