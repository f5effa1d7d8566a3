package audit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/findings"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
)

// Report is the outcome of an audit.
type Report struct {
	// Format is that of the topology files, "scenario" or "mixed".
	Format string  `json:"format"`
	Groups []Group `json:"groups"`
	// Findings come most serious first, and then by file and line.
	Findings []Finding `json:"findings"`
	// Notes are those of the import.
	Notes diag.List `json:"notes"`
	// Broken tells of the files that could not be read, and that the audit is without.
	Broken diag.List `json:"broken"`
	// Files are those that the groups and findings come from.
	Files []string `json:"files"`
	// Audited counts the groups that had trials.
	Audited int `json:"audited"`
	// Accepted, Ignored and InBaseline count the findings that were left out, by each of the three ways.
	Accepted   int `json:"accepted"`
	Ignored    int `json:"ignored"`
	InBaseline int `json:"in_baseline"`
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
	// Fault is poison, slow, crash, outage, node, deploy or peak.
	Fault        string `json:"fault"`
	Lost         int    `json:"lost"`
	Repeated     int    `json:"repeated"`
	Stuck        int    `json:"stuck"`
	DeadLettered int    `json:"dead_lettered"`
	// Evicted counts the times that a live worker was removed from its group.
	Evicted int `json:"evicted"`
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
	// Also lists the repeats that were folded into this finding.
	Also []Repeat `json:"also,omitempty"`

	// policyFix, if set, is a fix that covers all the queues that have the same one.
	policyFix string
}

// Repeat is another group or place that has the same finding.
type Repeat struct {
	diag.Pos
	Group string `json:"group"`
	Fix   string `json:"fix,omitempty"`
}

const (
	serious = findings.Serious
	warning = findings.Warning
	note    = findings.Note
)

// Severities are in order, most serious first.
var Severities = []string{serious, warning, note}

// rank is lower for a more serious finding.
func rank(severity string) int { return slices.Index(Severities, severity) }

// Serious says whether any finding is.
func (r *Report) Serious() bool { return r.Reaches(serious) }

// Reaches reports whether any finding has that severity or a higher one.
func (r *Report) Reaches(severity string) bool {
	return slices.ContainsFunc(r.Findings, func(f Finding) bool { return rank(f.Severity) <= rank(severity) })
}

// IsIdle reports whether there are groups, and yet nothing was tried or found.
func (r *Report) IsIdle() bool { return len(r.Groups) > 0 && r.Audited == 0 && len(r.Findings) == 0 }

// Scope says in a sentence how much was audited.
func (r *Report) Scope() string {
	text := "Audited " + words.Count(r.Audited) + " of " + plural(len(r.Groups), "group") + " in " + plural(len(r.Files), "file")
	if r.Audited == 0 {
		text += ", so no trial was run"
	}
	broken := map[string]bool{}
	for _, p := range r.Broken {
		broken[p.File] = true
	}
	if len(broken) > 0 {
		text += "; " + plural(len(broken), "file") + " could not be read"
	}
	return text + "."
}

// Totals counts the findings in a sentence.
func (r *Report) Totals() string {
	counts := map[string]int{}
	for _, f := range r.Findings {
		counts[f.Severity]++
	}
	text := words.Count(counts[serious]) + " serious, " + plural(counts[warning], warning) + ", " + plural(counts[note], note)
	for i, n := range []int{r.Accepted, r.Ignored, r.InBaseline} {
		if n > 0 {
			text += "; " + words.Count(n) + []string{" accepted", " ignored", " in the baseline"}[i]
		}
	}
	return text + "."
}

// Summary says how much was audited, and counts the findings.
func (r *Report) Summary() string { return r.Scope() + " " + r.Totals() }

// Table returns a head, and a row for each group that had trials. It has a column for each fault that was tried.
func (r *Report) Table() [][]string {
	rows := [][]string{{"group"}}
	for _, g := range r.Groups {
		if g.Skipped == "" {
			rows = append(rows, []string{g.Name})
		}
	}
	for _, f := range faults {
		column, tried := []string{f.title}, false
		for _, g := range r.Groups {
			if i := slices.IndexFunc(g.Trials, func(t Trial) bool { return t.Fault == f.name }); i >= 0 {
				column, tried = append(column, g.Trials[i].outcome()), true
			} else if g.Skipped == "" {
				column = append(column, "-")
			}
		}
		for i := 0; tried && i < len(rows); i++ {
			rows[i] = append(rows[i], column[i])
		}
	}
	return rows
}

func (t Trial) outcome() string {
	var parts []string
	for i, n := range []int{t.Lost, t.Repeated, t.Stuck, t.DeadLettered, t.Evicted} {
		if n > 0 {
			parts = append(parts, words.Count(n)+" "+[]string{"lost", "repeated", "stuck", "dead-lettered", "evicted"}[i])
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "ok")
}

// NotTried returns a sentence for each reason for which groups had no trials.
func (r *Report) NotTried() (sentences []string) {
	var reasons []string
	names := map[string][]string{}
	for _, g := range r.Groups {
		if names[g.Skipped] = append(names[g.Skipped], g.Name); g.Skipped != "" && len(names[g.Skipped]) == 1 {
			reasons = append(reasons, g.Skipped)
		}
	}
	for _, reason := range reasons {
		sentences = append(sentences, "Not tried, as "+reason+": "+someOf(names[reason])+".")
	}
	return sentences
}

// someOf lists the first of some names, and counts the rest.
func someOf(names []string) string {
	const most = 20
	if len(names) > most {
		names = append(names[:most:most], words.Count(len(names)-most)+" more")
	}
	return words.List(names)
}

// Subject names the group of a finding, and counts the others that have it. It may be empty.
func (f *Finding) Subject() string {
	if f.Group != "" && len(f.Also) > 0 {
		return f.Group + " and " + words.Count(len(f.Also)) + " more"
	}
	return f.Group
}

func (r *Report) addFlaws(flaws []*topology.Flaw) {
	for _, f := range flaws {
		r.Findings = append(r.Findings, Finding{Pos: f.Pos, ID: f.ID, Group: f.Group, Severity: f.Severity, Text: f.Text, Fix: f.Fix, Guide: f.Guide})
	}
}

func (r *Report) sort() {
	slices.SortStableFunc(r.Findings, func(a, b Finding) int {
		return cmp.Or(rank(a.Severity)-rank(b.Severity), cmp.Compare(a.File, b.File), a.Line-b.Line)
	})
}
