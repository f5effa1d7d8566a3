package findings

import (
	"slices"
	"strconv"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

// The findings about deploys and added partitions.
var (
	deployStoppedGroup   = declare("deploy-stopped-group", Warning, "deploys", "when-a-deploy-stops-the-group", "No worker handled messages for part of a deploy")
	graceTooShort        = declare("grace-too-short", Warning, "deploys", "the-grace-period", "A stopping worker was killed before its handler finished")
	newPartitionsSkipped = declare("new-partitions-skipped", Serious, "deploys", "adding-partitions", "Messages on a new partition were skipped, because the group learnt of it late")
)

func (g *group) explainDeploys() {
	s := &g.Scaling
	if cut := s.CutShort[engine.ByDeploy] + s.CutShort[engine.ByEvent]; cut > 0 {
		f := g.add(graceTooShort, "The grace period (grace is %s) ran out on %s, and the kill cut %s short. To the broker that is a crash.",
			span(g.Lifecycle.Grace), plural(s.Killed[engine.ByDeploy]+s.Killed[engine.ByEvent], "stopping worker"), plural(cut, "handler"))
		g.adviseGrace(f)
	}
	if s.DeployDowntime >= time.Second && g.Copies > 0 {
		g.explainDowntime()
	}
	if s.DeployPaused >= time.Second {
		f := g.add(deployStoppedGroup, "The deploy stopped the whole group for %s, over %s.", span(s.DeployPaused), plural(g.Rebalances, "rebalance"))
		f.say("Each worker that leaves or joins starts an eager rebalance (%s), and every member waits until the slowest has finished its batch.", g.Called(settings.Assignor))
		f.say("Use a cooperative assignor, which stops only the partitions that move.").fix(g.Change(settings.Assignor, "cooperative"))
		f.or().say("Use static membership, so that a restart causes no rebalance.").fix(g.Change(settings.StaticMembership, true))
		f.costs("a worker's partitions have no reader while it restarts")
	}
	if n := s.SkippedOnNew; n > 0 {
		f := g.add(newPartitionsSkipped, "%s skipped on new partitions. The group learnt of them only at its next refresh (%s is %s), had no offset there, and so started at the end (%s is latest).",
			were(n), g.Called(settings.MetadataRefresh), span(g.MetadataRefresh), g.Called(settings.StartFrom))
		f.say("Set %s to earliest.", g.Called(settings.StartFrom)).fix(g.Change(settings.StartFrom, "earliest"))
	}
}

func (g *group) adviseGrace(f finding) {
	longest := max(g.Scaling.LongestCutShort, g.LongestRun)
	enough := roundUp(longest + longest/10)
	f.say("A handler takes up to %s, so raise grace to %s.", span(longest), span(enough)).fix(g.changeKey("grace", enough))
	f.costs("a stuck worker takes that long to stop")
}

func (g *group) explainDowntime() {
	f := g.add(deployStoppedGroup, "The deploy left the group with no worker for %s", span(g.Scaling.DeployDowntime))
	if g.Lifecycle.Static && g.Workers == 1 {
		f.Cause += ". Its one worker has static membership, so it must stop before its replacement starts."
		return
	}
	f.Cause += ": max_unavailable let every worker stop before a new one was ready (startup is " + span(g.Lifecycle.Startup) + ")."
	var changes []scenario.Change
	for i, e := range g.run.plan.Scenario.Events {
		if e.Kind == scenario.Deploy && e.Group == g.Name {
			gentle := map[string]any{"at": e.At, "deploy": g.Name}
			if !g.Lifecycle.Static {
				gentle["max_unavailable"] = 0
			}
			changes = append(changes, scenario.Change{Path: "events." + strconv.Itoa(i+1), Value: gentle})
		}
	}
	f.say("Lower max_unavailable, so that the old workers go on while the new ones start.").fix(changes...)
}

// gainedPartitions says whether a topic that the group reads got more partitions during the run.
func (g *group) gainedPartitions() bool {
	return slices.ContainsFunc(g.Bindings, func(b engine.Binding) bool { return g.run.plan.Topics[b.Topic].MostPartitions > 0 })
}
