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
func (g *subject) add(k kind, t trial, format string, args ...any) *finding {
	text := fmt.Sprintf(format, args...)
	if i := slices.IndexFunc(g.findings, func(f Finding) bool { return f.ID == k.id }); i >= 0 {
		if t.fault == "outage" && g.findings[i].Fault != t.fault {
			g.findings[i].Text += " " + text
		}
		return &finding{Finding: &Finding{}, g: g}
	}
	at, _ := g.place("")
	g.findings = append(g.findings, Finding{Pos: at.Pos, ID: k.id, Group: g.Name, Severity: k.severity, Fault: t.fault, Text: text, Guide: "guides/" + k.guide})
	return &finding{Finding: &g.findings[len(g.findings)-1], g: g}
}

// adopt takes over those of the simulator's own findings on the group that pass a test.
func (g *subject) adopt(t trial, wanted func(result.Finding) bool) (found bool) {
	for _, each := range t.run.Findings {
		if each.Group == g.Name && wanted(each) {
			found = true
			k := kind{each.ID, each.Severity, strings.TrimPrefix(each.Guide, "guides/")}
			g.add(k, trial{fault: t.fault}, "%s", each.Text).heed(broker.Advice{Changes: each.Changes})
		}
	}
	return found
}

func (f *finding) say(format string, args ...any) { f.Text += " " + fmt.Sprintf(format, args...) }

// place says where the user's file has a setting of the group, or would have it.
// It gives the group's own place for "", and for a setting that the format lacks.
func (g *subject) place(key string) (topology.Place, bool) {
	if t := g.audit.topology; t != nil {
		own := t.Groups[g.index]
		if at, ok := own.Places[key]; ok {
			return at, true
		}
		for _, topic := range t.Topics {
			if at, ok := topic.Places[key]; ok && topic.Name == g.Topic.Name {
				return at, true
			}
		}
		return own.At, false
	}
	key = strings.TrimSuffix(key, "_route")
	return topology.Place{Pos: g.audit.calm.Pos(g.Set.Path + "." + key)}, true
}

func (g *subject) canSet(key string) bool {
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
func (f *finding) change(key string, to any) bool {
	setting, _ := settings.Lookup(key)
	change := f.g.Change(setting, to)
	if f.g.audit.topology == nil {
		f.heed(broker.Advice{Changes: []scenario.Change{change}})
		return true
	}
	f.Mend = append(f.Mend, change.String())
	at, ok := f.g.place(key)
	if ok {
		f.fix(at, "Set "+at.Name+" of "+at.Of+" to "+cmp.Or(at.Hint, inOwnUnits(at, to))+".")
		f.doubt(key)
	}
	return ok
}

// heed takes changes that are written for the scenario.
func (f *finding) heed(advice broker.Advice) {
	f.Mend = append(f.Mend, scenario.Strings(advice.Changes)...)
	if f.g.audit.topology != nil {
		return
	}
	for _, change := range advice.Changes {
		path, value := change.Path, change.Text()
		f.fix(topology.Place{Pos: f.g.audit.calm.Pos(path)}, "Set "+path+" to "+value+".")
	}
}

// advise gives a fix that is more than one value, at the line of a setting.
func (f *finding) advise(key, sentence string) {
	at, _ := f.g.place(key)
	if key == "dead_letter_route" && at.Hint != "" {
		sentence = at.Hint + "."
	}
	f.fix(at, sentence)
}

// doubt lowers a finding that rests on a value which the file does not tell.
func (f *finding) doubt(key string) {
	if at, _ := f.g.place(key); at.Unknown {
		f.Severity = note
		f.say("This takes %s at its default, as the file does not tell its value.", at.Name)
	}
}

func inOwnUnits(at topology.Place, value any) string {
	switch v := value.(type) {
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

func list(parts []string) string {
	if n := len(parts); n > 1 {
		return strings.Join(parts[:n-1], ", ") + " and " + parts[n-1]
	}
	return strings.Join(parts, "")
}
