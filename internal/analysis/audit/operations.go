package audit

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
)

// This file has the trials that need the files to say how the system is run: a node failure, a deploy and a peak.

const (
	// followerLag is how far the other nodes are behind when the first one dies.
	followerLag = 3 * time.Second
	// peakMessages fills one poll of Kafka's Java client.
	peakMessages = 500
	// peakTime is what an imported handler is taken to need under that load.
	peakTime = time.Second
)

// own returns the group as the scenario writes it.
func (g *subject) own() *scenario.Group { return &g.audit.whole.Groups[g.index] }

func (g *subject) hasCluster() bool {
	if t := g.audit.topology; t != nil {
		return t.Groups[g.index].Bindings[0].From.Nodes > 1
	}
	return g.audit.whole.Nodes() > 1
}

// nodeFailure kills the first node at the worst time: while the others have not yet copied its last writes.
func (g *subject) nodeFailure(in *scope) []scenario.Change {
	var others []string
	for node := 2; node <= in.Nodes(); node++ {
		others = append(others, strconv.Itoa(node))
	}
	at := g.firstRun() + time.Millisecond
	events := fmt.Sprintf("[{at: %s, pause_node: [%s], for: %s}, {at: %s, kill_node: 1, for: %s}]",
		scenario.Duration(at), strings.Join(others, ", "), scenario.Duration(followerLag+time.Millisecond), scenario.Duration(at+followerLag), scenario.Duration(crashTime))
	return []scenario.Change{{Path: "events", Value: scenario.YAML(events)}, g.until(crashTime)}
}

// neverStored counts the confirmed messages of which the group never got a copy.
func (t trial) neverStored(g *subject) int {
	return min(t.run.ConfirmedLost, max(g.calm().Copies-t.Copies, 0))
}

func (g *subject) judgeNodeFailure(t trial) {
	// An import reports the settings that allow this by themselves, at their lines.
	if g.audit.topology != nil || t.neverStored(g)+t.Lost == 0 {
		return
	}
	for _, f := range t.run.Findings {
		if f.ID == "confirmed-lost" || f.ID == "lost-in-failover" {
			g.take(t, f)
		}
	}
}

func (g *subject) isDeployed() bool { return g.deployed && g.Function == nil }

// deployTime is just past the grace period, unless the broker would stop waiting first.
func (g *subject) deployTime() (d time.Duration, pastGrace bool) {
	if grace := g.own().Grace; grace != nil && time.Duration(*grace) < 24*time.Hour {
		d = time.Duration(*grace) + time.Second
	}
	return d, d > 0 && (g.patience() == 0 || d < g.patience())
}

// deploy replaces the workers in the middle of the first message.
func (g *subject) deploy(in *scope) (changes []scenario.Change) {
	event := fmt.Sprintf("at: %s, deploy: %q", scenario.Duration(g.firstRun()+time.Millisecond), g.Name)
	if t := g.audit.topology; t != nil {
		rollout := t.Groups[g.index].Rollout
		for _, key := range slices.Sorted(maps.Keys(rollout)) {
			event += fmt.Sprintf(", %s: %v", key, rollout[key])
		}
	}
	d, pastGrace := g.deployTime()
	if pastGrace {
		changes = append(changes, in.change("handler.time", d))
	}
	return append(changes, scenario.Change{Path: "events", Value: scenario.YAML("[{" + event + "}]")}, g.until(3*d*time.Duration(min(g.calm().Copies, 10_000))))
}

func (g *subject) judgeDeploy(t trial) {
	killed := slices.ContainsFunc(t.run.Findings, func(f result.Finding) bool { return f.Group == g.Name && f.ID == shortGrace.ID })
	if _, pastGrace := g.deployTime(); !pastGrace || !killed {
		return
	}
	grace := time.Duration(*g.own().Grace)
	f := g.add(shortGrace, t, "A handler slower than %s is killed in a deploy, and its message is not finished.", span(grace))
	if g.audit.topology == nil && longestTime(g.Handler) > grace {
		f.Severity = warning // the scenario's own handler is that slow
	}
	at, _ := g.placeOf("grace")
	if at.Name == "" {
		at.Name, at.Of = "grace", g.Name
	}
	f.fix(at, "Keep "+at.Name+" of "+at.Of+" above the time of the slowest handler.")
}

