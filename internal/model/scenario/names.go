package scenario

import (
	"strings"
	"unicode"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// ImplicitTopic names the one topic of a scenario that gives it no name.
const ImplicitTopic = "main"

// names is the topics or the groups that a scenario declares.
type names struct {
	noun   string
	all    []string
	exact  map[string]bool
	folded map[string][]string
}

func newNames(noun string) *names {
	return &names{noun: noun, exact: map[string]bool{}, folded: map[string][]string{}}
}

// find forgives letter case, where only one name fits.
func (n *names) find(name string) (string, bool) {
	if alike := n.folded[strings.ToLower(name)]; len(alike) == 1 {
		return alike[0], true
	}
	return name, n.exact[name]
}

func (c *checker) declare(n *names, i int, name string) {
	list := n.noun + "s"
	path := list + "." + itoa(i+1) + ".name"
	switch {
	case name == "":
		c.fail(path, "this "+n.noun+" has no name", "add one, as in name: orders")
	case len(name) > maxName || strings.ContainsFunc(name, unicode.IsControl):
		c.fail(path, "a name is one line of at most "+itoa(maxName)+" bytes", "shorten it")
	case n.exact[name]:
		c.fail(path, "there is already a "+n.noun+" named "+yamlfile.Quote(name), "rename one of them")
	default:
		n.all = append(n.all, name)
		n.exact[name] = true
		n.folded[strings.ToLower(name)] = append(n.folded[strings.ToLower(name)], name)
	}
}

// refer checks a reference and gives it the declared spelling.
func (c *checker) refer(path string, n *names, name *string) bool {
	found, ok := n.find(*name)
	if !ok && !c.file.Full() {
		remedy := "add it under " + n.noun + "s"
		if diag.Nearest(*name, n.all) != "" {
			remedy = diag.Suggest(*name, n.all)
		} else if len(n.all) > 0 {
			remedy += ", or " + diag.Suggest(*name, n.all)
		}
		c.fail(path, "there is no "+n.noun+" named "+yamlfile.Quote(*name), remedy)
	}
	*name = found
	return ok
}

// loneTopic returns the name that producers and groups use for a topic that is not declared.
func loneTopic(root *yamlfile.Node) string {
	for _, list := range []string{"producers", "groups"} {
		for _, item := range yamlfile.Items(yamlfile.Get(root, list)) {
			for _, n := range append([]*yamlfile.Node{item}, yamlfile.Items(yamlfile.Get(item, "bindings"))...) {
				if name := yamlfile.String(yamlfile.Get(n, "topic")); name != "" {
					return name
				}
			}
		}
	}
	return ImplicitTopic
}

// entryTopic returns the topic meant where none is named: the only one, or the
// only one that nothing else in the scenario feeds.
func (c *checker) entryTopic() string {
	if len(c.Topics) == 1 {
		return c.Topics[0].Name
	}
	fed := map[string]bool{}
	for _, g := range c.Groups {
		fed[strings.ToLower(g.Handler.Publish)] = true
		if g.DeadLetter != nil {
			fed[strings.ToLower(g.DeadLetter.Topic)] = true
		}
	}
	entry := ""
	for _, t := range c.Topics {
		if !fed[strings.ToLower(t.Name)] && len(t.Bindings) == 0 {
			if entry != "" {
				return ""
			}
			entry = t.Name
		}
	}
	return entry
}

// referTopic is refer for a topic that may be left out.
func (c *checker) referTopic(path string, name *string) {
	switch {
	case *name != "":
		c.refer(path, c.topics, name)
	case c.entry != "":
		*name = c.entry
	default:
		c.fail(path, "there are several topics, and none is named here", "add topic, and "+diag.Suggest("", c.topics.all))
	}
}
