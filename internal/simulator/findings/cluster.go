package findings

import (
	"slices"
	"strconv"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/broker"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

// The findings about the broker's nodes.
var (
	confirmedLost  = declare("confirmed-lost", Serious, "replication-and-failover", "how-a-confirmed-message-is-lost", "The producer was told that messages were taken, and the broker does not have them")
	lostInFailover = declare("lost-in-failover", Warning, "replication-and-failover", "how-a-confirmed-message-is-lost", "A fault of the nodes removed messages that a group had yet to handle")
	notCommitted   = declare("not-committed", Warning, "replication-and-failover", "kafka", "The leader has messages that no group can read yet")
)

func init() { runChecks = append(runChecks, (*run).explainCluster) }

func (r *run) explainCluster() {
	for _, loss := range r.Totals.Losses {
		if loss.Messages > 0 {
			r.explainConfirmedLoss(loss, r.logOf(loss.Topic, loss.Group))
		}
	}
	r.explainSends()
	if u := r.Totals.Unavailable; u.Length > u.Spent[engine.Restarting] {
		r.explainUnavailable(u, r.logOf(u.Topic, u.Group))
	}
	if n := r.Totals.Uncommitted; n > 0 && r.Totals.CommitStalled {
		r.add(notCommitted, "", "%s in a leader's log at the end, and no group could read %s: a message is shown only once enough replicas have it, and too few were in sync.",
			were(n), agree(n, "it", "them"))
	}
}

// replicatedLog is a topic, or a group's own queue, with the producers that write to it.
type replicatedLog struct {
	*engine.Replication
	run   *run
	topic *broker.Topic
	// set holds its settings, and group is nil unless it is a queue.
	set       *settings.Set
	group     *broker.Group
	producers []*broker.Producer
}

func (r *run) logOf(topic, group int) *replicatedLog {
	t := r.plan.Topics[topic]
	l := &replicatedLog{Replication: t.Replication, run: r, topic: t, set: t.Set}
	if group >= 0 {
		l.group = r.plan.Groups[group]
		if l.set = l.group.Set; l.group.Replication != nil {
			l.Replication = l.group.Replication
		}
	}
	if l.Replication == nil {
		l.Replication = &engine.Replication{Replicas: 1}
	}
	// A topic that has no producer of its own is fed by those of others.
	own := slices.ContainsFunc(r.plan.Producers, func(p *broker.Producer) bool { return p.Topic == t })
	for _, p := range r.plan.Producers {
		if p.Topic == t || !own {
			l.producers = append(l.producers, p)
		}
	}
	return l
}

func (l *replicatedLog) name() string {
	if l.group != nil && l.group.Replication != nil {
		return "the " + l.set.Term("group") + " of " + l.group.Name
	}
	return "the " + l.set.Term("topic") + " " + l.topic.Name
}

// confirmation names what the least careful of its producers waits for.
func (l *replicatedLog) confirmation() string {
	if len(l.producers) == 0 {
		return "the default confirm"
	}
	weakest := slices.MaxFunc(l.producers, func(a, b *broker.Producer) int { return int(a.Confirm) - int(b.Confirm) })
	return confirmation(weakest, weakest.Confirm)
}

func confirmation(p *broker.Producer, level engine.Confirmation) string {
	if name := p.Set.Name(settings.Confirm); p.Levels && level != engine.ConfirmNone && p.Set.Has(settings.AckQuorum) {
		if level == engine.ConfirmLeader {
			return "no " + name
		}
		return name
	}
	word := [...]string{engine.ConfirmAll: "all", engine.ConfirmLeader: "leader", engine.ConfirmNone: "none"}[level]
	if !p.Levels || p.Set.Has(settings.AckQuorum) {
		return "confirm: " + word
	}
	return p.Set.NativeText(settings.Confirm, word)
}

func node(n int) string { return "node " + strconv.Itoa(n) }

func (r *run) explainConfirmedLoss(loss engine.Loss, l *replicatedLog) {
	n := loss.Messages
	lost, them := number(n)+" confirmed "+agree(n, "message was", "messages were")+" lost", agree(n, "it", "them")
	add := func(format string, args ...any) finding {
		return r.add(confirmedLost, "", "%s: "+format, append([]any{lost}, args...)...)
	}
	switch loss.Cause {
	case engine.NotReceived:
		f := r.add(confirmedLost, "", "%s lost unnoticed: with %s the producer waits for no answer, so it never learnt that the broker could not take %s.",
			were(n), l.confirmation(), them)
		l.adviseConfirms(f)
	case engine.StaleLeader:
		f := add("%s was cut off and replaced by %s, but it did not know, and with %s it went on confirming writes by itself.", node(loss.From), node(loss.To), l.confirmation())
		l.adviseConfirms(f)
		if l.Protocol == engine.Asynchronous && l.MinInSync < 2 {
			l.adviseMinInSync(f.or())
		}
	case engine.UncleanElection:
		f := add("no replica that had %s was up, and %s let %s lead without %s.", them, l.set.Name(settings.UncleanElection), node(loss.To), them)
		if l.MinInSync < 2 && l.Replicas > 2 {
			l.adviseMinInSync(f)
		}
		l.adviseConfirms(f)
		f.say("Turn off %s.", l.set.Name(settings.UncleanElection)).fix(l.topic.Set.Change(settings.UncleanElection, false)).
			costs("a partition has no leader until a replica that was in sync returns")
	case engine.PowerCut:
		l.adviseFlush(add("%s had confirmed %s before a flush to disk, %s, and the power was cut on every node that could lead with %s.",
			l.set.Broker.Name, them, l.flushes(), them))
	case engine.Restarted:
		l.explainMemory(add, loss)
	default:
		l.adviseConfirms(add("with %s, %s confirmed %s before %s had %s, and that node then became the leader.", l.confirmation(), node(loss.From), them, node(loss.To), them))
	}
}

func (l *replicatedLog) flushes() string {
	switch {
	case l.SyncInterval == engine.Never:
		return "which never came"
	case l.set.Has(settings.SyncInterval) && l.set.Duration(settings.SyncInterval) == l.SyncInterval:
		return "which comes every " + span(l.SyncInterval) + " (" + l.set.Name(settings.SyncInterval) + ")"
	}
	return "which it leaves to the operating system for up to " + span(l.SyncInterval)
}

func (l *replicatedLog) explainMemory(add func(string, ...any) finding, loss engine.Loss) {
	they := agree(loss.Messages, "it was", "they were")
	switch {
	case loss.Transient:
		f := add("%s transient (%s), and a restart of a classic queue's node keeps only persistent messages.", they, l.set.Name(settings.Persistent))
		var changes []scenario.Change
		for _, p := range l.producers {
			if p.Transient {
				changes = append(changes, p.Set.Change(settings.Persistent, true))
			}
		}
		f.say("Publish persistent messages.").fix(changes...).costs("each message is written to disk")
	case l.set.Has(settings.Storage) && l.set.Text(settings.Storage) == "memory":
		f := add("%s only in memory (%s) when the broker's process died.", they, l.set.Name(settings.Storage))
		if l.Protocol == engine.Asynchronous && l.Replicas > 1 && loss.From == loss.To && loss.From > 0 {
			f.say("The primary was back before any failover, and its replicas then copied its empty state.")
		}
		f.say("Keep messages on disk (%s).", l.set.Name(settings.Storage)).fix(l.set.Change(settings.Storage, "disk")).costs("each message is written to disk")
	case l.group != nil && l.group.Ephemeral:
		add("%s in an ephemeral %s (%s) when the broker's process died.", they, l.set.Term("group"), l.set.Name(settings.Ephemeral)).
			say("Make the %s durable.", l.set.Term("group")).fix(l.group.Change(settings.Ephemeral, false))
	case l.group != nil && l.set.Has(settings.MemoryQueue):
		add("%s only in memory (%s) when the broker's process died.", they, l.set.Name(settings.MemoryQueue)).
			say("Set %s to 0.", l.set.Name(settings.MemoryQueue)).fix(l.group.Change(settings.MemoryQueue, 0)).costs("each message is written to disk")
	default:
		add("%s only in memory when the broker's process died.", they)
	}
}

// adviseConfirms has every producer wait for the replicas, and send again what is not confirmed.
func (l *replicatedLog) adviseConfirms(f finding) {
	var changes []scenario.Change
	var changed *broker.Producer
	for _, p := range l.producers {
		if p.Confirm != engine.ConfirmAll && (p.Set.Has(settings.Confirm) && p.Topic.Model.Log != nil || p.Topic.Model.Queue != nil) {
			changes, changed = append(changes, p.Set.Change(settings.Confirm, "all")), p
		}
	}
	if changed == nil {
		return
	}
	awaited := "each confirm"
	if changed.Confirm == engine.ConfirmLeader {
		awaited = "the replicas"
	}
	f.say("Wait for %s, with %s.", awaited, confirmation(changed, engine.ConfirmAll)).fix(changes...)
	if l.Replicas > 1 {
		f.costs("each send waits for a round trip to the replicas")
	}
	// A WAIT that finds no replica has stored the message already, so a resend would only repeat it.
	if l.Protocol != engine.Asynchronous {
		adviseResending(f, l.producers)
	}
}

func (l *replicatedLog) adviseMinInSync(f finding) {
	f.say("Refuse writes that only one node would have, with %s.", l.set.NativeText(settings.MinInSync, "2")).
		fix(l.topic.Set.Change(settings.MinInSync, 2)).costs("writes are refused while only one replica is in sync")
}

func (l *replicatedLog) adviseFlush(f finding) {
	switch {
	case l.set.Has(settings.SyncInterval):
		f.say("Flush before each confirm (%s).", l.set.Name(settings.SyncInterval)).fix(l.topic.Set.Change(settings.SyncInterval, engine.Time(0))).
			costs("every write waits for the disk, which lowers throughput")
		l.adviseConfirms(f)
	case l.isClassicQueue():
		l.adviseQuorumQueue(f)
	default:
		f.say("No setting changes that, so put the nodes on separate power.")
	}
}

func (l *replicatedLog) isClassicQueue() bool { return l.group != nil && l.group.Store.KeepsTransient }

func (l *replicatedLog) adviseQuorumQueue(f finding) {
	f.say("Use a quorum queue, which is replicated and flushes before each confirm.").
		fix(scenario.Change{Path: l.group.Set.Path + ".broker", Value: "rabbitmq-quorum"}).costs("every node stores each message")
}

// explainClusterLoss covers the copies that went with their records.
func (g *group) explainClusterLoss(cause engine.Cause, n int) bool {
	switch cause {
	case engine.Failover, engine.UncleanElection, engine.PowerCut:
		g.add(lostInFailover, "%s lost before this %s had handled %s: the node that became the leader did not have %s (%s).",
			were(n), g.term("group"), agree(n, "it", "them"), agree(n, "it", "them"), cause)
	case engine.Compacted: // explainCompaction counts these with those that the group never had.
	default:
		return false
	}
	return true
}

// explainClusterWait covers a message that waited for the broker and not for a worker.
func (g *group) explainClusterWait(w engine.Wait, add addWait) bool {
	u, half := g.run.Totals.Unavailable, w.Length/2
	switch overlap := min(u.Since+u.Length, w.Published+w.Length) - max(u.Since, w.Published); {
	case g.has(heldByTransaction) && g.LongestHeldBack >= half:
	case g.ReadCommitted && g.LongestInTransaction >= half:
		add(Note, "Message %d could be read only when its transaction had committed (commit_after).", w.Message)
	case overlap >= half:
		add(Note, "Message %d waited while its %s was unavailable, for %s.", w.Message, g.term("topic"), span(u.Length))
	case w.Stored-w.Published >= half && g.run.Totals.LongestCommit >= half:
		add(Note, "Message %d spent most of that with its producer, which was waiting for a confirm or sending it again.", w.Message)
	default:
		return false
	}
	return true
}
