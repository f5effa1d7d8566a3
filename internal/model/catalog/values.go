package catalog

import (
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// checkValues makes the checks that need no other file.
func (b *Broker) checkValues() {
	if b.ID == "" || strings.Trim(b.ID, "abcdefghijklmnopqrstuvwxyz0123456789-") != "" {
		b.fail("the id must be letters, digits and hyphens", "write it like id: redis-streams", "id")
	}
	for _, colour := range []string{b.Colour.Light, b.Colour.Dark} {
		if colour != "" && (len(colour) != 7 || strings.TrimRight(strings.ToLower(colour), "0123456789abcdef") != "#") {
			b.fail(yamlfile.Quote(colour)+" is not a colour", `write it like "#1f6feb", in quotes`, "colour")
		}
	}
	if strings.Trim(strings.ToLower(b.Glyph), "mlhvcsqtaze0123456789+-., \n") != "" {
		b.fail("the glyph is not SVG path data", "write it like M4 12h16", "glyph")
	}
	for _, key := range sortedKeys(b.Sources) {
		if url := b.Sources[key].URL; url != "" && !strings.HasPrefix(url, "https://") && !strings.HasPrefix(url, "http://") {
			b.fail(yamlfile.Quote(url)+" is not a web address", "start it with https://", "sources", key, "url")
		}
	}
	b.Terms = knownKeys(b, "terms", b.Terms, TermKeys)
	for _, t := range b.tables() {
		keys := make([]string, len(t.rows))
		for i, row := range t.rows {
			keys[i] = row.Key
		}
		*t.cells = knownKeys(b, t.name, *t.cells, keys)
	}
	b.Settings, b.Facts = knownKeys(b, "settings", b.Settings, nil), knownKeys(b, "facts", b.Facts, nil)
	for keys, fact := range b.ownFacts() {
		fact.Key, fact.Owner = keys[1], b.ID
		b.checkFact(fact, keys[0])
	}
}

// knownKeys returns m with its keys in their usual spelling. Unless known is nil, they must be among it.
func knownKeys[V any](b *Broker, section string, m map[string]V, known []string) map[string]V {
	folded := make(map[string]V, len(m))
	for _, written := range sortedKeys(m) {
		key := yamlfile.Fold(written)
		if _, twice := folded[key]; twice {
			b.fail(yamlfile.Quote(key)+" is set twice", "keep one of the two", section, written)
		} else if known != nil && !slices.Contains(known, key) {
			b.fail("unknown key "+yamlfile.Quote(written)+" in "+section, diag.Suggest(key, known), section, written)
		}
		folded[key] = m[written]
	}
	return folded
}

func (b *Broker) checkFact(f *Fact, section string) {
	for _, version := range sortedKeys(f.Before) {
		value := f.Before[version]
		if _, ok := ParseVersion(version); !ok {
			b.fail(yamlfile.Quote(version)+" is not a version", `write it like "4.0"`, section, f.Key, "before")
		} else if problems := diag.From(f.checkValue(&value)); problems != nil {
			b.fail(f.Key+": "+problems[0].What, problems[0].Remedy, section, f.Key, "before")
		}
	}
	if f.Type == "" {
		b.fail(f.Key+" has no type", "add one, as in type: duration", section, f.Key)
	}
	if section == "facts" && b.Settings[f.Key] != nil {
		b.fail(f.Key+" is both a setting and a fact", "rename the fact", section, f.Key)
	}
	for i, value := range []*string{&f.Value, &f.Min, &f.Max} {
		if *value == "" {
			continue
		}
		if problems := diag.From(f.checkValue(value)); problems != nil {
			b.fail(f.Key+": "+problems[0].What, problems[0].Remedy, section, f.Key, []string{"value", "min", "max"}[i])
		}
	}
}

// checkValue checks a value against the fact's type, and gives words their usual spelling.
func (f *Fact) checkValue(value *string) (err error) {
	wrong := diag.Problem{What: yamlfile.Quote(*value) + " is not a " + f.Type}
	switch f.Type {
	case "duration":
		_, err = scenario.ParseDuration(*value)
	case "durations":
		for part := range strings.SplitSeq(*value, ",") {
			if _, err = scenario.ParseDuration(part); err != nil {
				break
			}
		}
	case "count":
		_, err = scenario.ParseCount(*value)
	case "size":
		if *value != "unlimited" {
			_, err = scenario.ParseSize(*value)
		}
	case "bool":
		on, ok := yamlfile.ParseBool(*value)
		if wrong.Remedy = "write true or false"; !ok {
			return wrong
		}
		if *value = "false"; on {
			*value = "true"
		}
	case "price":
		if _, ok := yamlfile.ParseNumber(*value); !ok {
			wrong.Remedy = "write a bare number, and what it buys under unit"
			return wrong
		}
	case "choice":
		words := sortedKeys(f.Choices)
		i := slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word, *value) })
		if i < 0 && len(words) > 0 {
			wrong.Remedy = diag.Suggest(*value, words)
			return wrong
		}
		if _, exact := f.Choices[*value]; !exact && i >= 0 {
			*value = words[i]
		}
	}
	return err
}
