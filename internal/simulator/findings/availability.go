package findings

import (
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

// The findings about writes that stopped.
var (
	unavailable   = declare("writes-unavailable", Warning, "replication-and-failover", "how-long-writes-stop", "A partition or queue could confirm no write for a time")
	notReplicated = declare("not-replicated", Warning, "replication-and-failover", "how-long-writes-stop", "A partition or queue is on one node, and took no writes while that was down")
)

func (r *run) explainUnavailable(u engine.Unavailable, l *replicatedLog) {
	length := "for " + span(u.Length) + ", from " + span(u.Since)
	if u.ToTheEnd {
		length = "from " + span(u.Since) + " to the end of the run"
	}
	kind, stores := unavailable, l.topic.Replication != nil || l.group != nil
	if stores && l.Replicas == 1 && u.Spent[engine.BelowMinimum] == 0 {
		kind = notReplicated
	}
	f := r.add(kind, "", "Writes to %s stopped %s.", l.name(), length)
	// One node is a choice that a team can change, so it is a warning as soon as a send fails for it.
	if !u.ToTheEnd && u.Length < worrying && (kind != notReplicated || r.Result.Failed == 0) {
		f.Severity = Note
	}
	switch {
	case !stores:
		f.say("No node was running.")
	case kind == unavailable:
		l.explainStoppages(f, u)
	default:
		f.say("It is on one node alone, and that node was down.")
		// Replicas do not shorten a stop that ends before an election would.
		if u.ToTheEnd || u.Length > l.Failover || l.isClassicQueue() {
			l.adviseReplicas(f)
		}
	}
}

// explainStoppages gives each reason that took a tenth of the time or more.
func (l *replicatedLog) explainStoppages(f finding, u engine.Unavailable) {
	for reason := engine.LeaderSilent; reason < engine.Stoppages; reason++ {
		switch spent := u.Spent[reason]; {
		case spent == u.Length:
			f.say("That is because %s.", l.stoppage(reason))
		case spent > u.Length/10:
			f.say("For %s of that, %s.", span(spent), l.stoppage(reason))
		}
	}
}

func (l *replicatedLog) stoppage(reason engine.Stoppage) string {
	switch {
	case reason == engine.LeaderSilent:
		return "its leader was lost, and another takes over only after " + l.detection()
	case reason == engine.BelowMinimum:
		return "fewer replicas were in sync than " + l.set.Name(settings.MinInSync) + " asks for, so the leader refused writes"
	case reason == engine.NoSuccessor && l.Protocol == engine.InSyncSet && !l.Unclean:
		return "no replica was up that is known to have every committed message, and " + l.set.Name(settings.UncleanElection) + " is off"
	case reason == engine.NoSuccessor && l.Protocol == engine.Majority:
		return "electing a leader takes " + number(l.Quorum) + " of its " + number(l.Replicas) + " replicas, and fewer were in touch"
	case reason == engine.NoSuccessor:
		return "no node was up that could take over"
	case l.Protocol == engine.InSyncSet:
		return "the leader waits for a silent follower until that leaves the in-sync set, which takes " + l.detection()
	case l.Protocol == engine.Asynchronous:
		return l.set.Name(settings.Confirm) + " asks for " + plural(l.Quorum-1, "replica") + ", and the primary could reach fewer"
	}
	return "a write needs " + number(l.Quorum) + " nodes, and the leader could reach fewer"
}

// detection names the time that the broker takes to act on a silent node.
func (l *replicatedLog) detection() string {
	if l.set.Has(settings.Failover) {
		return l.set.Name(settings.Failover) + " (" + span(l.set.Duration(settings.Failover)) + ")"
	}
	return "an election"
}

// adviseReplicas gives a log that has one replica three, where the cluster has the nodes.
func (l *replicatedLog) adviseReplicas(f finding) {
	const advised = 3
	switch {
	case l.Replicas > 1 || l.run.plan.Scenario.Nodes() < advised:
	case l.isClassicQueue():
		l.adviseQuorumQueue(f)
	case l.set.Has(settings.Replicas):
		f.say("Keep %d replicas (%s).", advised, l.set.Name(settings.Replicas)).fix(l.topic.Set.Change(settings.Replicas, advised)).
			costs("three nodes store each message")
	}
}
