package editor

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
	"github.com/brokerlab-dev/brokerlab/internal/ui/picture"
)

var fields = sync.OnceValue(scenario.Fields)

// fieldAt describes the key at a counted path. For a broker's own setting it is the zero Field.
func fieldAt(counted string) scenario.Field {
	found := scenario.Field{Type: "scenario"}
	for step := range strings.SplitSeq(counted, ".") {
		if _, err := strconv.Atoi(step); err == nil {
			continue
		}
		i := slices.IndexFunc(fields(), func(f scenario.Field) bool { return f.Section == found.Type && f.Key == step })
		if i < 0 {
			return scenario.Field{}
		}
		found = fields()[i]
	}
	return found
}

// input is one field of a form.
type input struct {
	path, label, value string
	// fallback is what holds while it is empty; own is the broker's name for it.
	fallback, own, help string
	choices             []choice
	wide, required      bool
	// lacking names the broker, if it has no such setting.
	lacking string
}

type choice struct{ value, label string }

func plainChoices(values ...string) []choice {
	choices := make([]choice, len(values))
	for i, value := range values {
		choices[i] = choice{value, value}
	}
	return choices
}

var yesOrNo = []choice{{"true", "yes"}, {"false", "no"}}

// labels has the keys that do not read well as they are.
var labels = map[string]string{
	"ttl": "Time to live", "dedup_id": "Dedup id", "handler.time": "Handler time", "extend": "Renew the timeout",
	"count": "Messages", "start": "Start at", "handler.publish": "Then publish to", "handler.poison": "Poison messages",
	"handler.capacity": "Dependency's capacity", "native": "All native settings", "until": "Stop at", "ack": "Acknowledge",
	"for": "For how long", "ramp": "Ramp between points", "startup": "Start-up time", "grace": "Grace period",
	"cluster.nodes": "Nodes", "cluster.latency": "Delay between nodes", "confirm": "Wait for", "min_in_sync": "Fewest in sync", "sync_interval": "Flush to disk every",
	"transaction.size": "Messages in each", "transaction.commit_after": "Commit after", "transaction.abort": "Those that abort",
	"prices.worker_hour": "A worker, $ an hour", "prices.node_hour": "A node, $ an hour", "handler.crash": "Messages that kill the worker",
	"autoscale": "Autoscaler", "autoscale.min": "Fewest workers", "autoscale.max": "Most workers", "autoscale.target": "Backlog per worker",
	"autoscale.every": "Poll every", "autoscale.sync": "Resize every", "autoscale.stabilization": "Scale-down window",
	"autoscale.cooldown": "Cool-down to zero", "autoscale.count_in_flight": "Count in-flight messages",
}

func label(key string) string {
	words := strings.NewReplacer("handler.", "", "_", " ", ".", " ").Replace(key)
	return cmp.Or(labels[key], strings.ToUpper(words[:1])+words[1:])
}

// settingKey is a key's name in the broker data.
func settingKey(f scenario.Field) string {
	switch {
	case f.Section == "retry":
		return "retry_" + f.Key
	case f.Section == "autoscale" && f.Key == "target":
		return "scale_target"
	case f.Section == "autoscale" && f.Key == "count_in_flight":
		return "scale_in_flight"
	case f.Section == "handler":
		return "handler_" + f.Key // No broker has a say in these, and a producer has an idempotent of its own.
	case f.Section == "transaction":
		return "transaction"
	case f.Key == "static_membership":
		return "instance_id"
	case f.Section == "producer" && f.Key == "ttl":
		return "message_ttl"
	}
	return f.Key
}

// everywhere are the settings that the application provides where the broker does not.
var everywhere = []string{"ack", "workers", "max_deliveries", "dead_letter", "retry_delay", "retry_max_delay", "retry_multiplier", "retry_jitter", "max_size", "scale_target", "scale_in_flight", "confirm", "resend", "request_timeout", "delivery_timeout"}

// owner is the item that a form edits, and who gives it its settings.
type owner struct {
	*document
	path string
	// runner and client may be nil.
	broker, runner, client *catalog.Broker
	// inForce has a group's settings as the simulator will apply them.
	inForce map[string]simulator.Setting
}

func (d *document) group(i int) owner {
	g := d.layout.Groups[i]
	o := owner{document: d, path: itemPath("groups", i), broker: d.brokers.Get(g.Broker), runner: d.brokers.Get(d.Groups[i].Runner), inForce: g.Settings}
	return o.withClient(g.Client)
}

// setting returns the broker's account of a key, and whether the key means anything there.
func (o owner) setting(f scenario.Field) (fact *catalog.Fact, meant bool) {
	key := settingKey(f)
	if key == "transaction" {
		return nil, o.brokers.Setting(o.broker, "transaction_timeout") != nil
	}
	if o.runner != nil && o.runner.Settings[key] != nil {
		return o.runner.Settings[key], true
	}
	if o.client != nil && o.client.Settings[key] != nil {
		return o.client.Settings[key], true
	}
	if fact = o.brokers.Setting(o.broker, key); fact != nil {
		// Topics and groups can both be bounded, but a broker bounds one of them.
		twofold := key == "max_length" || key == "overflow"
		return fact, !twofold || cmp.Or(fact.Scope, "group") == f.Section
	}
	varies := slices.ContainsFunc(o.brokers.Brokers, func(b *catalog.Broker) bool { return o.brokers.Setting(b, key) != nil })
	return nil, !varies || slices.Contains(everywhere, key)
}

