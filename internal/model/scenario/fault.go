package scenario

import "slices"

// Fault is the kind of an Event. Its value is the key that names the event's target.
type Fault string

// The kinds of event.
const (
	Crash   Fault = "crash"
	Stall   Fault = "stall"
	Outage  Fault = "outage"
	Scale   Fault = "scale"
	Rewind  Fault = "rewind"
	Redrive Fault = "redrive"
	Delete  Fault = "delete"
	Restart Fault = "restart"

	Deploy        Fault = "deploy"
	Degrade       Fault = "degrade"
	AddPartitions Fault = "add_partitions"

	KillNode     Fault = "kill_node"
	PowerCut     Fault = "power_cut"
	PauseNode    Fault = "pause_node"
	IsolateNode  Fault = "isolate_node"
	DropConfirms Fault = "drop_confirms"
)

// Target is what a Fault happens to.
type Target uint8

// The targets of an event.
const (
	OnGroup   Target = iota
	OnWorkers        // one worker, as in billing/2, or all of a group
	OnBroker
	OnTopic
	OnNodes
	OnProducer
)

// FaultRule says how one kind of event is written.
type FaultRule struct {
	Kind   Fault
	Target Target
	// TakesFor and TakesTo say whether the event may have those keys.
	TakesFor, TakesTo bool
}

// Faults lists every kind of event, in the order of the documentation.
var Faults = []FaultRule{
	{Kind: Crash, Target: OnWorkers, TakesFor: true},
	{Kind: Stall, Target: OnWorkers, TakesFor: true},
	{Kind: Outage, TakesFor: true},
	{Kind: Scale, TakesFor: true, TakesTo: true},
	{Kind: Rewind, TakesTo: true},
	{Kind: Redrive},
	{Kind: Delete},
	{Kind: Deploy},
	{Kind: Degrade, TakesFor: true},
	{Kind: AddPartitions, Target: OnTopic, TakesTo: true},
	{Kind: Restart, Target: OnBroker, TakesFor: true},
	{Kind: KillNode, Target: OnNodes, TakesFor: true},
	{Kind: PowerCut, Target: OnNodes, TakesFor: true},
	{Kind: PauseNode, Target: OnNodes, TakesFor: true},
	{Kind: IsolateNode, Target: OnNodes, TakesFor: true},
	{Kind: DropConfirms, Target: OnProducer, TakesFor: true},
}

// Rule returns the kind's row of Faults, or the zero rule if it has none.
func (f Fault) Rule() FaultRule {
	if i := slices.IndexFunc(Faults, func(r FaultRule) bool { return r.Kind == f }); i >= 0 {
		return Faults[i]
	}
	return FaultRule{}
}

// FaultNames returns the key of every kind of event.
func FaultNames() []string {
	names := make([]string, len(Faults))
	for i, r := range Faults {
		names[i] = string(r.Kind)
	}
	return names
}
