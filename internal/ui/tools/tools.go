// Package tools holds the guide's calculators. Like a demo, each is drawn at
// build time by Tool.HTML, and again in the page by Tool.Answer whenever a field changes.
//
// A calculator is one function in one file. It asks a form for each value that
// it needs, which is also how the form learns its fields, and returns a function
// that writes the answer. That one is called only if every value was good.
package tools

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

type (
	calculator func(*form) writer
	writer     func(*report)
)

var calculators = map[string]calculator{
	"translator":       translator,
	"chooser":          chooser,
	"filter-tester":    filterTester,
	"key-to-partition": keyToPartition,
	"capacity":         capacity,
	"partition-count":  partitionCount,
	"retry-schedule":   retrySchedule,
	"cost":             monthlyBill,
}

// Names lists the tools.
func Names() []string { return slices.Sorted(maps.Keys(calculators)) }

// Tool is a calculator in a page.
type Tool struct {
	Name string `json:"name"`
	// Pages maps a broker's id to the address of its page, if the site has one.
	Pages map[string]string `json:"pages,omitempty"`
}

// Answer is the part of a tool that changes with its fields.
type Answer struct {
	Fields []*Field `json:"fields"`
	// Verdict is the answer in a sentence, and Detail the rest. Both are empty if a field has an error.
	Verdict markup.HTML `json:"verdict"`
	Detail  markup.HTML `json:"detail"`
}

// Answer works out the answer. Given holds, by name, the fields that the reader has changed.
func (t Tool) Answer(brokers *catalog.Catalog, given map[string]string) (*Answer, error) {
	calculate, ok := calculators[t.Name]
	if !ok {
		return nil, diag.Problem{What: "there is no tool " + yamlfile.Quote(t.Name), Remedy: diag.Suggest(t.Name, Names())}
	}
	f := &form{brokers: brokers, given: given}
	write := calculate(f)
	r := &report{brokers: brokers, pages: t.Pages}
	if f.good() {
		write(r)
	}
	if !f.good() {
		return &Answer{Fields: f.fields}, nil
	}
	return &Answer{Fields: f.fields, Verdict: r.verdict, Detail: r.HTML()}, r.err
}

// HTML returns the whole <broker-tool> element, with the answer for its first values.
func (t Tool) HTML(brokers *catalog.Catalog) (string, error) {
	answer, err := t.Answer(brokers, nil)
	if err != nil {
		return "", err
	}
	config, err := json.Marshal(t)
	if err != nil {
		return "", err
	}
	// The first section of the form is always open, and the others are folded under their headings.
	headings, sections := []string{""}, []markup.HTML{""}
	for _, field := range answer.Fields {
		if field.Error != "" {
			return "", diag.Problem{What: "the " + t.Name + " tool cannot use the broker data: " + field.label + ": " + field.Error}
		}
		if field.opens != "" {
			headings, sections = append(headings, field.opens), append(sections, "")
		}
		sections[len(sections)-1] += field.draw(t.Name)
	}
	form := markup.Each(sections, func(i int, fields markup.HTML) markup.HTML {
		if i == 0 {
			return markup.E("div.tool-fields", fields)
		}
		return markup.E("details", markup.E("summary", headings[i]), markup.E("div.tool-fields", fields))
	})
	return string(markup.E("broker-tool", markup.A("data-tool", t.Name), markup.A("data-state", "static"),
		markup.E("script", markup.A("type", "application/json"), markup.HTML(config)),
		markup.F(`<form autocomplete="off">%s<button type="reset" class="quiet" hidden>Reset</button></form>`, form),
		markup.E("noscript", markup.E("p.tool-alert", "Changing these values needs JavaScript.")),
		markup.F(`<p class="tool-verdict" aria-live="polite">%s</p><p class="tool-alert" role="alert" hidden></p>`, answer.Verdict),
		markup.E("div.tool-detail", answer.Detail))), nil
}
