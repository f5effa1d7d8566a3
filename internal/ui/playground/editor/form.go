package editor

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
	"github.com/brokerlab-dev/brokerlab/internal/ui/picture"
)

const (
	// shownItems is how many items of each list have a form.
	shownItems = 100
	// A list of more than listedItems starts folded.
	listedItems = 6
)

// fold is some keys under a heading. The first of a form has none, and is always open.
type fold struct{ title, keys string }

// folds arranges each section's keys. One that is named nowhere goes in the last fold.
var folds = map[string][]fold{
	"scenario": {{"", "broker"}, {"Cluster", "cluster.nodes cluster.latency"}, {"Title, seed, end and prices", "title description seed until"}},
	"producer": {
		{"", "rate count for topic subject keys ramp"},
		{"Confirms and resends", "client confirm resend idempotent request_timeout delivery_timeout"},
		{"Transactions", "transaction.size transaction.commit_after transaction.abort"},
		{"More", ""},
	},
	"topic": {{"", "name partitions routing retention"}, {"Replicas and disk", "replicas min_in_sync unclean_election sync_interval"}, {"More", ""}},
	"group": {
		{"", "name topic client workers handler.time filter subscription prefetch ack_timeout max_deliveries dead_letter"},
		{"What the handler does", "handler.fail_rate handler.poison handler.crash handler.fail_first handler.idempotent handler.capacity handler.publish"},
		{"Acks and retries", "ack commit extend late_ack on_failure retry.delay retry.multiplier retry.max_delay retry.jitter retry.tiers"},
		{"Scaling and deploys", "autoscale autoscale.min autoscale.max autoscale.target autoscale.count_in_flight autoscale.every autoscale.sync autoscale.stabilization autoscale.cooldown startup grace static_membership"},
		{"Run as a function", "runner batch partial_failures reserved_concurrency function_timeout invoke"},
		{"More", ""},
	},
}

// isNested reports whether a key holds one mapping with keys of its own, as handler does.
func isNested(f scenario.Field) bool {
	return !f.List && slices.ContainsFunc(fields(), func(inner scenario.Field) bool { return inner.Section == f.Type })
}

// keysOf lists the keys of a section that take one field each, and that no other part of the form has.
func keysOf(section, prefix string) []string {
	var keys []string
	for _, f := range fields() {
		switch {
		case f.Section != section || f.Key == "native" || f.Key == "version" || f.Type == "expect":
		case isNested(f):
			keys = append(keys, keysOf(f.Type, f.Key+".")...)
		case folds[f.Type] == nil && f.Type != "event" && f.Type != "binding":
			keys = append(keys, prefix+f.Key)
		}
	}
	return keys
}

func (d *document) form() markup.HTML {
	top := owner{document: d, broker: d.brokers.Get(d.Broker)}
	var b markup.Builder
	b.F(`<div class="pg-settings">%s</div>`, top.draw("scenario"))
	b.Add(d.list("producers", len(d.Producers), func(i int) (string, string, markup.HTML) {
		p := d.Producers[i]
		about := words.Plural(p.Count, "message")
		if p.Rate != nil && p.Rate.Curve != nil {
			about += " at up to " + p.Rate.Rate.String()
		} else if p.Rate != nil {
			about += " at " + p.Rate.String()
		}
		topic := 0
		for topic < len(d.Topics)-1 && d.Topics[topic].Name != p.Topic {
			topic++
		}
		o := owner{document: d, path: itemPath("producers", i), broker: d.brokers.Get(d.layout.Topics[topic].Broker)}.withClient(p.Client)
		return cmp.Or(p.Name, p.Subject, "producer "+strconv.Itoa(i+1)), about, d.traffic(i) + o.draw("producer") + o.ownSettings("producer")
	}))
	b.Add(d.list("topics", len(d.Topics), func(i int) (string, string, markup.HTML) {
		t := d.layout.Topics[i]
		o := owner{document: d, path: itemPath("topics", i), broker: d.brokers.Get(t.Broker)}
		about := o.broker.Name
		if t.Partitions > 1 {
			about = words.Plural(t.Partitions, "partition")
		}
		return t.Name, about, o.draw("topic") + o.bindings() + o.ownSettings("topic")
	}))
	b.Add(d.list("groups", len(d.Groups), func(i int) (string, string, markup.HTML) {
		g, o := d.layout.Groups[i], d.group(i)
		about := words.Plural(g.Workers, "worker")
		if o.client != nil {
			about += " with " + o.client.Name
		}
		return g.Name, about, o.draw("group") + o.bindings() + o.ownSettings("group")
	}))
	b.Add(d.list("events", len(d.Events), func(i int) (string, string, markup.HTML) {
		e := d.Events[i]
		top.path = itemPath("events", i)
		return picture.EventName(e) + " " + picture.EventTarget(e), "at " + e.At.String(), top.event(e.Kind)
	}))
	return b.HTML()
}

