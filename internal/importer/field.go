package importer

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

type node = yamlfile.Node

// Place is where a file gives a setting, or else where it would go.
type Place struct {
	diag.Pos
	// Name is the file's own name for the setting, and Of that of what holds it.
	Name, Of string
	Given    bool
	// Unknown says that it is given, but not as a value that the file can tell.
	Unknown bool
	// Unit is that of the number, for a duration; Suffix is written after it.
	Unit   time.Duration
	Suffix string
	// Offset is added to the file's count to give the scenario's.
	Offset int
	// Hint stands in for a value that cannot be worked out from the scenario's.
	Hint string
}

// field is a setting as it was looked up. Its value is nil unless Given.
type field struct {
	Place
	value *node
}

// place locates something that the file declares.
func (t *Topology) place(n *node, of string) Place {
	return Place{Pos: t.file.Pos(n), Of: oneLine(of), Given: true}
}

// field looks up a key of a mapping that belongs to owner.
func (t *Topology) field(owner Place, mapping *node, key string) field {
	f := field{Place: Place{Pos: owner.Pos, Name: key, Of: owner.Of}}
	if i := yamlfile.Index(mapping, key); i >= 0 && !yamlfile.IsNull(mapping.Content[i+1]) {
		f.Pos, f.Given, f.value = t.file.Pos(mapping.Content[i]), true, mapping.Content[i+1]
	}
	return f
}

func (f field) text() string { return yamlfile.String(f.value) }

// isSet says that the field is given, and not as one of the empty values that tools print for "none".
func (f field) isSet() bool {
	if !f.Given || f.Unknown {
		return f.Given
	}
	text := strings.ToLower(f.text())
	return len(f.value.Content) > 0 || text != "" && text != "0" && text != "-1" && text != "false"
}

func (f field) hinted(hint string) field {
	f.Hint = hint
	return f
}

func (t *Topology) refuse(f field, remedy string) {
	t.file.FailAt(f.Pos, f.Name+" of "+f.Of+" cannot be "+describe(f.value), remedy)
}

func describe(n *node) string {
	if yamlfile.IsScalar(n) {
		return yamlfile.Quote(withoutCredentials(n.Value))
	}
	return "a list or a mapping"
}

// known says that the field has a value to read, and notes one that the file cannot tell.
func (t *Topology) known(f field) bool {
	if f.Unknown {
		t.note(f.Place, f.Name+" of "+f.Of+" has a value that the file does not tell, so the default is used", "set it in the scenario")
	}
	return f.Given && !f.Unknown
}

func (t *Topology) number(f field) (int64, bool) {
	if !t.known(f) {
		return 0, false
	}
	if v, err := strconv.ParseInt(f.text(), 10, 64); err == nil {
		return v, true
	}
	v, ok := yamlfile.ParseNumber(f.text())
	if ok = ok && v == math.Trunc(v) && math.Abs(v) < math.MaxInt64; !ok {
		t.refuse(f, "write a whole number")
		return 0, false
	}
	return int64(v), true
}

func (t *Topology) flag(f field) (on, ok bool) {
	if !t.known(f) {
		return false, false
	}
	if on, ok = yamlfile.ParseBool(f.text()); !ok {
		t.refuse(f, "write true or false")
	}
	return on, ok
}

func (t *Topology) isOn(f field) bool {
	on, _ := t.flag(f)
	return on
}

func (t *Topology) isOff(f field) bool {
	on, ok := t.flag(f)
	return ok && !on
}

// span reads a number of units, or a duration that names its own.
func (t *Topology) span(f field, unit time.Duration) (scenario.Duration, bool) {
	if !t.known(f) {
		return 0, false
	}
	if v, ok := yamlfile.ParseNumber(f.text()); ok && v > float64(scenario.MaxSpan/unit) {
		return scenario.Forever, true
	} else if ok && v >= 0 {
		return scenario.Duration(math.Round(v * float64(unit))), true
	}
	d, err := scenario.ParseDuration(f.text())
	if err != nil {
		t.refuse(f, "write a number, 0 or more")
	}
	return d, err == nil
}

// choice returns which of the words the field holds, or "".
func (t *Topology) choice(f field, words ...string) string {
	if !t.known(f) || f.text() == "" && yamlfile.IsScalar(f.value) {
		return ""
	}
	for _, word := range words {
		if strings.EqualFold(word, f.text()) {
			return word
		}
	}
	t.refuse(f, diag.Suggest(f.text(), words))
	return ""
}

// set carries a value into the scenario, with the name that the file has for it.
func (p *part) set(key string, f field, value string) {
	p.Places[key] = f.Place
	comment := f.Name
	switch {
	case f.Of != p.At.Of:
		comment += " of " + f.Of
	case strings.TrimPrefix(key, "native.") == f.Name:
		comment = ""
	}
	if !f.Given || f.Unknown {
		comment = f.Name + ", by default"
	}
	p.put(key, word(value), comment)
}

func (t *Topology) setSpan(p *part, key string, f field, unit time.Duration) (scenario.Duration, bool) {
	f.Unit = unit
	p.Places[key] = f.Place
	d, ok := t.span(f, unit)
	if ok {
		p.set(key, f, d.String())
	}
	return d, ok
}

// setCount reads a negative number as unlimited.
func (t *Topology) setCount(p *part, key string, f field) {
	p.Places[key] = f.Place
	switch n, ok := t.number(f); {
	case ok && (n < 0 || n >= int64(scenario.Unlimited)):
		p.set(key, f, "unlimited")
	case ok:
		p.set(key, f, strconv.FormatInt(n+int64(f.Offset), 10))
	}
}

func (t *Topology) setFlag(p *part, key string, f field) bool {
	p.Places[key] = f.Place
	on := t.isOn(f)
	if on {
		p.set(key, f, "true")
	}
	return on
}

// leaveOut notes those of the fields that are set.
func (t *Topology) leaveOut(fields ...field) {
	for _, f := range fields {
		if f.isSet() {
			t.note(f.Place, f.Name+" of "+f.Of+" is not modelled", "the scenario runs without it")
		}
	}
}

// link is set for a value that names a topic.
func (p *part) link(key string, f field, to *Topic) {
	p.set(key, f, "")
	p.settings[len(p.settings)-1].value = text(to.Name)
}

func (g *Group) deadLetterTo(f field, to *Topic) {
	g.deadLetter = to
	g.link("dead_letter", f, to)
}