// hasCeiling reports whether the files set a limit that a peak could reach.
func (g *subject) hasCeiling() bool {
	own := g.own()
	if g.isPolledFunction() {
		return own.Workers != nil || own.ReservedConcurrency != nil || own.Batch != nil
	}
	return own.Autoscale != nil || own.Prefetch != nil || own.Client != "" || g.Set.Given(settings.MaxLength) || g.Set.Given(settings.MaxInFlight)
}

// peakHandler is the time of one message in a peak.
func (g *subject) peakHandler() time.Duration {
	if g.audit.topology != nil && g.Function == nil {
		return peakTime
	}
	return longestTime(g.Handler)
}

// peak sends the group a backlog all at once.
func (g *subject) peak(in *scope) []scenario.Change {
	each := peakMessages / max(len(g.audit.healthy.producers[g.Name]), 1)
	changes := append(slices.Clone(sendAtOnce), scenario.Change{Path: "producers.*.count", Value: max(each, 1)})
	if g.audit.topology != nil {
		changes = append(changes, in.change("handler.time", g.peakHandler()))
	}
	return append(changes, g.until(2*peakMessages*min(g.peakHandler(), time.Hour)))
}

func (g *subject) judgePeak(t trial) {
	in := "In a peak of " + plural(t.Copies, "message") + " that take " + span(g.peakHandler()) + " each"
	held := g.Prefetch
	if g.Function == nil && g.Set.Has(settings.Prefetch) {
		held = g.Set.Count(settings.Prefetch)
	}
	held = min(held, peakMessages)
	switch damage := g.damage(t); {
	case damage == "":
	case g.hasFunctionTimeout() && time.Duration(held)*g.peakHandler() > g.Function.Timeout:
		g.add(batchOutlasts, t, "A full batch of %d runs out of time if a message takes more than %s. %s, %s.", held, span(g.Function.Timeout/time.Duration(held)), in, damage).
			change(settings.Batch, max(int(g.Function.Timeout/g.peakHandler()/2), 1))
	case g.Function == nil && held > 1 && t.Timeouts+t.Evictions > 0:
		turns := max(held/g.Concurrency, 1)
		f := g.add(leaseInBuffer, t, "Under a backlog a worker holds %s messages and has %s for them all, so a handler slower than %s runs out of time. %s, %s.",
			words.Count(held), span(g.patience()), span(g.patience()/time.Duration(turns)), in, damage)
		f.change(settings.Prefetch, max(int(g.patience()/g.peakHandler()/2), 1))
	case t.LostBy["expired"] > 0 && g.Store.TTL != engine.Never && !g.has(expires):
		g.add(rated(expires.ID, note), t, "A backlog that takes more than %s to clear loses messages. %s, %s.", span(g.Store.TTL), in, damage).change(settings.DeadLetter, true)
	}
	if t.run.Refused > 0 && g.Set.Given(settings.MaxLength) && t.Copies < peakMessages {
		g.add(refusesPeak, t, "A backlog above %s has the broker refuse publishes.", g.Set.Text(settings.MaxLength)).
			advise(settings.MaxLength, "Have the producers wait for confirms, and send a refused message again.")
	}
	g.noteCeiling(t)
}

// noteCeiling states the most that an autoscaled group can do.
func (g *subject) noteCeiling(t trial) {
	scaler := g.own().Autoscale
	at, _ := g.placeOf("autoscale.max")
	if scaler == nil || scaler.Max == nil || at.Unknown {
		return
	}
	workers := *scaler.Max
	if partitions, _ := g.place(settings.Partitions); g.Set.Broker.ID == "kafka" && !partitions.Unknown {
		workers = min(workers, g.Topic.Set.Count(settings.Partitions))
	}
	handlers := workers * g.Concurrency
	f := g.add(peakCeiling, t, "At most %s at once, so with a handler of %s a peak above %s a second builds a backlog.",
		plural(handlers, "handler")+agree(handlers, " runs", " run"), span(g.peakHandler()), words.Round(float64(handlers)/g.peakHandler().Seconds()))
	f.fix(at, "Check that against your busiest minute.")
}