// list draws one of the scenario's lists. Each item has the id pg-LIST-NUMBER.
func (d *document) list(name string, length int, item func(i int) (title, about string, form markup.HTML)) markup.HTML {
	noun := strings.TrimSuffix(name, "s")
	var b markup.Builder
	for i := range min(length, shownItems) {
		title, about, form := item(i)
		b.E("details.pg-item", markup.A("id", "pg-"+name+"-"+strconv.Itoa(i+1)), markup.Flag("open", name == "groups" && i == 0),
			markup.F(`<summary><b>%s</b> <span>%s</span></summary>`, title, about), form,
			markup.If(name != "topics" || length > 1, markup.F(`<button type="button" class="quiet pg-remove" data-remove="%s">Remove %s</button>`, itemPath(name, i), noun)))
	}
	items := b.HTML() + markup.If(length > shownItems, markup.E("p.flow-note", words.Count(length-shownItems), " more are in the YAML."))
	// A long list would push the groups, which matter most, out of sight.
	if length > listedItems && name != "groups" {
		items = markup.E("details.pg-fold", markup.E("summary", words.Plural(length, noun)), items)
	}
	return markup.E("div.pg-list", markup.A("id", "pg-"+name),
		markup.E("div.pg-list-head", markup.E("h3.eyebrow", name), markup.F(`<button type="button" class="quiet" data-add="%s">Add %s</button>`, name, noun)), items)
}

func (o owner) draw(section string) markup.HTML {
	var b markup.Builder
	rest := keysOf(section, "")
	for i, f := range folds[section] {
		keys := strings.Fields(f.keys)
		rest = slices.DeleteFunc(rest, func(key string) bool { return slices.Contains(keys, key) })
		if i == len(folds[section])-1 {
			keys = append(keys, rest...)
		}
		var inputs []input
		for _, key := range keys {
			in, shown := o.input(key)
			switch {
			case (key == "topic" || key == "filter") && in.value == "" && !yamlfile.IsNull(o.lookUp(o.path+".bindings")):
				shown = false // its bindings say what it reads
			case key == "autoscale":
				in.choices, in.fallback = []choice{{"on", "on"}}, "off"
				if in.value != "" {
					in.value = "on"
				}
			case strings.HasPrefix(key, "autoscale."):
				shown = !yamlfile.IsNull(o.lookUp(o.path + ".autoscale"))
			case (key == "ramp" || key == "rate") && section == "producer":
				// The points of a curve have their own fields, and only a curve can ramp.
				shown = yamlfile.IsMap(o.lookUp(o.path+".rate")) == (key == "ramp")
			case key == "topic":
				shown = len(o.Topics) > 1
			case key == "broker" && section == "scenario":
				in.value, in.required = o.Broker, true
			case key == "broker":
				in.fallback = o.broker.ID
			case key == "name" && section == "topic":
				in.value = cmp.Or(in.value, o.Topics[0].Name)
			}
			if shown {
				inputs = append(inputs, in)
			}
		}
		b.Add(o.fold(f.title, inputs))
	}
	return b.HTML()
}

