package catalog

import (
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// Validate checks that the data is fit to publish: every table is full, and
// every setting and fact has a source with an address and a version.
func (c *Catalog) Validate() error {
	var problems diag.List
	for _, b := range c.Brokers {
		b.validateIdentity(&problems)
		b.validateTables(&problems)
		b.validateSources(&problems)
	}
	for _, client := range c.Clients {
		client.require(&problems, nil, "name", client.Name, "version", client.Version, "syntax", client.Syntax)
		client.validateSources(&problems)
	}
	return problems.Err()
}

// require reports the values that are empty. pairs alternates keys and values.
func (b *Broker) require(problems *diag.List, keys []string, pairs ...string) {
	var missing []string
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i+1] == "" {
			missing = append(missing, pairs[i])
		}
	}
	if len(missing) > 0 {
		where := strings.Join(append([]string{b.ID}, keys...), ".")
		problems.Add(b.pos(keys...), where+" has no "+strings.Join(missing, ", "), "fill in what is missing")
	}
}

func (b *Broker) validateIdentity(problems *diag.List) {
	b.require(problems, nil, "name", b.Name, "version", b.Version, "glyph", b.Glyph)
	b.require(problems, []string{"colour"}, "light", b.Colour.Light, "dark", b.Colour.Dark)
	if b.VariantOf == "" {
		b.require(problems, []string{"card"}, "summary", b.Card.Summary, "picture", b.Card.Picture, "use", b.Card.Use, "avoid", b.Card.Avoid)
	}
}

func (b *Broker) validateTables(problems *diag.List) {
	var terms []string
	for _, key := range TermKeys {
		terms = append(terms, key, b.Terms[key])
	}
	b.require(problems, []string{"terms"}, terms...)
	for _, t := range b.tables() {
		var cells []string
		for _, row := range t.rows {
			content := ""
			if cell := (*t.cells)[row.Key]; cell != nil && t.name == "traits" {
				content = cell.Answer
			} else if cell != nil {
				content = cell.Text
			}
			cells = append(cells, row.Key, content)
		}
		b.require(problems, []string{t.name}, cells...)
	}
}

func (b *Broker) validateSources(problems *diag.List) {
	for keys, fact := range b.ownFacts() {
		b.require(problems, keys, "label", fact.Label, "source", fact.Source)
	}
	for _, key := range sortedKeys(b.Sources) {
		if s := b.Sources[key]; b.wrote("sources", key) {
			b.require(problems, []string{"sources", key}, "title", s.Title, "url", s.URL, "version", s.Version)
		}
	}
}
