// Package editor draws a scenario as forms, and turns what is done in them into
// changes to its text. The text is the only state, and keeps its comments.
package editor

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
	"github.com/brokerlab-dev/brokerlab/internal/ui/nodeaction"
)

const fileName = "scenario"

// Request is a scenario's text and at most one thing to do to it.
type Request struct {
	// Source is empty for a blank scenario.
	Source string `json:"source,omitempty"`
	// Changes are PATH=VALUE, as for --set.
	Changes []string `json:"changes,omitempty"`
	Field   *Entry   `json:"field,omitempty"`
	// Add names a list: producers, topics, groups, events, or an item's bindings.
	Add string `json:"add,omitempty"`
	// Remove names an item of one, by number.
	Remove string             `json:"remove,omitempty"`
	Event  *NewEvent          `json:"event,omitempty"`
	Node   *nodeaction.Action `json:"node,omitempty"`
}

// Entry is what the reader left in a field. Path is the field's name.
type Entry struct {
	Path  string `json:"path"`
	Value string `json:"value"`
}

// Edited is a scenario that can run, and its forms.
type Edited struct {
	Source      string      `json:"source"`
	Title       string      `json:"title"`
	Description markup.HTML `json:"description"`
	Broker      string      `json:"broker"`
	Form        markup.HTML `json:"form"`
	// Notice tells of a change that the reader did not ask for.
	Notice string `json:"notice,omitempty"`
}

// document is a scenario both as written and as understood.
type document struct {
	brokers *catalog.Catalog
	source  []byte
	root    *yamlfile.Node
	*scenario.Scenario
	layout *simulator.Layout
}

func read(brokers *catalog.Catalog, source []byte) (*document, error) {
	s, err := scenario.Parse(fileName, source)
	if err != nil {
		return nil, err
	}
	layout, err := simulator.Describe(brokers, s)
	if err != nil {
		return nil, err
	}
	return &document{brokers, source, tree(source), s, layout}, nil
}

// tree is nil for a text that cannot be read.
func tree(source []byte) *yamlfile.Node {
	file, err := yamlfile.Parse(diag.Pos{}, source, yamlfile.Ordinary)
	if err != nil {
		return nil
	}
	return file.Root
}

const blank = `title: My system
broker: %

producers:
  - count: 100
    rate: 10/s

groups:
  - name: group-1
    workers: 1
    handler:
      time: 50ms
`

// Edit does what is asked. If the outcome could not run, the error says why and nothing is changed.
func Edit(brokers *catalog.Catalog, request Request) (*Edited, error) {
	source := []byte(cmp.Or(request.Source, strings.Replace(blank, "%", simulator.BrokerIDs(brokers)[0], 1)))
	changes, notice := request.Changes, ""
	if request.Field != nil || request.Add != "" || request.Remove != "" || request.Event != nil || request.Node != nil {
		before, err := read(brokers, source)
		if err != nil {
			return nil, err
		}
		if changes, err = before.changes(request); err != nil {
			return nil, err
		}
		if removals := before.withoutForeignClients(changes); removals != nil {
			changes, notice = append(changes, removals...), "The client does not run on this broker, so it was removed. Undo brings it back."
		}
	}
	if len(changes) > 0 {
		var err error
		if source, err = scenario.Set(source, changes...); err != nil {
			return nil, err
		}
	}
	d, err := read(brokers, source)
	if err != nil {
		return nil, err
	}
	return &Edited{Source: string(source), Title: d.Title, Description: markup.Inline(d.Description), Broker: d.Broker, Form: d.form(), Notice: notice}, nil
}

func (d *document) changes(request Request) ([]string, error) {
	switch {
	case request.Field != nil:
		return d.enter(*request.Field), nil
	case request.Add != "":
		return d.add(request.Add)
	case request.Remove != "":
		return d.remove(request.Remove)
	case request.Node != nil:
		return nodeaction.Changes(d.Scenario, *request.Node)
	}
	return d.addEvent(*request.Event)
}

func (d *document) items(list string) []*yamlfile.Node {
	return yamlfile.Items(yamlfile.Get(d.root, list))
}

func nameOf(item *yamlfile.Node) string {
	return yamlfile.String(item) + yamlfile.String(yamlfile.Get(item, "name"))
}

// path turns a form's path, which counts items, into one for scenario.Set, where a name that is a number wins.
func (d *document) path(counted string) string {
	steps := strings.Split(counted, ".")
	if len(steps) < 2 {
		return counted
	}
	items := d.items(steps[0])
	n, _ := strconv.Atoi(steps[1])
	if n >= 1 && n <= len(items) && slices.ContainsFunc(items, func(item *yamlfile.Node) bool { return nameOf(item) == steps[1] }) {
		steps[1] = cmp.Or(nameOf(items[n-1]), steps[1])
	}
	return strings.Join(steps, ".")
}

// set is the change that gives a counted path a value in YAML.
func (d *document) set(counted, value string) string { return d.path(counted) + "=" + value }

func itemPath(list string, i int) string { return list + "." + strconv.Itoa(i+1) }

// lookUp follows a counted path through the text as written.
func (d *document) lookUp(counted string) *yamlfile.Node {
	n := d.root
	for rest := counted; rest != ""; {
		var step string
		step, rest, _ = strings.Cut(rest, ".")
		number, err := strconv.Atoi(step)
		switch items := yamlfile.Items(n); {
		case err == nil && number >= 1 && number <= len(items):
			n = items[number-1]
		case step == "name" && yamlfile.IsScalar(n):
		default:
			n = yamlfile.Get(n, step)
		}
	}
	return n
}