// fold says in its heading what is set inside it.
func (o owner) fold(title string, inputs []input) markup.HTML {
	var b markup.Builder
	var set []string
	for _, in := range inputs {
		b.Add(in.draw())
		if in.value != "" && (o.path != "" || strings.HasPrefix(in.path, "cluster.")) {
			set = append(set, strings.ToLower(in.label))
		}
	}
	grid := markup.F(`<div class="pg-fields">%s</div>`, b.HTML())
	if title == "" || len(inputs) == 0 {
		return markup.If(len(inputs) > 0, grid)
	}
	return markup.F(`<details class="pg-fold"><summary>%s <span>%s</span></summary>%s</details>`, title, strings.Join(set, ", "), grid)
}

// ownSettings has the settings that only this client or broker has, and a field for all of native.
func (o owner) ownSettings(section string) markup.HTML {
	inputs := func(data *catalog.Broker) (own []input) {
		for _, key := range slices.Sorted(maps.Keys(data.Settings)) {
			fact := data.Settings[key]
			shared := slices.ContainsFunc(fields(), func(f scenario.Field) bool { return settingKey(f) == key })
			overlaid := data == o.broker && o.client != nil && o.client.Settings[key] != nil
			if !shared && !overlaid && fact.Name != "" && cmp.Or(fact.Scope, "group") == section {
				own = append(own, o.ownInput(fact))
			}
		}
		return own
	}
	var clients markup.HTML
	if o.client != nil {
		clients = o.fold("Only in "+o.client.Name, inputs(o.client))
	}
	all, _ := o.input("native")
	return clients + o.fold("Only on "+o.broker.Name, append(inputs(o.broker), all))
}

func (o owner) bindings() markup.HTML {
	list := o.path + ".bindings"
	count := len(yamlfile.Items(o.lookUp(list)))
	var b markup.Builder
	for i := range min(count, shownItems) {
		binding := o
		binding.path = itemPath(list, i)
		var inputs []input
		for _, key := range []string{"topic", "filter", "native"} {
			if in, shown := binding.input(key); shown && (key != "native" || in.value != "") {
				inputs = append(inputs, in)
			}
		}
		b.F(`%s<button type="button" class="quiet pg-remove" data-remove="%s">Remove binding %d</button>`, o.fold("", inputs), binding.path, i+1)
	}
	return markup.F(`<details class="pg-fold"%s><summary>Bindings <span>%s</span></summary>%s<button type="button" class="quiet" data-add="%s">Add binding</button></details>`,
		markup.If(count > 0, " open"), markup.If(count > 0, markup.F("%d", count)), b.HTML(), list)
}

// eventKeys has the keys that only one kind of event takes.
var eventKeys = map[scenario.Fault][]string{scenario.Deploy: {"max_unavailable", "max_surge"}, scenario.Degrade: {"fail_rate", "time"}}

func (o owner) event(kind scenario.Fault) markup.HTML {
	kinds := input{path: o.path + ".kind", label: "What happens", value: string(kind), required: true}
	for _, rule := range scenario.Faults {
		kinds.choices = append(kinds.choices, choice{string(rule.Kind), picture.EventName(scenario.Event{Kind: rule.Kind})})
	}
	inputs, rule := []input{kinds}, kind.Rule()
	for _, key := range append([]string{string(kind), "at", "for", "to"}, eventKeys[kind]...) {
		in, _ := o.input(key)
		switch {
		case key == string(scenario.Restart), key == "to" && !rule.TakesTo, key == "for" && !rule.TakesFor:
			continue
		case key == string(kind):
			in.label = "Target"
		case key == "for":
			in.fallback = "the rest of the run"
		}
		inputs = append(inputs, in)
	}
	return o.fold("", inputs)
}
