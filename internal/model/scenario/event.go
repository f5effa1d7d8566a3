package scenario

import (
	"math"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// eventForm is an event as it is written: its kind is the key that names its target.
type eventForm struct {
	At      Duration  `yaml:"at"`
	For     *Duration `yaml:"for"`
	Crash   string    `yaml:"crash"`
	Stall   string    `yaml:"stall"`
	Outage  string    `yaml:"outage"`
	Scale   string    `yaml:"scale"`
	Rewind  string    `yaml:"rewind"`
	Redrive string    `yaml:"redrive"`
	Delete  string    `yaml:"delete"`

	Deploy         string       `yaml:"deploy"`
	MaxUnavailable *Portion     `yaml:"max_unavailable"`
	MaxSurge       *Portion     `yaml:"max_surge"`
	Degrade        string       `yaml:"degrade"`
	FailRate       *Share       `yaml:"fail_rate"`
	Time           *HandlerTime `yaml:"time"`
	AddPartitions  string       `yaml:"add_partitions"`

	Restart string `yaml:"restart" oneof:"broker"`
	To      string `yaml:"to"`

	KillNode     []int  `yaml:"kill_node" range:"1.."`
	PowerCut     []int  `yaml:"power_cut" range:"1.."`
	PauseNode    []int  `yaml:"pause_node" range:"1.."`
	IsolateNode  []int  `yaml:"isolate_node" range:"1.."`
	DropConfirms string `yaml:"drop_confirms"`
}

// UnmarshalNode reads an event. Group holds the whole target until the groups are known.
func (e *Event) UnmarshalNode(f *yamlfile.File, n *yamlfile.Node) {
	before := len(f.Problems)
	var form eventForm
	if f.Decode(n, "an event", &form); len(f.Problems) > before {
		return
	}
	e.At, e.For = form.At, form.For
	if e.For != nil && *e.For == Forever {
		e.For = nil
	}
	targets := map[Fault]string{
		Crash: form.Crash, Stall: form.Stall, Outage: form.Outage, Scale: form.Scale,
		Deploy: form.Deploy, Degrade: form.Degrade, AddPartitions: form.AddPartitions,
		Rewind: form.Rewind, Redrive: form.Redrive, Delete: form.Delete, Restart: form.Restart,
		DropConfirms: form.DropConfirms,
	}
	nodes := map[Fault][]int{KillNode: form.KillNode, PowerCut: form.PowerCut, PauseNode: form.PauseNode, IsolateNode: form.IsolateNode}
	for _, rule := range Faults {
		if targets[rule.Kind] == "" && len(nodes[rule.Kind]) == 0 {
			continue
		}
		if e.Kind != "" {
			f.Fail(n, "this event has both "+string(e.Kind)+" and "+string(rule.Kind), "write one event for each")
		}
		e.Kind, e.Group = rule.Kind, targets[rule.Kind]
		e.Nodes = slices.Compact(slices.Sorted(slices.Values(nodes[rule.Kind])))
	}
	if e.Kind != "" {
		e.readOperation(f, n, &form)
	}
	to := yamlfile.Get(n, "to")
	switch {
	case e.Kind == "":
		f.Fail(n, "this event does nothing", "add one of "+strings.Join(FaultNames(), ", "))
	case e.For != nil && !e.Kind.Rule().TakesFor:
		f.Fail(yamlfile.Get(n, "for"), string(e.Kind)+" takes no time", "remove for")
	case e.Kind == Scale:
		e.readScale(f, n, to)
	case e.Kind == Rewind:
		e.readRewind(f, to)
	case form.To != "" && !e.Kind.Rule().TakesTo:
		f.Fail(to, "to has no meaning with "+string(e.Kind), "remove it")
	case e.Kind == Restart:
		e.Group = ""
	}
}

func (e *Event) readScale(f *yamlfile.File, n, to *yamlfile.Node) {
	if yamlfile.IsNull(to) {
		f.Fail(n, "scale needs a number of workers", "add to, as in {scale: billing, to: 8}")
		return
	}
	if f.Decode(to, "to", &e.To); e.To < 0 || e.To > MaxWorkers {
		f.Fail(to, "to is outside the limits on workers", "write from 0 to "+itoa(MaxWorkers))
	}
}

func (e *Event) readRewind(f *yamlfile.File, to *yamlfile.Node) {
	text := clean(yamlfile.String(to))
	number, isNumber := yamlfile.ParseNumber(text)
	switch at, err := ParseDuration(text); {
	case text == "" || text == "earliest":
		e.ToTime = new(Duration(0))
	case text == "latest":
		e.ToTime = new(Forever)
	case err == nil:
		e.ToTime = &at
	case isNumber && number == math.Trunc(number) && number >= 1 && number <= MaxMessages:
		e.To = int(number)
	default:
		f.Fail(to, "cannot rewind to "+yamlfile.Quote(text), "write earliest, latest, a message's number or a time such as 30s")
	}
}

// resolveEvent splits a target such as billing/2 and checks that it exists.
func (c *checker) resolveEvent(e *Event, path string, mostWorkers map[string]int) {
	c.finite(path+".at", &e.At)
	path += "." + string(e.Kind)
	switch e.Kind.Rule().Target {
	case OnBroker:
		return
	case OnNodes:
		c.checkNodes(e, path)
		return
	case OnProducer:
		c.resolveProducer(e, path)
		return
	}
	if e.Kind.Rule().Target == OnTopic {
		c.refer(path, c.topics, &e.Topic)
		return
	}
	if e.Worker > 0 { // resolved before
		e.Group += "/" + itoa(e.Worker)
	}
	slash := strings.LastIndexByte(e.Group, '/')
	if _, whole := c.groups.find(e.Group); whole || slash < 0 {
		c.refer(path, c.groups, &e.Group)
		return
	}
	worker, err := ParseCount(e.Group[slash+1:])
	e.Group, e.Worker = strings.TrimSpace(e.Group[:slash]), int(worker)
	if !c.refer(path, c.groups, &e.Group) {
		return
	}
	switch most := mostWorkers[e.Group]; {
	case e.Kind.Rule().Target != OnWorkers:
		c.fail(path, string(e.Kind)+" applies to a whole group", "write "+yamlfile.Quote(e.Group))
	case err != nil || worker < 1:
		c.fail(path, "workers are numbered from 1", "write "+yamlfile.Quote(e.Group+"/1"))
	case e.Worker > most:
		c.fail(path, yamlfile.Quote(e.Group)+" has no worker "+itoa(e.Worker), "raise workers, or name one of the "+itoa(most)+" that it has")
	}
}
