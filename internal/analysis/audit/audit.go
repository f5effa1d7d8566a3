// Package audit puts each group of a scenario through the usual faults, one at
// a time, and says what to change in the file that the scenario came from.
//
// A trial starts from the scenario with its own faults taken out and its
// workload cut down, so that what goes wrong is that one fault's doing.
package audit

import (
	"cmp"
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/broker"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/findings"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/plan"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// Report is the outcome of an audit.
type Report struct {
	// Format is that of the topology file, or "scenario".
	Format string  `json:"format"`
	Groups []Group `json:"groups"`
	// Findings come most serious first, and then in the file's order.
	Findings []Finding `json:"findings"`
	// Notes are those of the import.
	Notes diag.List `json:"notes"`
	// Broken tells of the files that could not be read, and that the audit is without.
	Broken diag.List `json:"broken"`
}

// Serious says whether any finding is.
func (r *Report) Serious() bool {
	return slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Severity == serious })
}

// Group is one group's trials.
type Group struct {
	Name   string  `json:"name"`
	Broker string  `json:"broker"`
	Trials []Trial `json:"trials"`
	// Skipped says why it has none.
	Skipped string `json:"skipped,omitempty"`
}

// Trial is what one fault did to a group's messages.
type Trial struct {
	// Fault is poison, slow, crash or outage.
	Fault        string `json:"fault"`
	Lost         int    `json:"lost"`
	Repeated     int    `json:"repeated"`
	Stuck        int    `json:"stuck"`
	DeadLettered int    `json:"dead_lettered"`
	// Changes, given to --set, turn the scenario into this trial.
	Changes []string `json:"changes"`
}

// Finding is a fault of the topology, at the line to change.
type Finding struct {
	diag.Pos
	ID       string `json:"id"`
	Group    string `json:"group"`
	Severity string `json:"severity"`
	// Fault is the trial that showed it, or empty if the file shows it by itself.
	Fault string `json:"fault,omitempty"`
	Text  string `json:"text"`
	// Fix is the change, in the words of the user's own file.
	Fix   string `json:"fix,omitempty"`
	Guide string `json:"guide"`
	// Mend is the same change for the scenario, as for --set, where there is one.
	Mend []string `json:"mend,omitempty"`
}

const (
	serious = findings.Serious
	warning = findings.Warning
	note    = findings.Note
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
	baseline survey
	subjects []*subject
	// deadLetterTopics are those that any dead letters can reach.
	deadLetterTopics map[string]bool
}

// subject is a group under examination.
type subject struct {
	*broker.Group
	audit    *Audit
	index    int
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
	if s, err = s.With(a.prepared...); err != nil {
		return nil, err
	}
	s.Until = nil // each trial sets its own
	for i, g := range p.Groups {
		a.subjects = append(a.subjects, &subject{Group: g, audit: a, index: i, report: Group{Name: g.Name, Broker: g.Set.Broker.ID, Trials: []Trial{}}})
	}
	a.deadLetterTopics = fedBy(s, s.Groups...)
	a.whole = a.newScope(s)
	a.baseline, err = a.whole.calm()
	return a, err
}

// Examine puts the i-th group through its trials.
func (a *Audit) Examine(i int) error {
	g := a.subjects[i]
	if g.report.Skipped = g.skipReason(); g.report.Skipped != "" {
		return nil
	}
	whole, part := g.scopes()
	for _, f := range faults {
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
			Fault: f.name, Lost: t.Lost, Repeated: t.Duplicates, Stuck: t.Held, DeadLettered: g.deadLetters(t),
			Changes: scenario.Strings(slices.Concat(a.prepared, f.cause(g, &whole))),
		})
		f.judge(g, t)
		g.judgeLosses(t)
	}
	g.judgeSettings()
	return nil
}

func (r *Report) addFlaws(flaws []*topology.Flaw) {
	for _, f := range flaws {
		r.Findings = append(r.Findings, Finding{Pos: f.Pos, ID: f.ID, Group: f.Group, Severity: f.Severity, Text: f.Text, Fix: f.Fix, Guide: f.Guide})
	}
}

func (r *Report) sort() {
	order := []string{serious, warning, note}
	slices.SortStableFunc(r.Findings, func(a, b Finding) int {
		return cmp.Or(slices.Index(order, a.Severity)-slices.Index(order, b.Severity), cmp.Compare(a.File, b.File), a.Line-b.Line)
	})
}
