package facts

import (
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/generator/internal/search"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
)

// Concepts tells search which names mean the same on different brokers.
func (v View) Concepts() []search.Concept {
	var concepts []search.Concept
	for _, table := range []string{"settings", "terms"} {
		rows, _ := v.Rows(table)
		for _, row := range rows {
			concept := search.Concept{Phrases: []string{row.Label}}
			for _, b := range v.Distinct([]Row{row}) {
				if name := v.name(b, row); name.Name != "" {
					concept.Names = append(concept.Names, name)
				}
				if f := b.Settings[row.Key]; f != nil && table == "settings" && !slices.Contains(concept.Phrases, f.Label) {
					concept.Phrases = append(concept.Phrases, f.Label)
				}
			}
			if len(concept.Names) > 1 {
				concepts = append(concepts, concept)
			}
		}
	}
	return concepts
}

func (v View) name(b *catalog.Broker, row Row) search.Name {
	name := search.Name{Broker: b.Name, Name: strings.ReplaceAll(b.Terms[row.Key], "`", ""), URL: v.Page(b)}
	if row.table == "settings" {
		f := b.Settings[row.Key]
		if f == nil || f.Owner != b.ID {
			return search.Name{}
		}
		if name.Name = f.Name; name.URL != "" {
			name.URL = v.URL(f)
		}
	}
	return name
}
