package generator

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/generator/internal/markdown"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
)

// cause is the heading under which a long report lists a problem.
type cause string

const (
	causeSources     cause = "Settings, data, scenarios and templates"
	causeFrontMatter cause = "Front matter"
	causeText        cause = "Markdown, references and blocks"
	causeForeign     cause = "Syntax of other site generators"
	causeNoFile      cause = "Links to files that do not exist"
	causeNoAnchor    cause = "Links to anchors that do not exist"
	causePolicy      cause = "Content that the security policy blocks"
)

// longReport is the number of problems beyond which a report is grouped.
const longReport = 20

// problemsByCause holds all that is wrong with a site.
type problemsByCause map[cause]diag.List

func (p problemsByCause) add(c cause, problems ...diag.Problem) {
	if len(problems) > 0 {
		p[c] = append(p[c], problems...)
	}
}

// problems gathers the problems of a rendered site.
func (s *site) problems() problemsByCause {
	all := s.brokenLinks()
	all.add(causeSources, s.loadProblems...)
	var notices []markdown.Notice
	for _, p := range s.pages {
		all.add(causeFrontMatter, p.readProblems...)
		all.add(causeText, p.rendered.problems...)
		all.add(causePolicy, p.rendered.blocked...)
		notices = append(append(notices, p.source.Notices...), p.rendered.notices...)
	}
	all.add(causeForeign, countNotices(notices)...)
	return all
}

// countNotices gives one warning for each kind of notice, at its first use.
func countNotices(notices []markdown.Notice) (warnings diag.List) {
	byKind := map[string][]markdown.Notice{}
	for _, n := range notices {
		byKind[n.Kind] = append(byKind[n.Kind], n)
	}
	for _, uses := range byKind {
		var files, outcomes []string
		for _, n := range uses {
			files, outcomes = append(files, n.Pos.File), append(outcomes, n.Outcome)
		}
		slices.Sort(outcomes)
		warnings = append(warnings, diag.Problem{
			Pos: uses[0].Pos, Warning: true, Remedy: uses[0].Remedy,
			What: fmt.Sprintf("%s is used %s in %s, and %s", uses[0].Kind, words.Plural(len(uses), "time"),
				words.Plural(len(slices.Compact(files)), "file"), strings.Join(slices.Compact(outcomes), ", or ")),
		})
	}
	return warnings
}

func sorted(problems diag.List) diag.List {
	slices.SortFunc(problems, func(a, b diag.Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column), cmp.Compare(a.What, b.What))
	})
	return slices.Compact(problems)
}

// flatten lists every problem by file and line.
func (p problemsByCause) flatten() diag.List {
	return sorted(slices.Concat(slices.Collect(maps.Values(p))...))
}

// report returns the lines to print. Errors come last, where a terminal leaves them in view.
func (p problemsByCause) report() (report []string) {
	if all := p.flatten(); len(all) <= longReport {
		return lines(all)
	}
	for _, warnings := range []bool{true, false} {
		noun := map[bool]string{true: "warning", false: "error"}[warnings]
		for _, c := range slices.Sorted(maps.Keys(p)) {
			group := sorted(slices.DeleteFunc(slices.Clone(p[c]), func(problem diag.Problem) bool { return problem.Warning != warnings }))
			if len(group) > 0 {
				report = append(report, fmt.Sprintf("%s (%s):", c, words.Plural(len(group), noun)))
				report = append(append(report, withoutRepeats(group)...), "")
			}
		}
	}
	return report
}

// withoutRepeats states each message once, followed by the other places that have it.
func withoutRepeats(problems diag.List) (report []string) {
	repeats := map[string][]string{}
	var firsts diag.List
	for _, problem := range problems {
		if places, seen := repeats[problem.What]; seen {
			repeats[problem.What] = append(places, fmt.Sprintf("%s:%d", problem.File, max(problem.Line, 1)))
		} else {
			repeats[problem.What], firsts = nil, append(firsts, problem)
		}
	}
	for _, problem := range firsts {
		report = append(report, problem.Error())
		if places := repeats[problem.What]; len(places) > 0 {
			report = append(report, fmt.Sprintf("  and in %s: %s", words.Plural(len(places), "more place"), strings.Join(places, ", ")))
		}
	}
	return report
}
