package editor

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// split takes a counted path apart. The index is -1 unless the scenario has that item.
func (d *document) split(counted string) (list string, index int, key string) {
	list, rest, _ := strings.Cut(counted, ".")
	number, key, _ := strings.Cut(rest, ".")
	length := map[string]int{"topics": len(d.Topics), "producers": len(d.Producers), "groups": len(d.Groups), "events": len(d.Events)}[list]
	if n, err := strconv.Atoi(number); err == nil && n >= 1 && n <= length {
		return list, n - 1, key
	}
	return list, -1, key
}

// enter makes the changes for one field, and updates whatever refers to it.
func (d *document) enter(entry Entry) []string {
	value := strings.TrimSpace(entry.Value)
	list, i, key := d.split(entry.Path)
	switch {
	case (list == "cluster" || list == "prices") && value == "" && d.lookUp(entry.Path) != nil && len(d.lookUp(list).Content) == 2:
		return []string{list + "=null"} // That was its last key.
	case i < 0:
	case list == "events" && key == "kind":
		return []string{d.set(itemPath(list, i), d.withKind(d.Events[i], scenario.Fault(value)))}
	case list == "producers" && strings.HasPrefix(key, "curve."):
		return d.movePoint(i, strings.TrimPrefix(key, "curve."), value)
	case list == "producers" && value != "" && (key == "count" || key == "for"):
		// Either of the two ends the traffic, so a scenario cannot have both.
		other := map[string]string{"count": ".for", "for": ".count"}[key]
		return []string{d.set(entry.Path, value), d.set(itemPath(list, i)+other, "null")}
	case list == "producers" && key == "name":
		return append(d.retargetProducer(i), d.set(entry.Path, asYAML(fieldAt(entry.Path), value)))
	case list == "groups" && key == "autoscale" && value != "":
		workers := max(d.layout.Groups[i].Workers, 1)
		return []string{d.set(entry.Path, "{min: "+strconv.Itoa(workers)+", max: "+strconv.Itoa(max(20, 4*workers))+"}")}
	case list == "groups" && key == "name" && value != "":
		return append(d.retarget(d.Groups[i].Name, value), d.set(entry.Path, quote(value)))
	case list == "topics" && key == "name" && value != "":
		// The name goes first: a lone topic takes its old one from those that refer to it.
		changes := []string{d.set(entry.Path, quote(value))}
		for _, path := range d.references(d.Topics[i].Name) {
			changes = append(changes, d.set(path, quote(value)))
		}
		return changes
	}
	return []string{d.set(entry.Path, asYAML(fieldAt(entry.Path), value))}
}

// asYAML reads a field's text by its type. A list needs no brackets, and text no quotes.
func asYAML(f scenario.Field, value string) string {
	_, isBool := yamlfile.ParseBool(value)
	bracketed := strings.IndexAny(value, "[{") == 0
	_, isNumber := yamlfile.ParseNumber(value)
	switch {
	case value == "":
		return "null"
	case f.Type == "keys" && isNumber:
		return "{count: " + value + "}"
	case (f.List || f.Type == "keys" || f.Type == "time") && !bracketed && strings.Contains(value, ","):
		return "[" + value + "]"
	case (f.Type == "map" || f.Type == "counts" || f.Type == "traffic" && strings.Contains(value, ":")) && !bracketed:
		return "{" + value + "}"
	case f.Type == "text" && !f.List, f.Type == "dead_letter" && !isBool:
		return quote(value)
	}
	return value
}

// references lists the counted paths that name a topic.
func (d *document) references(topic string) []string {
	var paths []string
	try := func(path string) {
		if written := yamlfile.String(d.lookUp(path)); written == topic || strings.EqualFold(written, topic) && !d.hasTopic(written) {
			paths = append(paths, path)
		}
	}
	for _, list := range []string{"topics", "producers", "groups"} {
		for i, item := range d.items(list) {
			path := itemPath(list, i)
			for _, key := range []string{".topic", ".dead_letter", ".handler.publish"} {
				try(path + key)
			}
			for j := range yamlfile.Items(yamlfile.Get(item, "bindings")) {
				try(itemPath(path+".bindings", j) + ".topic")
			}
		}
	}
	for i := range d.items("events") {
		try(itemPath("events", i) + "." + string(scenario.AddPartitions))
	}
	return paths
}

