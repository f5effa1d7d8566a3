// Package replay runs a scenario and reduces its trace to the state of the
// system at any moment. The demos and the playground both draw from it, so they
// cannot disagree about a run. It writes no markup.
package replay

import (
	"math"
	"slices"
	"sort"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
)

// These limits bound what a snapshot holds. The result still counts everything.
const (
	MaxGroups     = 100 // also the limit on topics
	MaxWorkers    = 12
	MaxPartitions = 12
	// Samples is how many even steps a run is cut into when its trace is too long to keep.
	Samples = 400

	maxMilestones     = 1000
	maxEvents         = 60_000
	maxDetailedCopies = 2000
)

// System is a scenario as its brokers set it up.
type System struct {
	Brokers  *catalog.Catalog
	Scenario *scenario.Scenario
	Layout   *simulator.Layout
}

// Describe lays out a scenario without running it.
func Describe(brokers *catalog.Catalog, s *scenario.Scenario) (System, error) {
	layout, err := simulator.Describe(brokers, s)
	return System{brokers, s, layout}, err
}

// GroupIndex returns the position of a group in the scenario, or -1.
func (s System) GroupIndex(name string) int {
	for i := range s.Layout.Groups {
		if s.Layout.Groups[i].Name == name {
			return i
		}
	}
	return -1
}

// BrokerNames names the brokers that the scenario's topics and groups are really on.
func (s System) BrokerNames() string {
	var names []string
	for _, id := range s.brokerIDs() {
		names = append(names, s.Brokers.Get(id).Name)
	}
	return words.List(names)
}

// ClientNames names the clients that the groups use. It is empty if they use none.
func (s System) ClientNames() string {
	var names []string
	for _, g := range s.Layout.Groups {
		if client := s.Brokers.Client(g.Client); client != nil && !slices.Contains(names, client.Name) {
			names = append(names, client.Name)
		}
	}
	return words.List(names)
}

