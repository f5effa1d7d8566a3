package tools

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
)

// translator sets a broker that the reader knows beside one that they must use.
func translator(f *form) writer {
	all := f.brokersWith()
	t := translation{
		from: f.broker(ask{name: "from", label: "I know", first: "kafka"}, all),
		to:   f.broker(ask{name: "to", label: "I must use", first: "sqs"}, all),
	}
	return func(r *report) {
		t.report = r
		t.abilities()
		t.words()
		t.settings()
		t.traps()
	}
}

type translation struct {
	*report
	from, to *catalog.Broker
}

func (t translation) headings(first string) row { return row{first, t.name(t.from), t.name(t.to)} }

func (t translation) both(first any, show func(*catalog.Broker) markup.HTML) row {
	return row{first, show(t.from), show(t.to)}
}

func (t translation) abilities() {
	var weaker, stronger []row
	for _, trait := range catalog.TraitRows {
		cells := t.both(trait.Label, func(b *catalog.Broker) markup.HTML { return t.trait(b, trait.Key) })
		switch cmp.Compare(points(t.to, trait.Key), points(t.from, trait.Key)) {
		case -1:
			weaker = append(weaker, cells)
		case +1:
			stronger = append(stronger, cells)
		}
	}
	if t.from == t.to {
		t.say("That is %s on both sides. Pick another broker to see what changes.", t.to.Name)
		return
	}
	t.say("What %s calls “%s” is “%s” on %s, and “%s” is “%s”. ", t.from.Name,
		t.term(t.from, "group"), t.term(t.to, "group"), t.to.Name, t.term(t.from, "ack"), t.term(t.to, "ack"))
	t.say("Of %d abilities, %s is <b>weaker on %d</b> and <b>stronger on %d</b>.", len(catalog.TraitRows), t.to.Name, len(weaker), len(stronger))
	t.table("What you give up", t.headings("Ability"), weaker)
	t.table("What you gain", t.headings("Ability"), stronger)
}

func (t translation) term(b *catalog.Broker, key string) markup.HTML { return t.text(b, b.Terms[key]) }

func (t translation) words() {
	var terms, concepts []row
	for _, key := range catalog.TermKeys {
		terms = append(terms, t.both(key, func(b *catalog.Broker) markup.HTML { return t.term(b, key) }))
	}
	for _, concept := range catalog.ConceptRows {
		concepts = append(concepts, t.both(concept.Label, func(b *catalog.Broker) markup.HTML { return t.cell(b, b.Concepts[concept.Key]) }))
	}
	t.table("Terms", t.headings("In this guide"), terms)
	t.table("Concepts", t.headings("Concept"), concepts)
}

func (t translation) settings() {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(t.from.Settings)), maps.Keys(t.to.Settings))
	slices.Sort(keys)
	var shared, gone, added []row
	for _, key := range slices.Compact(keys) {
		cells := t.both(strings.ReplaceAll(key, "_", " "), func(b *catalog.Broker) markup.HTML { return t.setting(b, key) })
		switch {
		case t.to.Settings[key] == nil:
			gone = append(gone, cells)
		case t.from.Settings[key] == nil:
			added = append(added, cells)
		default:
			shared = append(shared, cells)
		}
	}
	t.table("Settings that both have, with their defaults", t.headings("Setting"), shared)
	t.table("Settings that do not carry over", t.headings("Setting"), gone)
	t.table("Settings that are new to you", t.headings("Setting"), added)
}

func (t translation) setting(b *catalog.Broker, key string) markup.HTML {
	s := b.Settings[key]
	if s == nil {
		return aside("No such setting")
	}
	name := markup.Inline(s.Label)
	if s.Name != "" {
		name = ownName(s)
	}
	return markup.F(`%s: <b>%s</b>%s%s%s`, name, s.Display(), markup.If(s.Unconfirmed, unconfirmed),
		markup.If(s.By == "client" || s.By == "application", markup.F(", in the %s", s.By)), aside(t.text(t.brokers.Get(s.Owner), s.Note)))
}

func (t translation) traps() {
	t.E("div.tool-pair", markup.Each(slices.Compact([]*catalog.Broker{t.from, t.to}), func(_ int, b *catalog.Broker) markup.HTML {
		var items markup.Builder
		for _, trap := range b.Traps {
			items.E("li", t.cell(b, trap))
		}
		return markup.E("div", markup.E("p.tool-caption", "Traps on ", b.Name), markup.E("ul", items.HTML()))
	}))
}
