package generator

import (
	"cmp"
	"path"
	"strings"

	"github.com/brokerlab-dev/brokerlab/generator/internal/inspect"
	"github.com/brokerlab-dev/brokerlab/generator/internal/links"
	"github.com/brokerlab-dev/brokerlab/generator/internal/markdown"
	"github.com/brokerlab-dev/brokerlab/generator/internal/navigation"
	"github.com/brokerlab-dev/brokerlab/generator/internal/project"
	"github.com/brokerlab-dev/brokerlab/internal/model/evidence"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// The pages that the generator knows by address.
const (
	homeURL     = "index.html"
	notFoundURL = "404.html"
	evidenceURL = "evidence.html"
)

// page is one HTML file of the site. Its body is markdown, a template, or the
// one followed by the other.
type page struct {
	navigation.Entry
	url    string
	layout string
	// source has no File unless the page is written in markdown.
	source   markdown.Source
	template string
	// bundles are the scripts and style sheets that it loads besides the site's.
	bundles []string
	// record is set on the page of one broker's evidence.
	record *evidence.Broker
	// readProblems come from reading the file and its front matter.
	readProblems diag.List

	rendered rendering
}

// rendering is what is kept of a page once its HTML has gone to the output.
type rendering struct {
	ids      []string
	sections []inspect.Section
	// pendingLinks are checked once all pages are rendered and their ids are known.
	pendingLinks []links.Link
	around       navigation.Surroundings
	// listsPages is true if the body names other pages, as an index does.
	listsPages bool
	problems   diag.List
}

func newPage(url string, meta project.FrontMatter) *page {
	p := &page{url: url, layout: cmp.Or(meta.Layout, "page"), Entry: navigation.Entry{
		Href: links.Href(url), Title: meta.Title, Description: meta.Description, Section: meta.Section, Order: navigation.Unordered,
	}}
	if meta.Order != nil {
		p.Order = *meta.Order
	}
	if folder := path.Dir(url); folder != "." {
		p.Section = cmp.Or(p.Section, navigation.Name(folder))
	}
	return p
}

// readPage reads a markdown file of the project.
func (s *site) readPage(file string) *page {
	var meta project.FrontMatter
	source, err := project.ReadPage(s.sources.Own, file, &meta)
	p := newPage(project.PageURL(strings.TrimPrefix(file, project.Content+"/")), meta)
	p.source, p.readProblems = source, diag.From(err)
	s.attachBroker(p)
	if p.Title == "" {
		if headings := markdown.Outline(source); len(headings) > 0 {
			p.Title = headings[0].Text
		}
	}
	if p.url == homeURL {
		p.Title = cmp.Or(p.Title, s.settings.Title)
	}
	p.Title = cmp.Or(p.Title, navigation.Name(strings.TrimSuffix(p.url, ".html")))
	return p
}

// attachBroker makes systems/ID.html the page of that broker, and reports whether it is one.
func (s *site) attachBroker(p *page) bool {
	id, ok := strings.CutPrefix(strings.TrimSuffix(p.url, ".html"), "systems/")
	b := s.brokers.Get(id)
	if !ok || b == nil || b.VariantOf != "" || !s.settings.Include.Systems {
		return false
	}
	p.Broker, p.template = b, "bodies/system.html"
	p.Title = cmp.Or(p.Title, b.Name)
	p.Description = cmp.Or(p.Description, strings.ReplaceAll(s.brokers.Expand(b.ID, b.Card.Summary, nil), "`", ""))
	if p.Order == navigation.Unordered {
		p.Order = float64(b.Order)
	}
	return true
}

// file is the source to name in a problem that has no line of its own.
func (p *page) file() string { return cmp.Or(p.source.File, path.Join(project.Templates, p.template)) }

func (p *page) isGlossary() bool { return path.Base(p.url) == "glossary.html" && p.source.File != "" }

// isIndex reports whether the page opens the site or one of its top-level folders.
func (p *page) isIndex() bool { return p.url == path.Join(navigation.Folder(p.url), homeURL) }

// inMasthead reports whether the page is an application at the root, as the playground is.
func (p *page) inMasthead() bool {
	return p.source.File == "" && navigation.Folder(p.url) == "" && p.url != homeURL && p.url != notFoundURL
}

// listed reports whether the sidebar and the indexes name the page.
func (p *page) listed() bool {
	return !p.isIndex() && !p.inMasthead() && p.url != notFoundURL && p.record == nil
}