func (d *document) hasTopic(name string) bool {
	return slices.ContainsFunc(d.Topics, func(t scenario.Topic) bool { return t.Name == name })
}

func (d *document) hasGroup(name string) bool {
	return slices.ContainsFunc(d.Groups, func(g scenario.Group) bool { return g.Name == name })
}

// retarget points a group's events at its new name, or removes them if it has none.
func (d *document) retarget(group, name string) []string {
	var changes []string
	for i, e := range slices.Backward(d.Events) {
		switch {
		case e.Group != group:
		case name == "":
			changes = append(changes, d.set(itemPath("events", i), "null"))
		default:
			changes = append(changes, d.set(itemPath("events", i)+"."+string(e.Kind), quote(target(name, e.Worker))))
		}
	}
	return changes
}

// retargetProducer has a producer's events name it by number, so that its name can change.
func (d *document) retargetProducer(i int) (changes []string) {
	for n, e := range d.Events {
		if e.Producer == i+1 {
			changes = append(changes, d.set(itemPath("events", n)+"."+string(e.Kind), strconv.Itoa(i+1)))
		}
	}
	return changes
}

// withoutProducer removes a producer's events, and numbers those of the later producers anew.
func (d *document) withoutProducer(i int) (changes []string) {
	for n, e := range slices.Backward(d.Events) {
		if path := itemPath("events", n); e.Producer == i+1 {
			changes = append(changes, d.set(path, "null"))
		} else if e.Producer > i+1 {
			changes = append(changes, d.set(path+"."+string(e.Kind), strconv.Itoa(e.Producer-1)))
		}
	}
	return changes
}

func target(group string, worker int) string {
	if worker == 0 {
		return group
	}
	return group + "/" + strconv.Itoa(worker)
}

// withKind writes an event as another kind, with a target and whatever else that kind needs.
func (d *document) withKind(e scenario.Event, kind scenario.Fault) string {
	rule := kind.Rule()
	if e.Group == "" && len(d.Groups) > 0 {
		e.Group = d.Groups[0].Name
	}
	whom, more := quote(e.Group), ""
	switch rule.Target {
	case scenario.OnWorkers:
		whom = quote(target(e.Group, e.Worker))
	case scenario.OnBroker:
		whom = "broker"
	case scenario.OnNodes:
		whom = "1"
		if len(e.Nodes) > 0 {
			whom = strings.ReplaceAll(fmt.Sprint(e.Nodes), " ", ", ")
		}
	case scenario.OnProducer:
		whom = "1"
	case scenario.OnTopic:
		whom, more = quote(d.Topics[0].Name), ", to: "+strconv.Itoa(2*max(d.layout.Topics[0].Partitions, 1))
	}
	switch kind {
	case scenario.Scale:
		more = ", to: " + strconv.Itoa(d.workersAt(e.Group, e.At)+1)
	case scenario.Degrade:
		more = ", fail_rate: 30%"
	}
	if e.For != nil && rule.TakesFor {
		more += ", for: " + e.For.String()
	}
	return "{at: " + e.At.String() + ", " + quote(string(kind)) + ": " + whom + more + "}"
}

// workersAt is how many workers a group is meant to have at a time.
func (d *document) workersAt(group string, at scenario.Duration) int {
	workers, since := 0, scenario.Duration(0)
	for _, g := range d.layout.Groups {
		if g.Name == group {
			workers = g.Workers
		}
	}
	for _, e := range d.Events {
		if e.Kind == scenario.Scale && e.Group == group && e.At >= since && e.At <= at && (e.For == nil || e.At+*e.For > at) {
			workers, since = e.To, e.At
		}
	}
	return workers
}

// NewEvent is an event that the reader adds at the playhead.
type NewEvent struct {
	// Kind is crash, stall or scale, which adds one worker.
	Kind scenario.Fault `json:"kind"`
	AtMS float64        `json:"at_ms"`
	// Target is GROUP/WORKER by number, where worker 0 is the whole group.
	Target string `json:"target"`
	// For is empty if the state lasts.
	For string `json:"for"`
}

