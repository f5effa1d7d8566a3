package generator

import (
	"bytes"
	"context"
	"fmt"
	"html/template"
	"maps"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/generator/internal/blocks"
	"github.com/brokerlab-dev/brokerlab/generator/internal/inspect"
	"github.com/brokerlab-dev/brokerlab/generator/internal/markdown"
	"github.com/brokerlab-dev/brokerlab/generator/internal/output"
	"github.com/brokerlab-dev/brokerlab/generator/internal/project"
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
		html := s.renderPage(p)
		err := sink.Put(p.url, html)
		if err == nil && p.alias != "" {
			err = sink.Put(p.alias, html)
		}
		if err != nil {
			stop(err)
		}
	})
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return s.writeExtraFiles(pages, sink)
}

// writeExtraFiles writes the files that are published only because these pages use them.
func (s *site) writeExtraFiles(pages []*page, sink output.Sink) error {
	files := map[string][]byte{}
	for _, p := range pages {
		if p.rendered.hasDiagrams {
			maps.Copy(files, s.mermaid().files)
		}
		for url, source := range p.rendered.extraFiles {
			if files[url] == nil {
				data, err := project.Read(s.sources.Own, source)
				s.report(err)
				files[url] = data
			}
		}
	}
	for url, data := range files {
		if err := sink.Put(url, data); err != nil {
			return err
		}
	}
	return nil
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
	ids, origins := make(map[string]bool, len(report.IDs)), &origins{source: p.source, doc: doc}
	for _, id := range report.IDs {
		ids[id] = true
	}
	p.rendered = rendering{
		ids: ids, sections: report.Sections, around: v.Surroundings, section: v.Section, pendingLinks: v.pendingLinks(report, ids, origins),
		listsPages: v.listsPages, hasDiagrams: v.hasDiagrams, extraFiles: v.extraFiles,
		problems: problems, blocked: policyWarnings(p, report, origins), notices: doc.Notices,
	}
	return out.Bytes()
}

// markdown renders the page's text, and returns the bundles that its blocks need.
func (v *view) markdown() (*markdown.Document, []string) {
	host := &blocks.Page{
		Shared: &v.site.shared, Facts: v.Facts, Resolve: v.resolve, MermaidFrame: v.mermaidFrame,
		BuiltIn: v.page.builtIn, Glossaries: v.site.glossariesFor(v.page),
		Contents: func() (string, error) { return v.site.shared.Theme.HTML("blocks/contents.html", v) },
	}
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
