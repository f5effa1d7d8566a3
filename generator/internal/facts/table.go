package facts

import (
	"fmt"
	"html"
	"html/template"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// Row is one thing that brokers are compared on.
type Row struct {
	Label, Key string
	table      string
}

// Tables are the parts of a broker's file that rows can come from.
var Tables = []string{"concepts", "dimensions", "features", "traits", "terms", "settings", "facts"}

// Rows lists every row of one of the Tables.
func (v View) Rows(table string) ([]Row, error) {
	var rows []catalog.Row
	switch table {
	case "concepts":
		rows = catalog.ConceptRows
	case "dimensions":
		rows = catalog.DimensionRows
	case "features":
		rows = catalog.FeatureRows
	case "traits":
		rows = catalog.TraitRows
	case "terms":
		for _, key := range catalog.TermKeys {
			rows = append(rows, catalog.Row{Key: key, Label: sentence(key)})
		}
	case "settings", "facts":
		keys := map[string]bool{}
		for _, b := range v.Catalog.Brokers {
			for key := range factsOf(b, table) {
				keys[key] = true
			}
		}
		for _, key := range slices.Sorted(maps.Keys(keys)) {
			rows = append(rows, catalog.Row{Key: key, Label: sentence(key)})
		}
	default:
		return nil, diag.Problem{What: fmt.Sprintf("unknown table %q", table), Remedy: diag.Suggest(table, Tables)}
	}
	all := make([]Row, len(rows))
	for i, row := range rows {
		all[i] = Row{Label: row.Label, Key: row.Key, table: table}
	}
	return all, nil
}

// Row finds a row by a name such as features.dead_letters.
func (v View) Row(name string) (Row, error) {
	table, key, _ := strings.Cut(strings.ToLower(name), ".")
	rows, err := v.Rows(table)
	if err != nil {
		return Row{}, err
	}
	var known []string
	for _, row := range rows {
		if row.Key == key {
			return row, nil
		}
		known = append(known, table+"."+row.Key)
	}
	return Row{}, diag.Problem{What: fmt.Sprintf("unknown row %q", name), Remedy: diag.Suggest(name, known)}
}

// labels are for the keys that do not read well as words.
var labels = map[string]string{"extend": "Renewal", "max_deliveries": "Delivery limit", "max_size": "Largest message"}

func sentence(key string) string {
	if label := labels[key]; label != "" {
		return label
	}
	words := strings.ReplaceAll(strings.ReplaceAll(key, "_", " "), "ttl", "TTL")
	return strings.ToUpper(words[:min(1, len(words))]) + words[min(1, len(words)):]
}

func factsOf(b *catalog.Broker, table string) map[string]*catalog.Fact {
	if table == "settings" {
		return b.Settings
	}
	return b.Facts
}

// At renders what a broker has in a row, or nothing if it has no entry.
func (v View) At(b *catalog.Broker, row Row) template.HTML {
	switch row.table {
	case "concepts":
		return v.Cell(b, b.Concepts[row.Key])
	case "dimensions":
		return v.Cell(b, b.Dimensions[row.Key])
	case "features":
		return v.Cell(b, b.Features[row.Key])
	case "traits":
		return v.Cell(b, b.Traits[row.Key])
	case "terms":
		return Inline(b.Terms[row.Key])
	}
	f := v.Catalog.Fact(b.ID, row.Key)
	if f == nil {
		return ""
	}
	f = InForce(b, f)
	name := ""
	if f.Name != "" {
		name = " <small><code>" + html.EscapeString(f.Name) + "</code></small>"
	}
	return template.HTML(v.Link(f, string(Inline(display(f)))) + name)
}

func display(f *catalog.Fact) string {
	switch {
	case f.Type == "bool" && f.Value == "true":
		return "on"
	case f.Type == "bool" && f.Value == "false":
		return "off"
	case f.By == "application" && f.Value == "":
		return "left to the application"
	}
	return f.Display()
}

// Value renders a fact's value where it stands beside its source.
func (View) Value(f *catalog.Fact) template.HTML {
	return Inline(display(f)) + template.HTML(mark(f))
}

// Distinct lists the brokers that have something to say in these rows, leaving
// out each variant that only repeats its system.
func (v View) Distinct(rows []Row) []*catalog.Broker {
	var brokers []*catalog.Broker
	for _, b := range v.Catalog.Brokers {
		if slices.ContainsFunc(rows, func(row Row) bool {
			if b.VariantOf != "" {
				return v.At(b, row) != v.At(v.Catalog.Get(b.VariantOf), row)
			}
			return v.At(b, row) != ""
		}) {
			brokers = append(brokers, b)
		}
	}
	return brokers
}

var tags = regexp.MustCompile(`<[^>]*>`)

// Agree reports whether the brokers have the same entry in a row, whatever its
// source. Of a yes-or-no question, only the answer counts.
func (v View) Agree(brokers []*catalog.Broker, row Row) bool {
	entries := map[string]bool{}
	for _, b := range brokers {
		if cell := b.Traits[row.Key]; row.table == "traits" && cell != nil {
			entries[cell.Answer] = true
		} else {
			entries[tags.ReplaceAllString(string(v.At(b, row)), "")] = true
		}
	}
	return len(entries) <= 1
}
