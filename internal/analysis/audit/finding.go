package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/broker"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/findings"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
)

// finding is the one that was added last, until the next is.
type finding struct {
	*Finding
	g *subject
	// located says that Pos is that of a setting, and no longer the group's.
	located bool
}

// add starts a finding. If an earlier trial made it, that one gains the new evidence and nothing more.
func (g *subject) add(k *findings.Kind, t trial, format string, args ...any) *finding {
	text := fmt.Sprintf(format, args...)
	if i := slices.IndexFunc(g.findings, func(f Finding) bool { return f.ID == k.ID }); i >= 0 {
		if t.fault == "outage" && g.findings[i].Fault != t.fault {
			g.findings[i].Text += " " + text
		}
		return &finding{Finding: &Finding{}, g: g}
	}
	at := g.at()
	g.findings = append(g.findings, Finding{Pos: at.Pos, ID: k.ID, Group: g.Name, Severity: k.Severity, Fault: t.fault, Text: text, Guide: k.Guide})
	return &finding{Finding: &g.findings[len(g.findings)-1], g: g}
}

// adopt takes over those of the simulator's own findings on the group that pass a test.
func (g *subject) adopt(t trial, wanted func(result.Finding) bool) (found bool) {
	for _, each := range t.run.Findings {
		if each.Group == g.Name && wanted(each) {
			found = true
			g.take(t, each)
		}
	}
	return found
}

// take adds one of the simulator's own findings. Its advice is in a scenario's terms, so an import gets only the cause.
func (g *subject) take(t trial, each result.Finding) *finding {
	if g.audit.topology != nil {
		each.Text = strings.TrimSuffix(cmp.Or(each.Cause, each.Text), " The run uses it as given.")
	}
	f := g.add(rated(each.ID, each.Severity), trial{fault: t.fault}, "%s", each.Text)
	f.apply(broker.Advice{Changes: each.Changes})
	return f
}

// calmRun stands for the run without faults, with only the group's own findings.
func (g *subject) calmRun() trial {
	return trial{run: &result.Result{Findings: g.audit.healthy.findings[g.Name]}}
}

func (g *subject) has(k *findings.Kind) bool {
	return slices.ContainsFunc(g.findings, func(f Finding) bool { return f.ID == k.ID })
}

func (f *finding) say(format string, args ...any) { f.Text += " " + fmt.Sprintf(format, args...) }

// at returns where the user's file declares the group.
func (g *subject) at() topology.Place {
	if t := g.audit.topology; t != nil {
		return t.Groups[g.index].At
	}
	return topology.Place{Pos: g.audit.whole.Pos(g.Set.Path)}
}

// place returns where the user's file has a setting of the group, or would have it.
// For a setting that the format lacks, it returns the group's own place and false.
func (g *subject) place(key settings.Key) (topology.Place, bool) { return g.placeOf(key.String()) }

func (g *subject) placeOf(key string) (topology.Place, bool) {
	t := g.audit.topology
	if t == nil {
		return topology.Place{Pos: g.audit.whole.Pos(g.Set.Path + "." + key)}, true
	}
	own := t.Groups[g.index]
	for _, part := range []*topology.Part{&own.Part, &own.Bindings[0].From.Part} {
		if at, ok := part.Places[key]; ok {
			return at, true
		}
	}
	return own.At, false
}

func (g *subject) canSet(key settings.Key) bool {
	_, ok := g.place(key)
	return ok
}

func (f *finding) fix(at topology.Place, sentence string) {
	if !f.located {
		f.Pos, f.located = at.Pos, true
	}
	f.Fix = strings.TrimSpace(f.Fix + " " + sentence)
}

// change advises a value for a setting, and says whether the user's file has one.
func (f *finding) change(key settings.Key, to any) bool {
	change := f.g.Change(key, to)
	if f.g.audit.topology == nil {
		f.apply(broker.Advice{Changes: []scenario.Change{change}})
		return true
	}
	f.Mend = append(f.Mend, change.String())
	at, ok := f.g.place(key)
	if ok {
		f.set(at, to)
		f.doubt(key)
	}
	return ok
}

// apply takes changes that are written for the scenario.
func (f *finding) apply(advice broker.Advice) {
	f.Mend = append(f.Mend, scenario.Strings(advice.Changes)...)
	for _, change := range advice.Changes {
		if f.g.audit.topology == nil {
			f.fix(topology.Place{Pos: f.g.audit.whole.Pos(change.Path)}, "Set "+change.Path+" to "+change.Text()+".")
		} else if at, ok := f.g.placeOf(strings.TrimPrefix(change.Path, f.g.Set.Path+".")); ok {
			f.set(at, change.Value)
		}
	}
}

// set advises a value in the words and units of the user's file.
func (f *finding) set(at topology.Place, to any) {
	f.fix(at, "Set "+at.Name+" of "+at.Of+" to "+cmp.Or(at.Hint, inOwnUnits(at, to))+".")
}

// advise gives a fix that is more than one value, at the line of a setting.
func (f *finding) advise(key settings.Key, sentence string) {
	at, _ := f.g.place(key)
	f.fix(at, sentence)
}

func (f *finding) adviseGroup(sentence string) { f.fix(f.g.at(), sentence) }

// adviseRoute says how to give dead letters a reader, in the words of the user's file if there is one.
func (f *finding) adviseRoute(sentence string) {
	if t := f.g.audit.topology; t != nil && t.Groups[f.g.index].DeadLetterRoute.Hint != "" {
		at := t.Groups[f.g.index].DeadLetterRoute
		f.fix(at, at.Hint+".")
		return
	}
	f.advise(settings.DeadLetter, sentence)
}

// doubt lowers a finding that rests on a value which the file does not tell.
func (f *finding) doubt(key settings.Key) {
	if at, _ := f.g.place(key); at.Unknown {
		f.Severity = note
		f.say("This takes %s at its default, as the files do not tell its value.", at.Name)
	}
}

// qualify lowers the serious findings of trials where the files may not be the whole truth about a group.
func (g *subject) qualify() {
	if g.audit.topology == nil {
		return
	}
	own := g.audit.topology.Groups[g.index]
	for i := range g.findings {
		switch f := &g.findings[i]; {
		case f.Fault == "" || f.Severity == note || f.ID == autoAck.ID:
		case own.InCode && f.Fault == "poison":
			f.Severity, f.Text = note, f.Text+" That holds only if the consumer's code does nothing about a failure, which the files do not tell."
		case own.Caveat != "" && (f.Severity == serious || f.ID == noDeadLetters.ID):
			f.Severity, f.Text = warning, f.Text+" "+own.Caveat
		}
	}
}

func inOwnUnits(at topology.Place, value any) string {
	switch v := value.(type) {
	case time.Duration:
		return inOwnUnits(at, scenario.Duration(v))
	case scenario.Duration:
		if at.Unit != 0 {
			text := strconv.FormatInt(int64((time.Duration(v)+at.Unit-1)/at.Unit), 10) + at.Suffix
			if at.Unit < time.Second {
				text += " (" + span(time.Duration(v)) + ")"
			}
			return text + " or more"
		}
	case int:
		return strconv.Itoa(v - at.Offset)
	}
	return fmt.Sprint(value)
}

func (a *Audit) fact(id, key string) string {
	if f := a.brokers.Fact(id, key); f != nil {
		return f.Value
	}
	return ""
}

var plural = words.Plural

func span(d time.Duration) string {
	return strings.ReplaceAll(words.Milliseconds(float64(d)/float64(time.Millisecond)), "\u00a0", " ")
}

func agree(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

func were(n int) string { return plural(n, "message") + agree(n, " was", " were") }
