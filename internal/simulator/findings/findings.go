// Package findings says what went wrong in a run, why, and what fixes it. Each
// finding starts from something that the run did, and uses the settings only to
// explain it. Brokers are named through their data and their model's advice.
package findings

import (
	"fmt"
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/broker"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/plan"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

// The findings about settings.
var (
	groupRefused       = declare("group-refused", Serious, "migrating", "settings-that-do-not-carry-over", "The broker would not create a group")
	UnsupportedSetting = declare("unsupported-setting", Warning, "migrating", "settings-that-do-not-carry-over", "A setting changes nothing on this broker")
	SettingOutOfRange  = declare("setting-out-of-range", Warning, "migrating", "settings-that-do-not-carry-over", "The broker would refuse a value")
	doneByApplication  = declare("done-by-application", Note, "migrating", "settings-that-do-not-carry-over", "A setting is simulated as code of your own")
)

// run is a finished run under examination.
type run struct {
	*engine.Outcome
	plan  *plan.Plan
	found []result.Finding
}

// group is one of its groups: the plan, what the engine counted, and the result.
type group struct {
	*broker.Group
	*engine.Tally
	run    *run
	result *result.Group
	online int
}

// A file adds its own checks to these lists in its init function. They run after the checks
// that Explain names, in the order of the files' names.
var (
	groupChecks []func(*group)
	runChecks   []func(*run)
)

// Explain returns a run's findings, the most serious first.
func Explain(p *plan.Plan, o *engine.Outcome) []result.Finding {
	r := &run{Outcome: o, plan: p, found: []result.Finding{}}
	for i, each := range p.Groups {
		g := &group{Group: each, Tally: o.Tallies[i], run: r, result: &o.Result.Groups[i], online: o.Online[i]}
		g.explainWrongHop()
		g.explainTimeouts()
		g.explainHealthy()
		g.explainDuplicates()
		g.explainRetries()
		g.explainLosses()
		g.explainHeld()
		g.explainBacklog()
		g.explainWorkers()
		g.explainOrder()
		for _, check := range groupChecks {
			check(g)
		}
	}
	r.explainPublishes()
	for _, check := range runChecks {
		check(r)
	}
	r.explainStop()
	for _, note := range p.Notes {
		r.add(noteKinds[note.Kind], note.Group, "%s", note.Text)
	}
	for i := range r.found {
		f := &r.found[i]
		// A fix cannot be offered if the scenario refuses it, as when it removes a worker that an event names.
		if f.Changes != nil {
			if _, err := p.Scenario.With(f.Changes...); err != nil {
				f.Changes = nil
			}
		}
		f.Mend = scenario.Strings(f.Changes)
	}
	slices.SortStableFunc(r.found, func(a, b result.Finding) int {
		return slices.Index(severities, a.Severity) - slices.Index(severities, b.Severity)
	})
	return r.found
}

var noteKinds = map[settings.Kind]*Kind{
	settings.NoEffect: UnsupportedSetting, settings.OutOfRange: SettingOutOfRange,
	settings.ByApplication: doneByApplication, settings.Refused: groupRefused,
}

// finding is the one that was added last, until the next is.
type finding struct{ *result.Finding }

func (r *run) add(k *Kind, group, format string, args ...any) finding {
	r.found = append(r.found, result.Finding{
		ID: k.ID, Group: group, Severity: k.Severity, Guide: k.Guide, Text: fmt.Sprintf(format, args...),
	})
	return finding{&r.found[len(r.found)-1]}
}

func (g *group) add(k *Kind, format string, args ...any) finding {
	return g.run.add(k, g.Name, format, args...)
}

// say adds a sentence.
func (f finding) say(format string, args ...any) finding {
	f.Text += " " + fmt.Sprintf(format, args...)
	return f
}

// fix adds changes to the finding's fix.
func (f finding) fix(changes ...scenario.Change) finding {
	for _, change := range changes {
		f.Changes = slices.DeleteFunc(f.Changes, func(earlier scenario.Change) bool { return earlier.Path == change.Path })
		f.Changes = append(f.Changes, change)
	}
	return f
}

// advise adds a model's advice.
func (f finding) advise(a broker.Advice) {
	if a.Text != "" {
		f.say("%s", a.Text)
	}
	f.fix(a.Changes...)
}

// can says whether the group's broker has a setting.
func (g *group) can(key settings.Key) bool { return g.Set.Has(g.Key(key)) }

func (g *group) term(key string) string { return g.Set.Term(key) }
