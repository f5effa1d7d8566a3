package audit

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
)

// How bad each fault is: enough to pass the usual defaults, and no worse than a bad day.
const (
	slowTime   = time.Minute
	crashTime  = 30 * time.Second
	outageTime = 5 * time.Minute
)

var faults = []struct {
	name, title string
	// applies says whether the files tell enough for this fault. It is nil for one that needs nothing.
	applies func(g *subject) bool
	// cause returns the changes that bring the fault about.
	cause func(g *subject, in *scope) []scenario.Change
	judge func(g *subject, t trial)
}{
	{"poison", "poison message", nil, (*subject).poison, (*subject).judgePoison},
	{"slow", "slow handler", nil, (*subject).slow, (*subject).judgeSlow},
	{"crash", "crash", nil, (*subject).crash, (*subject).judgeRecovery},
	{"outage", "outage", nil, (*subject).outage, (*subject).judgeOutage},
	{"node", "node failure", (*subject).hasCluster, (*subject).nodeFailure, (*subject).judgeNodeFailure},
	{"deploy", "deploy", (*subject).isDeployed, (*subject).deploy, (*subject).judgeDeploy},
	{"peak", "peak", (*subject).hasCeiling, (*subject).peak, (*subject).judgePeak},
}

// FaultTitle returns the words for a trial's fault, as in "node failure".
func FaultTitle(name string) string {
	for _, f := range faults {
		if f.name == name {
			return f.title
		}
	}
	return name
}

// trial is the run of one fault, and what became of the group in it.
type trial struct {
	*result.Group
	fault string
	run   *result.Result
}

func milliseconds(ms float64) time.Duration {
	return time.Duration(math.Round(ms * float64(time.Millisecond)))
}

func (g *subject) calm() *result.Group { return &g.audit.healthy.Groups[g.index] }

func (g *subject) firstRun() time.Duration {
	return milliseconds(g.audit.healthy.firstRuns[g.Name].AtMS)
}

// lease is how long the broker first waits for an acknowledgement, or 0 if for ever.
func (g *subject) lease() time.Duration {
	if len(g.Lease.Timeouts) == 0 {
		return 0
	}
	return g.Lease.Timeouts[0]
}

// horizon leaves time for every try that a message has, after some extra work.
// What is still held then is stuck.
func (g *subject) horizon(extra time.Duration) time.Duration {
	tries := 3 + g.limitedTries()
	longest := slices.Max(append([]time.Duration{20 * time.Minute, longestTime(g.Handler)}, g.Lease.Timeouts...))
	return milliseconds(g.audit.healthy.ElapsedMS) + min(extra, scenario.MaxSpan) + time.Duration(tries)*min(longest, 24*time.Hour)
}

// until ends a trial at its horizon.
func (g *subject) until(extra time.Duration) scenario.Change {
	return scenario.Change{Path: "until", Value: min(g.horizon(extra).Round(time.Second), scenario.MaxSpan)}
}

// poison makes the first message that the group runs fail every time.
func (g *subject) poison(in *scope) (changes []scenario.Change) {
	run := in.calm
	if g.isBatched() {
		// The poison message must have company, for a batch to show how it fails.
		run, changes = in.burst, slices.Clone(sendAtOnce)
	}
	first, _ := run() // any error of this run comes again in the trial itself
	return append(changes, in.change("handler.poison", []int{first.firstRuns[g.Name].Message}), g.until(0))
}

// poisonEvents limits a poison trial, since a loop without a delay shows itself long before the horizon.
func (g *subject) poisonEvents(in *scope) int {
	events := 1000 + 100*g.limitedTries()
	if calm, err := in.calm(); err == nil {
		events += 50 * calm.Published * len(calm.Groups)
	}
	return events
}

// limitedTries is the limit on tries, or 0 if there is none.
func (g *subject) limitedTries() int {
	if g.Failure.MaxTries == engine.Unlimited {
		return 0
	}
	return min(g.Failure.MaxTries, 1000)
}

func (g *subject) isPolledFunction() bool { return g.Function != nil && g.lease() > 0 }

func (g *subject) isBatched() bool { return g.isPolledFunction() && g.Prefetch > 1 }

func (g *subject) hasFunctionTimeout() bool {
	return g.Function != nil && g.Function.Timeout != engine.Never
}

// slowTime is as long as a function is allowed, or else a minute, or twice the handler's longest.
func (g *subject) slowTime() time.Duration {
	if g.hasFunctionTimeout() {
		return g.Function.Timeout - g.Function.Timeout/20
	}
	return min(max(slowTime, 2*longestTime(g.Handler)), 24*time.Hour)
}

func (g *subject) slow(in *scope) []scenario.Change {
	changes := []scenario.Change{in.change("handler.time", g.slowTime())}
	if g.isBatched() {
		changes = append(changes, in.change("batch", 1)) // that time is for a whole invocation
	}
	return append(changes, g.until(3*min(g.slowTime(), 24*time.Hour)*time.Duration(min(g.calm().Copies, 10_000))))
}

// crash takes all the workers down in the middle of the first message.
func (g *subject) crash(*scope) []scenario.Change {
	return g.event(scenario.Crash, g.firstRun()+time.Millisecond, crashTime)
}

func (g *subject) outage(*scope) []scenario.Change {
	return g.event(scenario.Outage, g.firstRun(), outageTime)
}

func (g *subject) event(kind scenario.Fault, at, length time.Duration) []scenario.Change {
	// The event is spelt out so that its keys keep this order in the report.
	event := fmt.Sprintf("[{at: %s, %s: %q, for: %s}]", scenario.Duration(at), kind, g.Name, scenario.Duration(length))
	return []scenario.Change{{Path: "events", Value: scenario.YAML(event)}, g.until(length)}
}
