package playground

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/ui/picture"
	"github.com/brokerlab-dev/brokerlab/internal/ui/playground/widget"
	"github.com/brokerlab-dev/brokerlab/internal/ui/replay"
)

// describedGroups is the most groups that each get a sentence of their own.
const describedGroups = 3

// ReportRequest asks for the outcome of a run, with the charts of one group.
type ReportRequest struct {
	Subject
	Group string `json:"group"`
}

// Report is all that does not change with the playhead.
type Report struct {
	SpanMS float64 `json:"span_ms"`
	Parts  Parts   `json:"parts"`
	// Verified is false if Verify has more to say about the findings.
	Verified bool `json:"verified"`
	// Message is the one whose life is most worth a look, or 0 if looking would take another long run.
	Message int `json:"message"`
}

// Report runs a scenario.
func (s *Session) Report(request ReportRequest) (*Report, error) {
	r, err := s.recording(request.Source)
	if err != nil {
		return nil, err
	}
	report := &Report{SpanMS: r.SpanMS, Verified: r.Verified, Parts: Parts{
		"sentence": picture.Sentence(r.Run),
		"evidence": request.Links.EvidenceLabels(r.Run),
		"findings": findings(request.Subject, r),
		"figures":  metricTables(r.Run),
		"targets":  targets(r.Result),
		"notable":  notable(r.Notable),
		"charted":  "",
		"charts":   `<p class="flow-note">There is no group to chart.</p>`,
	}}
	if len(r.Result.Groups) > describedGroups {
		report.Parts["sentence"] = totals(r.Result) + markup.F("%s", picture.Sends(r.Run))
	}
	report.Parts["brief"] = brief(r)
	if groups := r.Result.Groups[:len(r.Series)]; len(groups) > 0 {
		chosen := max(slices.IndexFunc(groups, func(g result.Group) bool { return g.Name == request.Group }), 0)
		for i, g := range groups {
			report.Parts["charted"] += markup.Option(g.Name, g.Name, i == chosen)
		}
		report.Parts["charts"] = charts(r.Run, chosen)
	}
	if !r.Sampled() {
		report.Message = r.Notable.First()
	}
	return report, nil
}

// brief is the result in a few words, for a phone, where the form is far below the run.
func brief(r *recording) markup.HTML {
	count := markup.E("b", words.Plural(len(r.Result.Findings), "finding"), ". ")
	if len(r.Result.Groups) > 1 {
		return count + totals(r.Result)
	}
	return count + picture.ShortSentence(r.Run)
}

// totals sums up a run of many groups in one sentence.
func totals(r *result.Result) markup.HTML {
	var all result.Group
	for _, g := range r.Groups {
		all.Copies += g.Copies
		all.Acked += g.Acked
		all.DeadLettered += g.DeadLettered
		all.Lost += g.Lost
		all.Held += g.Held
		all.Duplicates += g.Duplicates
	}
	return markup.F("%s became %s in %s: %s acked, %s dead-lettered, %s lost and %s still held, with %s.",
		words.Plural(r.Published, "message"), words.Plural(all.Copies, "copy"), words.Plural(len(r.Groups), "group"),
		words.Count(all.Acked), words.Count(all.DeadLettered), words.Count(all.Lost), words.Count(all.Held), words.Plural(all.Duplicates, "duplicate"))
}

// Verify tries the fixes that a run's findings propose, and draws the findings again.
func (s *Session) Verify(request Subject) (Parts, error) {
	r, err := s.recording(request.Source)
	if err == nil {
		err = r.Verify(s.Progress)
	}
	if err != nil {
		return nil, err
	}
	return Parts{"findings": findings(request, r)}, nil
}

func findings(subject Subject, r *recording) markup.HTML {
	none := markup.E("p.pg-clear", picture.Acked.Icon(), "No findings: the simulator saw nothing wrong in this run.")
	if subject.Imported {
		none = `<p class="pg-aside">This run has no findings, but its traffic is assumed. The Audit tab says what faults would do.</p>`
	}
	return cmp.Or(subject.Links.Findings(r.Run, widget.FixButton), none) + unmet(r)
}

// unmet warns that the scenario's own expectations would fail `brokerlab run`.
func unmet(r *recording) markup.HTML {
	problems := simulator.Check(r.Scenario, r.Result)
	if len(problems) == 0 {
		return ""
	}
	text := markup.F("The scenario's <code>expect</code> no longer holds: %s.", problems[0].What)
	return picture.FindingList(picture.FindingItem("note", text, widget.ChangeButton("Remove <code>expect</code>", []string{"expect=null"})))
}

// targets lists what an event can be applied to, as GROUP/WORKER by number, where worker 0 is the whole group.
func targets(r *result.Result) markup.HTML {
	var b markup.Builder
	for i, g := range r.Groups[:min(len(r.Groups), replay.MaxGroups)] {
		group := strconv.Itoa(i+1) + "/"
		for n := range min(len(g.Workers), replay.MaxWorkers) {
			b.Add(markup.Option(group+strconv.Itoa(n+1), g.Name+", worker "+strconv.Itoa(n+1), false))
		}
		b.Add(markup.Option(group+"0", g.Name+", all workers", false))
	}
	return b.HTML()
}
