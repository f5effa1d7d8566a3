package findings

import (
	"math"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
)

// The findings about an autoscaler.
var (
	autoscalerLate    = declare("autoscaler-late", Warning, "autoscaling", "the-autoscaler-comes-late", "Messages waited while the autoscaler was still adding workers")
	autoscalerAtMax   = declare("autoscaler-at-max", Warning, "autoscaling", "bounds-on-scaling", "The autoscaler's maximum was too low for the traffic")
	partitionsCapped  = declare("partitions-cap-scaling", Warning, "autoscaling", "bounds-on-scaling", "The number of partitions kept the autoscaler from adding the workers that were needed")
	autoscalerBlind   = declare("autoscaler-missed-backlog", Warning, "autoscaling", "a-backlog-that-the-autoscaler-cannot-see", "The backlog waited inside the workers, where the autoscaler does not count it")
	autoscalerFlapped = declare("autoscaler-flapped", Warning, "autoscaling", "flapping", "The autoscaler kept removing workers and adding them again")
	busyWorkerRemoved = declare("autoscaler-removed-busy-worker", Serious, "autoscaling", "removing-a-busy-worker", "The autoscaler stopped a worker, which was killed before its handler finished")
)

// slowScaling lists the findings that explain a backlog in an autoscaled group.
var slowScaling = []*Kind{autoscalerLate, autoscalerAtMax, partitionsCapped, autoscalerBlind}

// headroom is how much more capacity a fix advises than would just keep up.
const headroom = 1.25

func (g *group) explainAutoscaler() {
	if g.Autoscale == nil || g.Finished == 0 {
		return
	}
	if wait := g.Waits.First.Length - g.Waits.First.Delay; isLong(wait, engine.Time(g.meanRun())) {
		g.explainSlowScaling(wait)
	}
	if s := &g.Scaling; s.Flaps >= 2 {
		f := g.add(autoscalerFlapped, "The autoscaler removed workers and added them again within %s, %s, moving between %s and %s.",
			span(engine.FlapWindow), plural(s.Flaps, "time"), number(s.Fewest), plural(s.Most, "worker"))
		f.say("A group that keeps up has almost no backlog, so the autoscaler shrinks it until it falls behind.")
		g.adviseMinimum(f, g.workersFor(g.load()*headroom))
		window := roundUp(max(times(g.Autoscale.Stabilization, 3), 15*time.Minute))
		f.or().say("Lengthen autoscale.stabilization to %s.", span(window)).fix(g.changeKey("autoscale.stabilization", window))
	}
}

// changeKey changes a key of the group that is the same on every broker.
func (g *group) changeKey(key string, to any) scenario.Change {
	return scenario.Change{Path: g.Set.Path + "." + key, Value: to}
}

func (g *group) explainBusyWorkerRemoved() {
	killed := g.Scaling.Killed[engine.ByAutoscaler]
	if killed == 0 {
		return
	}
	f := g.add(busyWorkerRemoved, "The autoscaler stopped a busy worker %s, and the kill after the grace period of %s cut %s short.",
		plural(killed, "time"), span(g.Lifecycle.Grace), plural(g.Scaling.CutShort[engine.ByAutoscaler], "handler"))
	if g.Autoscale.CountInFlight {
		f.say("When it scales down, it does not ask which workers are busy.")
	} else {
		f.say("It counts only the messages that are waiting (autoscale.count_in_flight is false), so work in progress looks like an empty queue.")
		f.say("Count messages in flight too.").fix(g.changeKey("autoscale.count_in_flight", true))
		f.or()
	}
	g.adviseGrace(f)
}

// workersFor is how many workers it takes to run so many handlers at once.
func (g *group) workersFor(handlers float64) int {
	return int(min(math.Ceil(handlers/float64(min(g.Concurrency, g.Prefetch))), scenario.MaxWorkers))
}

