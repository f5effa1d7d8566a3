// Package findings says what went wrong in a run, why, and what mends it. Each
// finding starts from something that the run did, and uses the settings only to
// explain it. Brokers are named through their data and their model's advice.
package findings

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/broker"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/plan"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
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

// Explain returns a run's findings, the most serious first.
func Explain(p *plan.Plan, o *engine.Outcome) []result.Finding {
	r := &run{Outcome: o, plan: p, found: []result.Finding{}}
	for i, each := range p.Groups {
		g := &group{Group: each, Tally: o.Tallies[i], run: r, result: &o.Result.Groups[i], online: o.Online[i]}
		first := len(r.found)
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
		g.keepNamedWorkers(r.found[first:])
	}
	r.explainPublishes()
	r.explainStop()
	for _, note := range p.Notes {
		r.add(noteKinds[note.Kind], note.Group, "%s", note.Text)
	}
	slices.SortStableFunc(r.found, func(a, b result.Finding) int {
		return slices.Index(severities, a.Severity) - slices.Index(severities, b.Severity)
	})
	return r.found
}

// keepNamedWorkers withdraws a mend that would remove a worker which an event befalls.
func (g *group) keepNamedWorkers(found []result.Finding) {
	for i, f := range found {
		for _, change := range f.Mend {
			text, isWorkers := strings.CutPrefix(change, g.Set.Path+".workers=")
			workers, _ := strconv.Atoi(text)
			if isWorkers && slices.ContainsFunc(g.run.plan.Scenario.Events, func(e scenario.Event) bool { return e.Group == g.Name && e.Worker > workers }) {
				found[i].Mend = nil
			}
		}
	}
}

var noteKinds = map[settings.Kind]*Kind{
	settings.Lacking: unsupportedSetting, settings.OutOfRange: settingOutOfRange,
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

// mend adds changes.
func (f finding) mend(changes ...string) finding {
	for _, change := range changes {
		if !slices.Contains(f.Mend, change) {
			f.Mend = append(f.Mend, change)
		}
	}
	return f
}

// heed adds a model's advice.
func (f finding) heed(a broker.Advice) {
	if a.Text != "" {
		f.say("%s", a.Text)
	}
	f.mend(a.Changes...)
}

// can says whether the group's broker has a setting.
func (g *group) can(key settings.Key) bool { return g.Set.Has(g.Key(key)) }

func (g *group) term(key string) string { return g.Set.Term(key) }