func (s System) brokerIDs() (ids []string) {
	add := func(id string) {
		if !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	for _, t := range s.Layout.Topics {
		add(t.Broker)
	}
	for _, g := range s.Layout.Groups {
		add(g.Broker)
	}
	return ids
}

// CheckUses returns an error unless some topic or group is on a broker. A comparison
// calls it so that it never shows one broker's result under another's name.
func (s System) CheckUses(id string) error {
	if slices.Contains(s.brokerIDs(), id) {
		return nil
	}
	return diag.Problem{
		What:   "nothing would run on " + s.Brokers.Get(id).Name + ", because the topics name their own broker (" + s.BrokerNames() + ")",
		Remedy: "remove broker from the topics that you want to compare",
	}
}

// ChangesOverTime reports whether the scenario has a traffic curve, an autoscaler or a deploy.
func (s System) ChangesOverTime() bool {
	return slices.ContainsFunc(s.Scenario.Producers, func(p scenario.Producer) bool { return p.Rate != nil && p.Rate.Curve != nil }) ||
		slices.ContainsFunc(s.Scenario.Groups, func(g scenario.Group) bool { return g.Autoscale != nil }) ||
		slices.ContainsFunc(s.Scenario.Events, func(e scenario.Event) bool { return e.Kind == scenario.Deploy })
}

// HasCluster reports whether the trace tells of nodes and replicas.
func (s System) HasCluster() bool {
	return s.Scenario.Cluster != nil || slices.ContainsFunc(s.Scenario.Events, func(e scenario.Event) bool { return len(e.Nodes) > 0 })
}

// Run is a finished run that can be looked at from any moment.
type Run struct {
	System
	Result *result.Result
	// Verified is false while the fixes of the result's findings have yet to be tried.
	Verified bool
	SpanMS   float64
	// Detailed says that snapshots name single messages, as well as counting them.
	Detailed bool
	// Events is the whole trace, or only its start if the run is Sampled.
	Events []result.Event
	// Series has one entry for each group of a snapshot.
	Series  []*Series
	End     Snapshot
	Notable Notable
	// Milestones has the first changes to the nodes and to who leads, after the start.
	Milestones []result.Event

	samples []Snapshot
	// reducer has applied the first `applied` events, so playing forwards costs only the new ones.
	reducer *reducer
	applied int
}

// Options lets a caller follow a recording. Both functions may be nil.
type Options struct {
	Progress func(done float64) bool
	// Observe sees every event exactly once, even if the trace is not kept.
	Observe func(*result.Event)
}

// Record runs a scenario. If the trace is too long to keep, it runs it again and takes Samples snapshots.
func Record(brokers *catalog.Catalog, s *scenario.Scenario, options Options) (*Run, error) {
	system, err := Describe(brokers, s)
	if err != nil {
		return nil, err
	}
	r := &Run{System: system, Events: make([]result.Event, 0, likelyEvents(s))}
	progress := func(from, to float64) func(float64) bool {
		return func(done float64) bool { return options.Progress == nil || options.Progress(from+(to-from)*done) }
	}
	// Observing a run slows it, so the first attempt stops as soon as the trace is too long.
	r.Result, err = r.simulate(func(float64) bool { return len(r.Events) <= maxEvents }, func(e *result.Event) {
		if len(r.Events) <= maxEvents {
			r.Events = append(r.Events, *e)
		}
	})
	const unobservedShare = 0.3
	if r.Sampled() {
		r.Result, err = r.simulate(progress(0, unobservedShare), nil)
	}
	if err != nil {
		return nil, err
	}
	r.measure()
	r.Verified = !slices.ContainsFunc(r.Result.Findings, func(f result.Finding) bool { return f.Fix != nil })

	state := newReducer(r)
	for _, g := range state.groups {
		g.series = newSeries(r.SpanMS, r.Result.Published)
		r.Series = append(r.Series, g.series)
	}
	observe := func(e *result.Event) {
		r.sample(state, e.AtMS)
		state.apply(e)
		r.Notable.observe(e)
		if isMilestone(e) && len(r.Milestones) < maxMilestones {
			r.Milestones = append(r.Milestones, *e)
		}
		if options.Observe != nil {
			options.Observe(e)
		}
	}
	if !r.Sampled() {
		for i := range r.Events {
			observe(&r.Events[i])
		}
	} else if _, err := r.simulate(progress(unobservedShare, 1), observe); err != nil {
		return nil, err
	}
	r.sample(state, math.Inf(1))
	for _, series := range r.Series {
		series.holdUntil(math.Inf(1))
	}
	r.End = state.snapshot()
	return r, nil
}

// likelyEvents allows for a publish, and in each group a copy, its delivery, start, success and acknowledgement.
func likelyEvents(s *scenario.Scenario) int {
	events := 64
	for _, p := range s.Producers {
		events += min(p.Count, maxEvents) * (1 + 5*min(len(s.Groups), MaxGroups))
	}
	return min(events, maxEvents+1)
}

func isMilestone(e *result.Event) bool {
	ofLog := e.Kind == result.Leader || e.Kind == result.InSync || e.Kind == result.Truncate
	return e.Kind == result.NodeChange || ofLog && e.AtMS > 0
}

// FollowsSends reports whether what the producers were told may differ from what the broker has.
func (r *Run) FollowsSends() bool {
	res := r.Result
	return r.HasCluster() || res.Resent+res.Unanswered+res.ConfirmedLost+res.StoredTwice+res.Aborted > 0 || res.Failed > res.Refused
}

func (r *Run) simulate(progress func(float64) bool, observe func(*result.Event)) (*result.Result, error) {
	return simulator.Run(r.Brokers, r.Scenario, simulator.Options{Progress: progress, Observe: observe})
}

// Verify tries the fixes that the findings propose. It is a separate step so that a page can show the result first.
func (r *Run) Verify(progress func(float64) bool) error {
	if r.Verified {
		return nil
	}
	err := simulator.Verify(r.Brokers, r.Scenario, r.Result, simulator.Options{Progress: progress})
	r.Verified = err == nil
	return err
}

// measure decides how much time is shown, and in how much detail.
func (r *Run) measure() {
	r.SpanMS = max(r.Result.ElapsedMS, 1)
	// A run that was stopped with work left is shown up to its end, unless most of that is waiting.
	if until := r.Scenario.Until; until != nil && !r.Result.Drained && float64(*until)/1e6 < 4*r.SpanMS {
		r.SpanMS = max(r.SpanMS, float64(*until)/1e6)
	}
	// A failover may come after the last message.
	for i, limit := 0, 4*r.SpanMS; i < len(r.Events); i++ {
		if e := &r.Events[i]; isMilestone(e) && e.AtMS < limit {
			r.SpanMS = max(r.SpanMS, e.AtMS)
		}
	}
	// A topic is drawn with the partitions that it will have by the end.
	for i := range r.Layout.Topics {
		t := &r.Layout.Topics[i]
		if t.Partitions > 0 {
			t.Partitions = max(t.Partitions, r.Scenario.MostPartitions(t.Name))
		}
	}
	for i := range r.Layout.Groups {
		if g := &r.Layout.Groups[i]; g.Partitions > 0 {
			g.Partitions = max(g.Partitions, r.Scenario.MostPartitions(r.Scenario.Groups[i].Topic))
		}
	}
	copies := 0
	for _, g := range r.Result.Groups {
		copies += g.Copies
	}
	r.Detailed = copies <= maxDetailedCopies
}

// Sampled reports whether the run is known only at even steps, because its trace was too long to keep.
func (r *Run) Sampled() bool { return len(r.Events) > maxEvents }

// sample takes the snapshots that are due before a time.
func (r *Run) sample(state *reducer, beforeMS float64) {
	for r.Sampled() && len(r.samples) < Samples && r.sampleTime(len(r.samples)) < beforeMS {
		r.samples = append(r.samples, state.snapshot())
	}
}

// slack keeps rounding from moving a time given by sampleTime into a neighbouring step.
const slack = 1e-6

func (r *Run) sampleTime(i int) float64 { return r.SpanMS * float64(i) / Samples }

func (r *Run) sampleAt(atMS float64) int {
	return int(atMS/r.SpanMS*Samples + slack)
}

// Trace shows every event to observe. A sampled run is simulated again for it.
func (r *Run) Trace(progress func(float64) bool, observe func(*result.Event)) error {
	if r.Sampled() {
		_, err := r.simulate(progress, observe)
		return err
	}
	for i := range r.Events {
		observe(&r.Events[i])
	}
	return nil
}

// At returns the state once every event up to and at a time has happened.
func (r *Run) At(atMS float64) Snapshot {
	if atMS >= r.SpanMS {
		return r.End
	}
	if r.Sampled() {
		// Rounding up shows an event that was just added at this time.
		return r.samples[min(int(math.Ceil(atMS/r.SpanMS*Samples-slack)), Samples-1)]
	}
	end := r.countThrough(atMS)
	if r.reducer == nil || r.applied > end {
		r.reducer, r.applied = newReducer(r), 0
	}
	for ; r.applied < end; r.applied++ {
		r.reducer.apply(&r.Events[r.applied])
	}
	return r.reducer.snapshot()
}

func (r *Run) countThrough(atMS float64) int {
	return sort.Search(len(r.Events), func(i int) bool { return r.Events[i].AtMS > atMS })
}

// Between returns the kept events after one time, up to and at another.
func (r *Run) Between(afterMS, throughMS float64) []result.Event {
	end := r.countThrough(throughMS)
	return r.Events[min(r.countThrough(afterMS), end):end]
}

// Step returns the next moment at which something happens, or the previous one if by is negative.
func (r *Run) Step(atMS float64, by int) float64 {
	switch {
	case by == 0:
		return atMS
	case r.Sampled():
		return r.sampleTime(r.sampleAt(atMS) + by)
	case by > 0:
		if next := r.countThrough(atMS); next < len(r.Events) {
			return r.Events[next].AtMS
		}
		return r.SpanMS
	}
	if earlier := r.countThrough(math.Nextafter(atMS, -1)); earlier > 0 {
		return r.Events[earlier-1].AtMS
	}
	return 0
}

// KeyTimes picks about count times that spread the run's activity evenly, so that quiet stretches pass quickly.
func (r *Run) KeyTimes(count int) []float64 {
	var active []float64
	for i := range r.Events {
		active = append(active, r.Events[i].AtMS)
	}
	active = slices.Compact(active)
	times := []float64{r.SpanMS}
	for i := range count {
		if r.Sampled() || active == nil {
			times = append(times, r.SpanMS*float64(i)/float64(count))
		} else {
			times = append(times, active[i*len(active)/count])
		}
	}
	for _, e := range r.Scenario.Events[:min(len(r.Scenario.Events), count)] {
		times = append(times, min(float64(e.At)/1e6, r.SpanMS))
	}
	// The moment before a node fails shows what it stands to lose.
	for _, e := range r.Milestones[:min(len(r.Milestones), count)] {
		if times = append(times, min(e.AtMS, r.SpanMS)); e.Kind == result.NodeChange {
			times = append(times, min(max(e.AtMS-1, 0), r.SpanMS))
		}
	}
	slices.Sort(times)
	return slices.Compact(times)
}
