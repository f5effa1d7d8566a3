package topology

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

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

// Where names the place for a sentence, as in topic.yaml:9.
func (p Place) Where() string { return p.File + ":" + strconv.Itoa(p.Line) }

// Field is a setting as it was looked up. Its value is nil unless Given.
type Field struct {
	Place
	Value *node
	// Scope is the stack or module in which a reference in the value is looked up.
	Scope string
}

// Place locates something that the file declares.
func (t *Topology) Place(n *node, of string) Place {
	return Place{Pos: t.Pos(n), Of: OneLine(of), Given: true}
}

// Field looks up a key, or a path of keys, in a mapping that belongs to owner. A value that holds
// a placeholder such as ${NAME} is unknown.
func (t *Topology) Field(owner Place, mapping *node, path ...string) Field {
	f := Field{Place: Place{Pos: owner.Pos, Name: strings.Join(path, "."), Of: owner.Of}}
	for step, key := range path {
		i := yamlfile.Index(mapping, key)
		if i < 0 || yamlfile.IsNull(mapping.Content[i+1]) {
			return f
		}
		t.read[mapping.Content[i]] = true
		t.entered[mapping.Content[i]] = t.entered[mapping.Content[i]] || step < len(path)-1
		f.Pos, mapping = t.Pos(mapping.Content[i]), mapping.Content[i+1]
	}
	f.Given, f.Unknown, f.Value = true, IsUnknown(mapping), mapping
	return f
}

// Or returns the field if it is given, and otherwise the other one if that is.
func (f Field) Or(other Field) Field {
	if !f.Given && other.Given {
		return other
	}
	return f
}

// Text returns the value if it is a single one, and otherwise "".
func (f Field) Text() string { return yamlfile.String(f.Value) }

// IsSet says that the field is given, and not as one of the empty values that tools print for "none".
func (f Field) IsSet() bool {
	if !f.Given || f.Unknown {
		return f.Given
	}
	text := strings.ToLower(f.Text())
	return len(f.Value.Content) > 0 || text != "" && text != "0" && text != "-1" && text != "false"
}

// Hinted returns the field with the words that a fix uses in place of a value.
func (f Field) Hinted(hint string) Field {
	f.Hint = hint
	return f
}

// Refuse records that the value cannot be read, which makes its file a broken one.
func (t *Topology) Refuse(f Field, remedy string) {
	t.Fail(f.Place, f.Name+" of "+f.Of+" cannot be "+describe(f.Value), remedy)
}

func describe(n *node) string {
	if yamlfile.IsScalar(n) {
		return yamlfile.Quote(withoutCredentials(n.Value))
	}
	return "a list or a mapping"
}

// Known says that the field has a value to read, and notes one that the file cannot tell.
func (t *Topology) Known(f Field) bool {
	if f.Unknown {
		t.Note(f.Place, f.Name+" of "+f.Of+" is unknown, as the files do not tell its value, so the default is used", "set it in the scenario")
	}
	return f.Given && !f.Unknown
}

// Number reads a whole number. It reports false if there is none to read.
func (t *Topology) Number(f Field) (int64, bool) {
	if !t.Known(f) {
		return 0, false
	}
	if v, err := strconv.ParseInt(f.Text(), 10, 64); err == nil {
		return v, true
	}
	v, ok := yamlfile.ParseNumber(f.Text())
	if ok = ok && v == math.Trunc(v) && math.Abs(v) < math.MaxInt64; !ok {
		t.Refuse(f, "write a whole number")
		return 0, false
	}
	return int64(v), true
}

func (t *Topology) flag(f Field) (on, ok bool) {
	if !t.Known(f) {
		return false, false
	}
	if on, ok = yamlfile.ParseBool(f.Text()); !ok {
		t.Refuse(f, "write true or false")
	}
	return on, ok
}

// IsOn reports whether the field is known to be true.
func (t *Topology) IsOn(f Field) bool {
	on, _ := t.flag(f)
	return on
}

// IsOff reports whether the field is known to be false.
func (t *Topology) IsOff(f Field) bool {
	on, ok := t.flag(f)
	return ok && !on
}

// Span reads a number of units, or a duration that names its own.
func (t *Topology) Span(f Field, unit time.Duration) (scenario.Duration, bool) {
	if !t.Known(f) {
		return 0, false
	}
	if v, ok := yamlfile.ParseNumber(f.Text()); ok && v > float64(scenario.MaxSpan/unit) {
		return scenario.Forever, true
	} else if ok && v >= 0 {
		return scenario.Duration(math.Round(v * float64(unit))), true
	}
	d, err := scenario.ParseDuration(f.Text())
	if err != nil {
		t.Refuse(f, "write a number, 0 or more")
	}
	return d, err == nil
}

// Choice returns which of the words the field holds, or "".
func (t *Topology) Choice(f Field, words ...string) string {
	if !t.Known(f) || f.Text() == "" && yamlfile.IsScalar(f.Value) {
		return ""
	}
	for _, word := range words {
		if strings.EqualFold(word, f.Text()) {
			return word
		}
	}
	t.Refuse(f, diag.Suggest(f.Text(), words))
	return ""
}

// Set carries a value into the scenario, with the name that the file has for it.
func (p *Part) Set(key string, f Field, value string) {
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
	p.Put(key, Word(value), comment)
}

// SetSpan carries a duration into the scenario, and returns it if the file gives one.
func (t *Topology) SetSpan(p *Part, key string, f Field, unit time.Duration) (scenario.Duration, bool) {
	f.Unit = unit
	p.Places[key] = f.Place
	d, ok := t.Span(f, unit)
	if ok {
		p.Set(key, f, d.String())
	}
	return d, ok
}

// SetCount carries a count into the scenario. A negative number means unlimited.
func (t *Topology) SetCount(p *Part, key string, f Field) {
	p.Places[key] = f.Place
	switch n, ok := t.Number(f); {
	case ok && (n < 0 || n >= int64(scenario.Unlimited)):
		p.Set(key, f, "unlimited")
	case ok:
		p.Set(key, f, strconv.FormatInt(n+int64(f.Offset), 10))
	}
}

// SetFlag carries a switch into the scenario if it is on, and reports whether it is.
func (t *Topology) SetFlag(p *Part, key string, f Field) bool {
	p.Places[key] = f.Place
	on := t.IsOn(f)
	if on {
		p.Set(key, f, "true")
	}
	return on
}

// NotModelled adds a note for each of the fields that is set.
func (t *Topology) NotModelled(fields ...Field) {
	for _, f := range fields {
		if f.IsSet() {
			t.Note(f.Place, f.Name+" of "+f.Of+" is not modelled", "the scenario runs without it")
		}
	}
}

// SetText is Set for a value that comes from a file, and must stay text whatever it looks like.
func (p *Part) SetText(key string, f Field, value string) {
	p.Set(key, f, "")
	p.settings[len(p.settings)-1].value = Text(value)
}

// Link is Set for a value that names a topic.
func (p *Part) Link(key string, f Field, to *Topic) { p.SetText(key, f, to.Name) }

// DeadLetterTo sends the group's dead letters to a topic.
func (g *Group) DeadLetterTo(f Field, to *Topic) {
	g.DeadLetter = to
	g.Link("dead_letter", f, to)
}