func (g *group) explainSlowScaling(wait engine.Time) {
	s, a := &g.Scaling, g.Autoscale
	busy := s.PeakRate * g.meanRun() / float64(time.Second) * float64(g.result.Runs) / float64(max(g.Copies-g.Unhandled, 1))
	peak := "At the peak " + words.Round(s.PeakRate) + " messages arrived each second, which keeps " + words.Round(busy) + " handlers busy."
	needed := g.workersFor(busy * headroom)
	var f finding
	switch lanes, _ := g.lanes(); {
	case !a.CountInFlight && g.Waits.First.InBuffer >= wait/2 && g.Prefetch > g.Concurrency && g.result.PeakWorkers < a.Max:
		f = g.add(autoscalerBlind, "Messages waited up to %s inside a worker, which takes them ahead of its handlers (%s is %s).", span(wait), g.Called(settings.Prefetch), amount(g.Prefetch))
		f.say("The autoscaler counts only the messages that are still in the broker (autoscale.count_in_flight is false), and a new worker cannot take over those that another holds.")
		f.say("Lower %s to %s.", g.Called(settings.Prefetch), number(g.Concurrency)).fix(g.Change(settings.Prefetch, g.Concurrency))
	case s.PastPartitions > 0 && busy > float64(lanes):
		f = g.add(partitionsCapped, "Messages waited up to %s: the autoscaler stopped at %s, one for each partition, although autoscale.max is %s. %s",
			span(wait), plural(lanes, "worker"), number(a.Max), peak)
		partitions := int(min(math.Ceil(busy*headroom), scenario.MaxPartitions))
		f.say("Give the topic %s.", plural(partitions, "partition")).fix(g.Change(settings.Partitions, partitions))
		g.adviseMaximum(f, needed)
	case s.PastMax > 0 && g.workersFor(busy) > a.Max:
		f = g.add(autoscalerAtMax, "Messages waited up to %s: the autoscaler stopped at autoscale.max, which is %s. %s", span(wait), plural(a.Max, "worker"), peak)
		g.adviseMaximum(f, needed)
	case s.SlowestClimb.Took >= wait/4:
		f = g.explainLateClimb(wait)
		g.adviseMinimum(f, needed)
	default:
		return
	}
	if g.result.HeldBy["waiting"] > g.handlers() {
		f.say("When the run ended, %s still waiting.", were(g.result.HeldBy["waiting"])).Severity = Serious
	}
}

func (g *group) explainLateClimb(wait engine.Time) finding {
	climb, period := g.Scaling.SlowestClimb, g.Autoscale.Sync
	if climb.From == 0 {
		period = g.Autoscale.Poll
	}
	f := g.add(autoscalerLate, "Messages waited up to %s while the autoscaler caught up. From %s, it took %s to go from %s to %s.",
		span(wait), span(climb.At), span(climb.Took), number(climb.From), plural(climb.To, "worker"))
	f.say("It acts only once a backlog has built up, checks every %s (autoscale.every), and at most doubles the group or adds 4 workers at a time.", span(period))
	if startup := g.Lifecycle.Startup; startup > 0 {
		f.say("Each new worker then needs %s to start (startup).", span(startup))
	}
	return f
}

func (g *group) adviseMaximum(f finding, workers int) {
	if workers > g.Autoscale.Max {
		f.say("Raise autoscale.max to %s.", number(workers)).fix(g.changeKey("autoscale.max", workers))
	}
}

// adviseMinimum keeps at least so many workers running, and always more than now.
func (g *group) adviseMinimum(f finding, workers int) {
	workers = min(max(workers, int(math.Ceil(float64(g.Autoscale.Min)*headroom)), 1), scenario.MaxWorkers)
	changes := []scenario.Change{g.changeKey("autoscale.min", workers)}
	if g.Workers < workers && g.Set.Given(settings.Workers) {
		changes = append(changes, g.Change(settings.Workers, workers))
	}
	f.say("Keep %s running, with autoscale.min.", plural(workers, "worker")).fix(changes...)
	g.adviseMaximum(f, workers)
}
