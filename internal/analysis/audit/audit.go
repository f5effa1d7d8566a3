// Package audit puts each group of some topology files or scenarios through the
// usual faults, one at a time, and says what to change in which file.
//
// A trial starts from the scenario with its own faults taken out and its
// workload cut down, so that what goes wrong is that one fault's doing. A serious
// finding rests on the files alone. What rests on a trial's assumed workload is
// a note, which states the threshold.
package audit

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/broker"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/plan"
)

// Runner runs a scenario. maxEvents is 0 for the usual limit.
type Runner func(s *scenario.Scenario, maxEvents int, observe func(*result.Event)) (*result.Result, error)

// Audit is under way. Its groups may be examined at the same time.
type Audit struct {
	run     Runner
	brokers *catalog.Catalog
	// topology is nil if the user's file is the scenario itself.
	topology *topology.Topology
	// whole is the scenario without faults, and prepared the changes that made it so.
	whole    scope
	prepared []scenario.Change
	// healthy is the run of whole.
	healthy  survey
	wiring   wiring
	subjects []*subject
	// deadLetterTopics are those that any dead letters can reach.
	deadLetterTopics map[string]bool
	// refused holds the groups that the import has found to be refused already.
	refused map[string]bool
}

// subject is a group under examination.
type subject struct {
	*broker.Group
	audit *Audit
	index int
	// deployed says that the files tell how its workers are replaced.
	deployed bool
	report   Group
	findings []Finding
}

// New runs the scenario once without faults.
func New(brokers *catalog.Catalog, s *scenario.Scenario, t *topology.Topology, run Runner) (*Audit, error) {
	p, err := plan.New(brokers, s)
	if err != nil {
		return nil, err
	}
	a := &Audit{run: run, brokers: brokers, topology: t, prepared: withoutFaults(s, p)}
	deployed := map[string]bool{}
	for _, e := range s.Events {
		deployed[e.Group] = deployed[e.Group] || e.Kind == scenario.Deploy
	}
	if s, err = s.With(a.prepared...); err != nil {
		return nil, err
	}
	s.Until = nil // each trial sets its own
	for i, g := range p.Groups {
		a.subjects = append(a.subjects, &subject{Group: g, audit: a, index: i, report: Group{Name: g.Name, Broker: g.Set.Broker.ID, Trials: []Trial{}}})
		a.subjects[i].deployed = deployed[g.Name] || s.Groups[i].Grace != nil
	}
	if a.refused = map[string]bool{}; t != nil {
		for _, f := range t.Flaws {
			a.refused[f.Group] = a.refused[f.Group] || f.ID == topology.Refused.ID
		}
	}
	a.wiring = newWiring(s, t != nil)
	a.deadLetterTopics = a.wiring.fedBy(s.Groups...)
	a.whole = a.newScope(s)
	a.healthy, err = a.whole.calm()
	return a, err
}

// Examine puts the i-th group through its trials.
func (a *Audit) Examine(i int) error {
	g := a.subjects[i]
	defer g.qualify()
	if g.report.Skipped = g.skipReason(); g.report.Skipped != "" {
		g.judgeSettings()
		return nil
	}
	whole, part := g.scopes()
	for _, f := range faults {
		if f.applies != nil && !f.applies(g) {
			continue
		}
		s, err := part.With(f.cause(g, &part)...)
		if err != nil {
			return err
		}
		maxEvents := 0
		if f.name == "poison" {
			maxEvents = g.poisonEvents(&part)
		}
		res, err := a.run(s, maxEvents, nil)
		if err != nil {
			return err
		}
		t := trial{fault: f.name, run: res}
		t.Group = &res.Groups[slices.IndexFunc(res.Groups, func(each result.Group) bool { return each.Name == g.Name })]
		if g.goesRound(t) && t.Held == 0 {
			t.Held = 1 // it is in the retry queue just now
		}
		g.report.Trials = append(g.report.Trials, Trial{
			Fault: f.name, Lost: t.Lost + t.neverStored(g), Repeated: t.Duplicates, Stuck: t.Held, DeadLettered: g.deadLetters(t), Evicted: t.Evictions,
			Changes: scenario.Strings(slices.Concat(a.prepared, f.cause(g, &whole))),
		})
		f.judge(g, t)
		g.judgeLosses(t)
	}
	g.judgeReserve()
	g.judgeSettings()
	return nil
}
