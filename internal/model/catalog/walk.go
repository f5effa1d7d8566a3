package catalog

import (
	"iter"
	"strconv"

	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// table is one of a broker's comparison tables.
type table struct {
	name  string
	rows  []Row
	cells *map[string]*Cell
}

func (b *Broker) tables() []table {
	return []table{
		{"concepts", ConceptRows, &b.Concepts},
		{"dimensions", DimensionRows, &b.Dimensions},
		{"features", FeatureRows, &b.Features},
		{"traits", TraitRows, &b.Traits},
	}
}

// wrote says whether the broker's own file has these keys.
func (b *Broker) wrote(keys ...string) bool {
	return b.file == nil || !yamlfile.IsNull(yamlfile.Get(b.file.Root, keys...))
}

// ownFacts yields the settings and facts that are not inherited, each with the keys that lead to it.
func (b *Broker) ownFacts() iter.Seq2[[]string, *Fact] {
	return func(yield func([]string, *Fact) bool) {
		for i, facts := range []map[string]*Fact{b.Settings, b.Facts} {
			section := []string{"settings", "facts"}[i]
			for _, key := range sortedKeys(facts) {
				if owner := facts[key].Owner; (owner == "" || owner == b.ID) && !yield([]string{section, key}, facts[key]) {
					return
				}
			}
		}
	}
}

// ownCells is ownFacts for table cells and traps.
func (b *Broker) ownCells() iter.Seq2[[]string, *Cell] {
	return func(yield func([]string, *Cell) bool) {
		for _, t := range b.tables() {
			for _, key := range sortedKeys(*t.cells) {
				if b.wrote(t.name, key) && !yield([]string{t.name, key}, (*t.cells)[key]) {
					return
				}
			}
		}
		for i, trap := range b.Traps {
			if !yield([]string{"traps", strconv.Itoa(i + 1)}, trap) {
				return
			}
		}
	}
}
