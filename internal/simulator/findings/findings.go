// Package findings says what went wrong in a run, why, and what fixes it. Each
// finding starts from something that the run did, and uses the settings only to
// explain it. Brokers are named through their data and their model's advice.
//
// Explain proposes fixes, and Verify reruns the scenario to find out which of them work.
package findings

import (
	"fmt"
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/broker"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/plan"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

// The findings about settings.
var (
	groupRefused       = declare("group-refused", Serious, "migrating", "settings-that-do-not-carry-over", "The broker would not create a group")
	UnsupportedSetting = declare("unsupported-setting", Warning, "migrating", "settings-that-do-not-carry-over", "A setting changes nothing on this broker")
	SettingOutOfRange  = declare("setting-out-of-range", Serious, "migrating", "settings-that-do-not-carry-over", "The broker would refuse a value")
	doneByApplication  = declare("done-by-application", Note, "migrating", "settings-that-do-not-carry-over", "A setting is simulated as code of your own")
)

// run is a finished run under examination.
type run struct {
	*engine.Outcome
	plan  *plan.Plan
	found []finding
}

// group is one of its groups: the plan, what the engine counted, and the result.
type group struct {
	*broker.Group
	*engine.Tally
	run    *run
	result *result.Group
	online int
	// first is the place of its first finding among those of the run.
	first int
}

// A file adds its own checks to these lists in its init function. They run after the checks
// that Explain names, in the order of the files' names.
var (
	groupChecks []func(*group)
	runChecks   []func(*run)
)

// Explain returns a run's findings, the most serious first.
func Explain(p *plan.Plan, o *engine.Outcome) []result.Finding {
	r := &run{Outcome: o, plan: p}
	for i, each := range p.Groups {
		g := &group{Group: each, Tally: o.Tallies[i], run: r, result: &o.Result.Groups[i], online: o.Online[i], first: len(r.found)}
		g.explainWrongHop()
		g.explainTimeouts()
		g.explainEvictions()
		g.explainBusyWorkerRemoved()
		g.explainHealthy()
		g.explainDuplicates()
		g.explainRetries()
		g.explainLosses()
		g.explainHeld()
		g.explainAutoscaler()
		g.explainDeploys()
		g.explainBacklog()
		g.explainWorkers()
		g.explainOrder()
		for _, check := range groupChecks {
			check(g)
		}
		g.explainWaits()
	}
	r.explainPublishes()
	r.explainMissingCounts()
	for _, check := range runChecks {
		check(r)
	}
	r.explainStop()
	for _, note := range p.Notes {
		r.add(noteKinds[note.Kind], note.Group, "%s", note.Text)
	}
	found := make([]result.Finding, len(r.found))
	for i, f := range r.found {
		r.addConfigLines(f)
		found[i] = f.finish(p.Scenario)
	}
	slices.SortStableFunc(found, func(a, b result.Finding) int {
		return slices.Index(severities, a.Severity) - slices.Index(severities, b.Severity)
	})
	return found
}

var noteKinds = map[settings.Kind]*Kind{
	settings.NoEffect: UnsupportedSetting, settings.OutOfRange: SettingOutOfRange,
	settings.ByApplication: doneByApplication, settings.Refused: groupRefused,
	settings.Invalid: SettingRefused, settings.NotModelled: NotModelled,
}

func (r *run) add(k *Kind, group, format string, args ...any) finding {
	f := finding{&draft{Finding: result.Finding{
		ID: k.ID, Group: group, Severity: k.Severity, Guide: k.Guide, Cause: fmt.Sprintf(format, args...),
	}}}
	r.found = append(r.found, f)
	return f
}

func (g *group) add(k *Kind, format string, args ...any) finding {
	return g.run.add(k, g.Name, format, args...)
}

// can says whether the group's broker has a setting.
func (g *group) can(key settings.Key) bool { return g.Set.Has(g.Key(key)) }

func (g *group) term(key string) string { return g.Set.Term(key) }
