package catalog

import (
	"strings"
	"unicode"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// Fact returns one of a broker's settings or facts, or nil. The facts of the
// brokers that it inherits from count too.
func (c *Catalog) Fact(id, key string) *Fact {
	b := c.Entry(id)
	if b == nil {
		return nil
	}
	if f := b.Settings[key]; f != nil {
		return f
	}
	for _, from := range []*Broker{b, c.Get(b.VariantOf), c.Entry(b.SettingsFrom)} {
		if from != nil && from.Facts[key] != nil {
			return from.Facts[key]
		}
	}
	return nil
}

// Expand replaces each {{key}} or {{broker.key}} in a text of broker id by what
// show makes of that fact. If show is nil, it is Fact.Display.
func (c *Catalog) Expand(id, text string, show func(*Fact) string) string {
	if show == nil {
		show = (*Fact).Display
	}
	return replaceReferences(text, func(key string) string {
		if f := c.referencedFact(id, key); f != nil {
			return show(f)
		}
		return "{{" + key + "}}"
	})
}

func (c *Catalog) referencedFact(id, key string) *Fact {
	if other, rest, ok := strings.Cut(key, "."); ok {
		return c.Fact(other, rest)
	}
	f := c.Fact(id, key)
	if b := c.Get(id); f == nil && b != nil {
		return c.Fact(b.VariantOf, key) // an inherited cell may speak of a setting that the variant lacks
	}
	return f
}

func replaceReferences(text string, replace func(key string) string) string {
	var out strings.Builder
	for {
		before, rest, opened := strings.Cut(text, "{{")
		key, after, closed := strings.Cut(rest, "}}")
		if !opened || !closed {
			return out.String() + text
		}
		out.WriteString(before + replace(strings.TrimSpace(key)))
		text = after
	}
}

func (c *Catalog) checkReferences(b *Broker) {
	check := func(text string, keys ...string) {
		replaceReferences(text, func(key string) string {
			switch f := c.referencedFact(b.ID, key); {
			case f == nil:
				known := sortedKeys(merged(b.Settings, b.Facts))
				b.fail("there is no setting or fact "+yamlfile.Quote(key), diag.Suggest(key, known), keys...)
			case f.Value == "":
				b.fail(yamlfile.Quote(key)+" has no value to show", "give it one, or reword the text", keys...)
			}
			return ""
		})
	}
	for keys, cell := range b.ownCells() {
		check(cell.Text, keys...)
	}
	for keys, fact := range b.ownFacts() {
		check(fact.Note, keys...)
	}
	check(b.Card.Summary+b.Card.Picture+b.Card.Use+b.Card.Avoid, "card")
}

// Display returns the value as prose has it: 30 s, 4 days, 256 KiB, 120,000.
func (f *Fact) Display() string {
	switch {
	case f.Value == "":
		return "not set"
	case f.Type == "price":
		return strings.TrimSpace("$" + f.Value + " " + f.Unit)
	}
	return f.Show(f.Value)
}

// Show is Display for another value of the same type, such as Min or Max.
func (f *Fact) Show(value string) string {
	if f.Type != "duration" && f.Type != "durations" && f.Type != "count" && f.Type != "size" {
		return value
	}
	parts := []string{value}
	if f.Type == "durations" {
		parts = strings.Split(value, ",")
	}
	for i, part := range parts {
		parts[i] = f.showAmount(strings.TrimSpace(part))
	}
	return strings.Join(parts, ", ")
}

func (f *Fact) showAmount(text string) string {
	number := strings.TrimRightFunc(text, unicode.IsLetter)
	unit := text[len(number):]
	if number = strings.TrimSpace(number); number == "" || strings.Trim(number, "0123456789.") != "" {
		return text
	}
	for i := len(number) - 3; i > 0 && !strings.Contains(number, "."); i -= 3 {
		number = number[:i] + "," + number[i:]
	}
	switch {
	case unit == "m":
		unit = "min"
	case unit == "d" && number == "1":
		unit = "day"
	case unit == "d":
		unit = "days"
	case unit == "" && f.Type == "size":
		unit = "bytes"
	}
	return strings.TrimSpace(number + " " + unit)
}
