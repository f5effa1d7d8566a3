package audit

import (
	"math"
	"slices"
	"strconv"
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
	name string
	// cause changes the scenario, and returns a limit on events, or 0.
	cause func(g *subject, v *variant) int
	judge func(g *subject, t trial)
}{
	{"poison", (*subject).poison, (*subject).judgePoison},
	{"slow", (*subject).slow, (*subject).judgeSlow},
	{"crash", (*subject).crash, (*subject).judgeRecovery},
	{"outage", (*subject).outage, (*subject).judgeOutage},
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

func (g *subject) calm() *result.Group { return &g.audit.baseline.Groups[g.index] }

func (g *subject) firstRun() time.Duration {
	return milliseconds(g.audit.baseline.firstRuns[g.Name].AtMS)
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
	return milliseconds(g.audit.baseline.ElapsedMS) + min(extra, scenario.MaxSpan) + time.Duration(tries)*min(longest, 24*time.Hour)
}

// poison makes the first message that the group runs fail every time.
func (g *subject) poison(v *variant) int {
	// Any error of these runs comes again in the trial itself.
	whole := g.audit.baseline
	if g.isBatched() {
		// The poison message must have company, for a batch to show how it fails.
		v.sendAtOnce()
		whole, _ = g.audit.burst()
	}
	// Messages have other numbers where some producers are left out.
	part := whole
	if isolated := g.isolate(v.Scenario); isolated != v.Scenario {
		part, _ = g.audit.survey(isolated)
	}
	v.Groups[g.index].Handler.Poison = []int{part.firstRuns[g.Name].Message}
	v.record(g.Set.Path+".handler.poison", "["+strconv.Itoa(whole.firstRuns[g.Name].Message)+"]")
	v.setUntil(g.horizon(0))
	// A loop without a delay has shown itself long before the horizon.
	events := 20_000 + 100*g.limitedTries()
	if part.Result != nil {
		events += 50 * part.Published * len(part.Groups)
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

func (g *subject) slow(v *variant) int {
	v.setTime(g.index, g.Set.Path, g.slowTime())
	if g.isBatched() {
		// That time is for a whole invocation.
		v.Groups[g.index].Batch = new(1)
		v.record(g.Set.Path+".batch", "1")
	}
	v.setUntil(g.horizon(3 * min(g.slowTime(), 24*time.Hour) * time.Duration(min(g.calm().Copies, 10_000))))
	return 0
}

// crash takes all the workers down in the middle of the first message.
func (g *subject) crash(v *variant) int {
	v.setEvent(scenario.Event{Kind: "crash", Group: g.Name, At: scenario.Duration(g.firstRun() + time.Millisecond), For: new(scenario.Duration(crashTime))})
	v.setUntil(g.horizon(crashTime))
	return 0
}

func (g *subject) outage(v *variant) int {
	v.setEvent(scenario.Event{Kind: "outage", Group: g.Name, At: scenario.Duration(g.firstRun()), For: new(scenario.Duration(outageTime))})
	v.setUntil(g.horizon(outageTime))
	return 0
}
