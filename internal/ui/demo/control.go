package demo

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
	"github.com/brokerlab-dev/brokerlab/internal/ui/picture"
	"github.com/brokerlab-dev/brokerlab/internal/ui/replay"
)

// Control lets the reader change one setting. Path is enough for the usual ones.
type Control struct {
	Path  string `yaml:"path" json:"path"`
	Label string `yaml:"label" json:"-"`
	// Values, or Min, Max and Step, say what can be picked.
	Values []string `yaml:"values" json:"values,omitempty"`
	Min    string   `yaml:"min" json:"-"`
	Max    string   `yaml:"max" json:"-"`
	Step   string   `yaml:"step" json:"-"`
	// Only names the brokers that have this control. On any other it is hidden and its setting removed.
	Only []string `yaml:"only" json:"only,omitempty"`
	// With holds, by value, further changes to make when that value is picked.
	// They hide the controls whose settings they change.
	With map[string][]string `yaml:"with" json:"with,omitempty"`
}

// ControlState is what a run changes about a control.
type ControlState struct {
	Hidden bool `json:"hidden"`
	// Hint is the broker's own name for the setting.
	Hint string `json:"hint"`
}

// key is the end of the path, such as workers. It includes the parent where the end means little alone, as in retry.delay.
func (c Control) key() string {
	steps := strings.Split(c.Path, ".")
	if n := len(steps); n > 1 && slices.Contains([]string{"retry", "keys", "time", "native", "cluster", "transaction"}, steps[n-2]) {
		return steps[n-2] + "." + steps[n-1]
	}
	return steps[len(steps)-1]
}

func (c Control) isText() bool {
	return len(c.Values) == 0 && (c.key() == "subject" || c.key() == "filter")
}

func (c Control) brokerIDs(brokers *catalog.Catalog) []string {
	if len(c.Values) > 0 {
		return c.Values
	}
	return simulator.BrokerIDs(brokers)
}

// ownName is the broker's name for the setting, and how its count differs from ours.
func (c Control) ownName(r replay.System) string {
	broker, key := r.Brokers.Get(r.Scenario.Broker), strings.ReplaceAll(c.key(), ".", "_")
	list, rest, _ := strings.Cut(c.Path, ".")
	name, _, _ := strings.Cut(rest, ".")
	g, t := r.GroupIndex(name), slices.IndexFunc(r.Scenario.Topics, func(t scenario.Topic) bool { return t.Name == name })
	switch {
	case list == "producers" && key == "ttl":
		key = "message_ttl"
	case list == "groups" && key == "idempotent":
		return "" // The broker's setting of that name is the producer's.
	case list == "topics" && t >= 0:
		broker = r.Brokers.Get(r.Layout.Topics[t].Broker)
	case list == "groups" && g >= 0 && r.Scenario.Groups[g].Invoke == "async":
		broker, key = r.Brokers.Get(cmp.Or(r.Scenario.Groups[g].Runner, "lambda")), "async_"+key
	case list == "groups" && g >= 0:
		broker = r.Brokers.Get(r.Layout.Groups[g].Broker)
	}
	setting := r.Brokers.Setting(broker, key)
	if list == "groups" && g >= 0 && r.Layout.Groups[g].Client != "" {
		setting = cmp.Or(r.Brokers.Client(r.Layout.Groups[g].Client).On(broker.ID).Settings[key], setting)
	}
	if strings.HasPrefix(key, "async_") {
		setting = r.Brokers.Fact(broker.ID, key)
	}
	switch {
	case setting == nil || setting.Name == "" || strings.EqualFold(setting.Name, c.key()):
		return ""
	case key == "filter":
		// Under the broker's own name a reader would type the broker's own syntax, which this field does not take.
		return picture.FilterSyntax
	case setting.Offset != 0:
		return setting.Name + " + " + strconv.Itoa(setting.Offset)
	}
	return setting.Name
}

// change is the PATH=VALUE for a value of the control. An empty one leaves the setting out.
func (c Control) change(value string) string {
	switch value = strings.TrimSpace(value); {
	case value == "":
		value = "null"
	case c.isText():
		quoted, _ := json.Marshal(value) // A string always encodes.
		value = string(quoted)
	}
	return c.Path + "=" + value
}

// changes returns all that is to be changed in the source, and which controls are hidden.
func (d Demo) changes(moved map[string]string) (changes []string, hidden []bool, err error) {
	written, err := d.written()
	if err != nil {
		return nil, nil, err
	}
	value := func(path string) string {
		if v, ok := moved[path]; ok {
			return v
		}
		return written(path)
	}
	changes = slices.Clone(d.Set)
	hidden = make([]bool, len(d.Controls))
	var further []string
	for i, c := range d.Controls {
		hidden[i] = len(c.Only) > 0 && !slices.Contains(c.Only, value("broker"))
		switch {
		case hidden[i] && written(c.Path) != "":
			changes = append(changes, c.change(""))
		case hidden[i]:
		case value(c.Path) != written(c.Path):
			changes = append(changes, c.change(value(c.Path)))
			fallthrough
		default:
			further = append(further, c.With[value(c.Path)]...)
		}
	}
	for i, c := range d.Controls {
		hidden[i] = hidden[i] || slices.ContainsFunc(further, func(change string) bool { return strings.HasPrefix(change, c.Path+"=") })
	}
	return append(changes, further...), hidden, nil
}

// written returns a function that gives the value at a path before any control has moved.
func (d Demo) written() (func(path string) string, error) {
	root, err := scenario.Tree(d.Name, []byte(d.Source), d.Set...)
	if err != nil {
		return nil, err
	}
	return func(path string) string { return inline(lookUp(root, path)) }, nil
}

// lookUp follows a path. Keys and names may hold dots, and * stands for the first item.
func lookUp(n *yamlfile.Node, path string) *yamlfile.Node {
	if path == "" {
		return n
	}
	try := func(name string, child *yamlfile.Node) *yamlfile.Node {
		if rest, ok := strings.CutPrefix(path+".", name+"."); ok {
			return lookUp(child, strings.TrimSuffix(rest, "."))
		}
		return nil
	}
	for key, value := range yamlfile.Pairs(n) {
		if found := try(yamlfile.Fold(key.Value), value); found != nil {
			return found
		}
		if found := try(key.Value, value); found != nil {
			return found
		}
	}
	for i, item := range yamlfile.Items(n) {
		for _, name := range []string{yamlfile.String(yamlfile.Get(item, "name")), strconv.Itoa(i + 1), "*"} {
			if found := try(name, item); found != nil {
				return found
			}
		}
	}
	return nil
}

// inline writes a value on one line, as a change would.
func inline(n *yamlfile.Node) string {
	if yamlfile.IsNull(n) {
		return ""
	}
	if yamlfile.IsScalar(n) {
		return yamlfile.String(n)
	}
	return picture.OneLine(yamlfile.Plain(n))
}
