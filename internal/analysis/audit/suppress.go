package audit

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/importer/source"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/findings"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// This file leaves out the findings that a team has decided on. That happens before repeats are
// folded, so that a decision about one queue never hides another.

// drop removes the findings that pass a test, and returns how many there were.
func (r *Report) drop(test func(Finding) bool) int {
	before := len(r.Findings)
	r.Findings = slices.DeleteFunc(r.Findings, test)
	return before - len(r.Findings)
}

func (r *Report) warn(at diag.Pos, what, remedy string) {
	r.Notes = append(r.Notes, diag.Problem{Pos: at, What: what, Remedy: remedy, Warning: true})
}

// accept takes the findings as ID or ID:GROUP. A team's list covers more files than one audit sees,
// so only the names that were given for this audit are expected to match.
func (r *Report) accept(given, byTeam []string) {
	isNamed := func(f Finding, name string) bool { return name == f.ID || name == f.ID+":"+f.Group }
	for _, name := range given {
		if !slices.ContainsFunc(r.Findings, func(f Finding) bool { return isNamed(f, name) }) {
			r.warn(diag.Pos{}, "--accept "+name+" matches no finding", "check its spelling, or remove it")
		}
	}
	names := slices.Concat(given, byTeam)
	r.Accepted = r.drop(func(f Finding) bool {
		return slices.ContainsFunc(names, func(name string) bool { return isNamed(f, name) })
	})
}

// ignoreComment captures the ids that a comment lists.
var ignoreComment = regexp.MustCompile(`(?i)(?:#|//|/\*|^\s*!)\s*brokerlab[:-]\s*ignore\b[\s:=]*([a-z][\w-]*(?:\s*,\s*[a-z][\w-]*)*)?`)

// ignore heeds the comments of the form "brokerlab:ignore ID,ID". One holds for its own line or, if
// it stands alone, for the next line that is not a comment. Without an id it holds for every finding.
func (r *Report) ignore(files *source.Set) {
	type target struct {
		file, id string
		line     int
	}
	ignored := map[target]bool{}
	for _, name := range r.Files {
		text, _ := files.Text(files.Find(name)) // it was read before
		lines := strings.Split(string(text), "\n")
		for i, line := range lines {
			if !strings.Contains(strings.ToLower(line), "brokerlab") {
				continue
			}
			match := ignoreComment.FindStringSubmatch(line)
			if match == nil {
				continue
			}
			at := i
			for at < len(lines)-1 && isComment(lines[at]) {
				at++
			}
			for id := range strings.SplitSeq(strings.ToLower(match[1]), ",") {
				if id = strings.TrimSpace(id); id != "" && findings.Lookup(id) == nil {
					r.warn(diag.Pos{File: name, Line: i + 1}, "there is no finding "+yamlfile.Quote(id)+" to ignore", "write its id first, and any reason after it")
				}
				ignored[target{name, id, at + 1}] = true
			}
		}
	}
	r.Ignored = r.drop(func(f Finding) bool {
		return ignored[target{f.File, "", f.Line}] || ignored[target{f.File, f.ID, f.Line}]
	})
}

func isComment(line string) bool {
	line = strings.TrimSpace(line)
	return slices.ContainsFunc([]string{"#", "//", "/*", "!"}, func(mark string) bool { return strings.HasPrefix(line, mark) })
}

// ReadBaseline reads an earlier report in JSON. The error is a diag.List.
func ReadBaseline(name string, src []byte) (*Report, error) {
	text, err := yamlfile.Text(name, src)
	if err != nil {
		return nil, err
	}
	var r Report
	if json.Unmarshal(text, &r) != nil || r.Findings == nil || r.Groups == nil || r.Notes == nil {
		return nil, diag.List{{Pos: diag.Pos{File: name}, What: "this is not the report of an audit", Remedy: "write one with brokerlab audit --json"}}
	}
	return &r, nil
}

// subtract leaves out the findings that the baseline has, unless they have become more serious.
// Lines do not count, and a file's name only tells apart groups of one name, so that edits and
// moves make no finding new. Each finding of the baseline accounts for one.
func (r *Report) subtract(baseline *Report) {
	type identity struct{ id, subject string }
	identify := func(id, group, fix string) identity {
		if group == "" {
			return identity{id, fix} // which names the topic or the application
		}
		return identity{id, group}
	}
	known := map[identity][]Finding{}
	for _, f := range baseline.Findings {
		for _, each := range f.places() {
			key := identify(f.ID, each.Group, each.Fix)
			known[key] = append(known[key], Finding{Pos: each.Pos, Severity: f.Severity})
		}
	}
	for _, anyFile := range []bool{false, true} {
		r.InBaseline += r.drop(func(f Finding) bool {
			key := identify(f.ID, f.Group, f.Fix)
			i := slices.IndexFunc(known[key], func(was Finding) bool {
				return (anyFile || was.File == f.File) && rank(was.Severity) <= rank(f.Severity)
			})
			if i >= 0 {
				known[key] = slices.Delete(known[key], i, i+1)
			}
			return i >= 0
		})
	}
}

// places returns a finding's own place and its repeats, as they were before they were folded.
func (f *Finding) places() []Repeat {
	return append([]Repeat{{f.Pos, f.Group, strings.TrimSuffix(strings.TrimSuffix(f.Fix, forAll), likewise)}}, f.Also...)
}
