package blocks

import (
	"fmt"
	"html"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/generator/internal/facts"
	"github.com/brokerlab-dev/brokerlab/generator/internal/markdown"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
)

func (p *Page) broker(id string) (*catalog.Broker, error) {
	if b := p.Facts.Catalog.Get(strings.ToLower(id)); b != nil {
		return b, nil
	}
	return nil, diag.Problem{What: fmt.Sprintf("unknown broker %q", id), Remedy: diag.Suggest(id, p.Facts.Catalog.IDs())}
}

// findFact reads BROKER.KEY.
func (p *Page) findFact(name string) (*catalog.Fact, error) {
	id, key, _ := strings.Cut(name, ".")
	b := p.Facts.Catalog.Entry(strings.ToLower(id))
	if b == nil {
		_, err := p.broker(id)
		return nil, err
	}
	if f := p.Facts.Catalog.Fact(b.ID, strings.ToLower(key)); f != nil {
		return f, nil
	}
	known := slices.Concat(slices.Sorted(maps.Keys(b.Settings)), slices.Sorted(maps.Keys(b.Facts)))
	return nil, diag.Problem{What: fmt.Sprintf("unknown fact %q", name), Remedy: diag.Suggest(key, known)}
}

// fact shows a value, or with .min or .max after the key, a bound.
func (p *Page) fact(argument string) (markdown.Inline, error) {
	name, isMin := strings.CutSuffix(argument, ".min")
	name, isMax := strings.CutSuffix(name, ".max")
	f, err := p.findFact(name)
	if err != nil {
		return markdown.Inline{}, err
	}
	// A built-in page describes the vendor's product, and its demos run on the vendor's defaults.
	id, _, _ := strings.Cut(strings.ToLower(name), ".")
	aside := ""
	switch b := p.Facts.Catalog.Entry(id); {
	case isMin || isMax:
	case p.BuiltIn:
		aside = facts.TeamAside(b, f)
	default:
		f = facts.InForce(b, f)
	}
	value, text := f.Value, f.Display()
	if isMin {
		value, text = f.Min, f.Show(f.Min)
	} else if isMax {
		value, text = f.Max, f.Show(f.Max)
	}
	if value == "" {
		return markdown.Inline{}, diag.Problem{What: argument + " has no value to show", Remedy: "give it one in the broker's file, or reword the text"}
	}
	return markdown.Inline{HTML: p.Facts.Link(f, string(facts.Inline(text))) + aside, Text: text}, nil
}

func (p *Page) name(argument string) (markdown.Inline, error) {
	f, err := p.findFact(argument)
	if err != nil {
		return markdown.Inline{}, err
	}
	if f.Name == "" {
		return markdown.Inline{}, diag.Problem{What: argument + " has no name of the broker's own", Remedy: "give it one in the broker's file, or reword the text"}
	}
	return markdown.Inline{HTML: p.Facts.Link(f, "<code>"+html.EscapeString(f.Name)+"</code>"), Text: f.Name}, nil
}

// run shows a metric of a run. Its argument is NAME METRIC[:time] PATH=VALUE...
func (p *Page) run(argument string) (markdown.Inline, error) {
	args := strings.Fields(argument)
	if len(args) < 2 {
		return markdown.Inline{}, diag.Problem{What: "run needs a scenario and a metric", Remedy: "write it like {{run slow-handler billing.duplicates}}"}
	}
	var changes []string
	for _, word := range args[2:] {
		if len(changes) > 0 && !strings.Contains(word, "=") { // a value with spaces
			changes[len(changes)-1] += " " + word
		} else {
			changes = append(changes, word)
		}
	}
	file, err := p.Scenarios.Find(args[0])
	if err != nil {
		return markdown.Inline{}, err
	}
	name, asTime := strings.CutSuffix(args[1], ":time")
	if asTime && !strings.Contains(name, "_ms") {
		return markdown.Inline{}, diag.Problem{What: name + " is not in milliseconds", Remedy: "remove :time"}
	}
	value, err := p.Scenarios.Figure(file, name, changes)
	if err != nil {
		return markdown.Inline{}, relocate(diag.From(err)[0])
	}
	text := words.Round(value)
	if math.IsNaN(value) {
		text = "none"
	} else if asTime {
		text = words.Milliseconds(value)
	}
	title := html.EscapeString("Simulated: " + strings.Join(args[1:], " ") + " in " + file.Name)
	return markdown.Inline{HTML: `<span class="simulated" title="` + title + `">` + text + "</span>", Text: text}, nil
}

// Glossary is the page that defines terms, each under a level 3 heading.
type Glossary struct {
	URL      string
	Headings []markdown.Heading
}

// term links to the glossary: TERM, or TERM|WORDS TO SHOW.
func (p *Page) term(argument string) (markdown.Inline, error) {
	term, shown, ok := strings.Cut(argument, "|")
	if term, shown = strings.TrimSpace(term), strings.TrimSpace(shown); !ok {
		shown = term
	}
	inline := markdown.Inline{HTML: html.EscapeString(shown), Text: shown}
	var known []string
	for _, glossary := range p.Glossaries {
		for _, h := range glossary.Headings {
			if h.Level != 3 {
				continue
			}
			if markdown.Slug(h.Text) == markdown.Slug(term) {
				inline.HTML = `<a class="term" href="` + html.EscapeString(p.Facts.Root+glossary.URL) + "#" + h.ID + `">` + inline.HTML + "</a>"
				return inline, nil
			}
			known = append(known, h.Text)
		}
	}
	if p.BuiltIn { // The project has replaced the glossary, and cannot edit this page.
		return inline, nil
	}
	remedy := "define it under a ### heading in glossary.md"
	if near := diag.Nearest(term, known); near != "" {
		remedy = fmt.Sprintf("did you mean %q?", near)
	}
	return inline, diag.Problem{What: fmt.Sprintf("unknown term %q", term), Remedy: remedy}
}
