package generator

import (
	"bytes"
	"context"
	"fmt"
	"html/template"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/generator/internal/blocks"
	"github.com/brokerlab-dev/brokerlab/generator/internal/inspect"
	"github.com/brokerlab-dev/brokerlab/generator/internal/markdown"
	"github.com/brokerlab-dev/brokerlab/generator/internal/output"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// render writes these pages, and keeps what the checks and the search index need.
func (s *site) render(ctx context.Context, pages []*page, sink output.Sink) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	inParallel(pages, func(p *page) {
		if ctx.Err() != nil {
			return
		}
		if err := sink.Put(p.url, s.renderPage(p)); err != nil {
			stop(err)
		}
	})
	return context.Cause(ctx)
}

func (s *site) renderPage(p *page) []byte {
	v := s.newView(p)
	doc, needs := v.markdown()
	problems := doc.Problems

	// A template's sections go between the text and its footnotes.
	text, footnotes := doc.HTML, []byte(nil)
	var body bytes.Buffer
	if p.template != "" {
		if at := bytes.LastIndex(text, []byte(`<div class="footnotes"`)); at >= 0 {
			text, footnotes = text[:at], text[at:]
		}
		problems = append(problems, diag.From(s.shared.Theme.Execute(&body, p.template, v))...)
	}
	v.Content = template.HTML(slices.Concat(text, body.Bytes(), footnotes))

	for _, name := range slices.Concat([]string{"site.css", "site.js"}, needs, p.bundles) {
		if err := v.load(name); err != nil {
			problems.Add(diag.Pos{File: p.file()}, err.Error(), "name one that static/css or static/ts makes")
		}
	}
	out := bytes.NewBuffer(make([]byte, 0, len(v.Content)+8<<10))
	problems = append(problems, diag.From(s.shared.Theme.Execute(out, "layout.html", v))...)

	report := inspect.Page(out.Bytes())
	p.rendered = rendering{
		ids: report.IDs, sections: report.Sections, around: v.Surroundings, listsPages: v.listsPages,
		pendingLinks: s.pendingLinks(p, report), problems: append(problems, policyWarnings(p, doc, report)...),
	}
	return out.Bytes()
}

// markdown renders the page's text, and returns the bundles that its blocks need.
func (v *view) markdown() (*markdown.Document, []string) {
	host := &blocks.Page{Shared: &v.site.shared, Facts: v.Facts, Contents: func() (string, error) {
		return v.site.shared.Theme.HTML("blocks/contents.html", v)
	}}
	doc := markdown.Render(v.page.source, host)
	v.ids, v.headings = doc.IDs, doc.Headings
	v.Heading = template.HTML(template.HTMLEscapeString(v.Title))
	if doc.Title != nil {
		v.Heading, v.HeadingID = template.HTML(doc.Title.HTML), doc.Title.ID
	} else if slices.ContainsFunc(doc.Headings, func(h markdown.Heading) bool { return h.Level == 1 && h.Text == v.Title }) {
		v.Heading = "" // the text has it further down
	}
	if v.Summary == "" {
		v.Summary = shorten(doc.Opening)
	}
	return doc, host.Needs
}

// shorten cuts a text to what a search engine shows of a description.
func shorten(text string) string {
	const most = 160
	letters := []rune(text)
	if len(letters) <= most {
		return text
	}
	text = string(letters[:most])
	if space := strings.LastIndexByte(text, ' '); space > 0 {
		text = text[:space]
	}
	return text + "…"
}

// load adds a bundle to the page, once.
func (v *view) load(name string) error {
	file, list := v.site.assets.Path(name), &v.Scripts
	if file == "" {
		return fmt.Errorf("there is no bundle %q", name)
	}
	if strings.HasSuffix(file, ".css") {
		list = &v.Styles
	}
	if !slices.Contains(*list, v.Root+file) {
		*list = append(*list, v.Root+file)
	}
	return nil
}