func (d *document) addEvent(event NewEvent) ([]string, error) {
	group, worker, _ := strings.Cut(event.Target, "/")
	_, i, _ := d.split("groups." + group)
	if i < 0 {
		return nil, diag.Problem{What: "there is no group for this to happen to", Remedy: "add one first"}
	}
	// Rounding the time up would put the event after the playhead, where it could not be seen yet.
	e := scenario.Event{At: scenario.Duration(time.Duration(math.Floor(event.AtMS)) * time.Millisecond), Group: d.Groups[i].Name}
	e.Worker, _ = strconv.Atoi(worker)
	if event.For != "" {
		length, err := scenario.ParseDuration(event.For)
		if err != nil {
			return nil, err
		}
		e.For = &length
	}
	return []string{itemPath("events", len(d.Events)) + "=" + d.withKind(e, event.Kind)}, nil
}

func unusedName(stem string, count int, taken func(string) bool) string {
	for n := count + 1; ; n++ {
		if name := stem + "-" + strconv.Itoa(n); !taken(name) {
			return name
		}
	}
}

// add appends an item that runs as it stands.
func (d *document) add(list string) ([]string, error) {
	first := quote(d.Topics[0].Name)
	topic := ""
	if len(d.Topics) > 1 {
		topic = "\ntopic: " + first
	}
	switch list {
	case "producers":
		return []string{itemPath(list, len(d.Producers)) + "=count: 100\nrate: 10/s" + topic}, nil
	case "groups":
		name := unusedName("group", len(d.Groups), d.hasGroup)
		return []string{"groups." + name + "=name: " + name + topic + "\nworkers: 2\nhandler:\n  time: 100ms"}, nil
	case "topics":
		name := unusedName("topic", len(d.Topics), d.hasTopic)
		return append(d.spellOutTopics(), "topics."+name+"=name: "+name), nil
	case "events":
		if len(d.Groups) == 0 {
			return []string{itemPath(list, len(d.Events)) + "={at: 1s, restart: broker, for: 5s}"}, nil
		}
		return d.addEvent(NewEvent{Kind: scenario.Crash, AtMS: 1000, Target: "1/" + strconv.Itoa(min(d.layout.Groups[0].Workers, 1)), For: "5s"})
	}
	if owner, i, key := d.split(list); owner == "producers" && i >= 0 && key == "curve" {
		return d.addPoint(i), nil
	}
	// A topic is bound to one other than itself.
	if owner, i, _ := d.split(list); owner == "topics" && i == 0 && len(d.Topics) > 1 {
		first = quote(d.Topics[1].Name)
	}
	return []string{d.set(itemPath(list, len(yamlfile.Items(d.lookUp(list)))), "{topic: "+first+"}")}, nil
}

// spellOutTopics names the topic wherever it was implied, because a second topic would make that ambiguous.
func (d *document) spellOutTopics() []string {
	changes := []string{d.set("topics.1.name", quote(d.Topics[0].Name))}
	spell := func(path, topic string) {
		if yamlfile.IsNull(d.lookUp(path + ".topic")) {
			changes = append(changes, d.set(path+".topic", quote(topic)))
		}
	}
	for i, p := range d.Producers {
		spell(itemPath("producers", i), p.Topic)
	}
	for i, g := range d.Groups {
		path := itemPath("groups", i)
		written := len(yamlfile.Items(d.lookUp(path + ".bindings")))
		own := len(g.Bindings) - written
		if own > 0 {
			spell(path, g.Topic)
		}
		for j := range written {
			spell(itemPath(path+".bindings", j), g.Bindings[own+j].Topic)
		}
	}
	return changes
}

func (d *document) remove(counted string) ([]string, error) {
	var changes []string
	switch list, i, key := d.split(counted); {
	case i >= 0 && list == "producers" && strings.HasPrefix(key, "curve."):
		return d.removePoint(i, strings.TrimPrefix(key, "curve.")), nil
	case i < 0 || key != "":
	case list == "groups":
		changes = d.retarget(d.Groups[i].Name, "")
	case list == "producers":
		changes = d.withoutProducer(i)
	case list == "topics":
		if users := d.references(d.Topics[i].Name); len(users) > 0 {
			return nil, diag.Problem{What: "this topic is in use, at " + users[0], Remedy: "point that at another topic, or remove it first"}
		}
	}
	return append(changes, d.set(counted, "null")), nil
}