// input describes the field for a key such as handler.time, and says whether to show it.
func (o owner) input(key string) (input, bool) {
	path := strings.TrimPrefix(o.path+"."+key, ".")
	f := fieldAt(path)
	in := input{
		path: path, label: label(key), value: display(o.lookUp(path)), fallback: f.Default, help: f.Doc,
		choices: o.choices(f), wide: f.Type == "map" || f.Type == "any" || f.Section == "scenario" && f.Type == "text",
	}
	if f.Type == "bool" || f.Type == "dead_letter" {
		if on, ok := yamlfile.ParseBool(in.value); ok {
			in.value = strconv.FormatBool(on)
		}
	}
	if key == "client" {
		return o.clientInput(in, f.Section)
	}
	fact, meant := o.setting(f)
	switch {
	case !meant:
		in.lacking = o.broker.Name
	case fact != nil:
		in.own, in.help = fact.Name, strings.TrimSpace(in.help+" "+fact.Note)
		if in.fallback == "" || key == "workers" || o.client != nil && o.client.Settings[settingKey(f)] == fact {
			in.fallback = cmp.Or(sharedDefault(fact), in.fallback)
		}
		// A default may depend on other settings, as the delivery limit may depend on dead letters.
		if s, ok := o.inForce[key]; ok && !s.Given && key == "max_deliveries" {
			in.fallback = s.Value
		}
		if fact.By == "application" {
			in.own = cmp.Or(in.own, "done by your code")
		}
		if key == "filter" {
			// Under the broker's own name a reader would type the broker's own syntax, which belongs under native.
			in.own = picture.FilterSyntax
		}
		// A file that sets it under the broker's own name goes on doing so.
		if native := o.ownInput(fact); in.value == "" && native.value != "" {
			native.label = in.label
			return native, true
		}
	}
	if key == "function_timeout" {
		in.fallback = "" // a scenario has none unless it sets one
	}
	return in, meant || in.value != ""
}

// sharedDefault is a broker's default as a scenario would write it.
func sharedDefault(fact *catalog.Fact) string {
	if n, err := strconv.Atoi(fact.Value); err == nil {
		return strconv.Itoa(n + fact.Offset)
	}
	return cmp.Or(fact.Choices[fact.Value], fact.Value)
}

// ownInput is the field for a setting under native, in the broker's own words and units.
func (o owner) ownInput(fact *catalog.Fact) input {
	native := o.lookUp(o.path + ".native")
	in := input{label: fact.Label, fallback: fact.Value, own: fact.Name, help: fact.Note}
	for _, name := range fact.Also {
		if yamlfile.Get(native, name) != nil {
			in.own = name
		}
	}
	in.path, in.value = o.path+".native."+in.own, display(yamlfile.Get(native, in.own))
	in.wide = strings.HasPrefix(in.value, "{")
	if fact.Unit != "" {
		in.help = strings.TrimSpace(in.help + " A bare number is in " + fact.Unit + ".")
	}
	for word := range fact.Choices {
		in.choices = append(in.choices, choice{word, word})
	}
	slices.SortFunc(in.choices, func(a, b choice) int { return strings.Compare(a.value, b.value) })
	if fact.Type == "bool" {
		in.choices = yesOrNo
	}
	return in
}

func (d *document) choices(f scenario.Field) []choice {
	var choices []choice
	switch {
	case f.Type == "bool":
		return yesOrNo
	case f.Key == "broker":
		for _, id := range simulator.BrokerIDs(d.brokers) {
			choices = append(choices, choice{id, d.brokers.Get(id).Name})
		}
		return choices
	case f.Type == "dead_letter":
		choices = slices.Clone(yesOrNo)
		fallthrough
	case f.Key == "topic" || f.Key == "publish":
		if len(d.Topics) > shownItems {
			return nil // There are too many to list, so the name is typed.
		}
		for _, t := range d.Topics {
			choices = append(choices, choice{t.Name, t.Name})
		}
		return choices
	}
	return plainChoices(f.Choices...)
}

func (in input) draw() markup.HTML {
	id := "pg-field-" + strings.ReplaceAll(in.path, " ", "_")
	var note markup.Builder
	if in.lacking != "" {
		note.F(`<em>%s has no such setting</em>`, in.lacking)
	} else if in.own != "" {
		note.F(`<code>%s</code>`, in.own)
	}
	if in.own != "" && in.fallback != "" && in.value != "" {
		note.F(` <span>default %s</span>`, in.fallback)
	}
	attributes := markup.F(`id="%s" name="%s" title="%s" aria-describedby="%s-note"`, id, in.path, strings.ReplaceAll(in.help, "`", ""), id)
	control := markup.F(`<input %s value="%s" placeholder="%s" spellcheck="false" autocapitalize="off">`, attributes, in.value, in.fallback)
	if len(in.choices) > 0 {
		control = markup.F(`<select %s%s>%s</select>`, attributes, markup.If(in.value == "", ` class="pg-unset"`), in.options())
	}
	return markup.F(`<div class="pg-field%s" id="%s-box"><label for="%s">%s</label>%s<small id="%s-note">%s</small></div>`,
		markup.If(in.wide, " pg-wide"), id, id, in.label, control, id, note.HTML())
}

func (in input) options() markup.HTML {
	choices, unset := in.choices, "not set"
	if in.fallback != "" {
		unset = in.fallback + " (default)"
	}
	for _, c := range choices {
		if c.value == in.fallback {
			unset = c.label + " (default)"
		}
	}
	if !in.required {
		choices = append([]choice{{"", unset}}, choices...)
	}
	if !slices.ContainsFunc(choices, func(c choice) bool { return c.value == in.value }) {
		choices = append(slices.Clone(choices), choice{in.value, in.value}) // another spelling of one of them
	}
	var b markup.Builder
	for _, c := range choices {
		b.Add(markup.Option(c.value, c.label, c.value == in.value))
	}
	return b.HTML()
}
