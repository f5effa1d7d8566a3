package generator

import (
	"bytes"
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/generator/internal/inspect"
	"github.com/brokerlab-dev/brokerlab/generator/internal/links"
	"github.com/brokerlab-dev/brokerlab/generator/internal/markdown"
	"github.com/brokerlab-dev/brokerlab/generator/internal/navigation"
	"github.com/brokerlab-dev/brokerlab/generator/internal/project"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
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
	url string
	// alias is a second address at which the page is published, or "".
	alias  string
	layout string
	meta   project.FrontMatter
	// builtIn is true if the page is one of the built-in guide's, which the project includes.
	builtIn bool
	// headingIDs is nil unless the page is written in markdown. See headingIDsOf.
	headingIDs func() map[string]string
	// source has no File unless the page is written in markdown.
	source   markdown.Source
	template string
	// bundles are the scripts and style sheets that it loads besides the site's.
	bundles []string
	// client is set on the page of a library or framework.
	client *catalog.Client
	// record is set on the page of one broker's evidence.
	record *evidence.Broker
	// readProblems come from reading the file and its front matter.
	readProblems diag.List

	rendered rendering
}

// rendering is what is kept of a page once its HTML has gone to the output.
type rendering struct {
	ids      map[string]bool
	sections []inspect.Section
	// pendingLinks are checked once all pages are rendered and their ids are known.
	pendingLinks []pendingLink
	around       navigation.Surroundings
	section      string
	// listsPages is true if the body names other pages, as an index does.
	listsPages  bool
	hasDiagrams bool
	// extraFiles maps the address of each file that is published only for this page's links to its source.
	extraFiles        map[string]string
	problems, blocked diag.List
	notices           []markdown.Notice
}

func newPage(url string, meta project.FrontMatter) *page {
	p := &page{url: url, meta: meta, layout: cmp.Or(meta.Layout, "page"), Entry: navigation.Entry{
		Href: links.Href(url), Title: meta.Title, Description: meta.Description, Section: meta.Section, Order: navigation.Unordered,
	}}
	if meta.Order != nil {
		p.Order = *meta.Order
	}
	p.Label = cmp.Or(append(meta.Strings("sidebar_label", "linkTitle"), "")...)
	return p
}

// readPage reads a markdown file, which is its folder's index if asIndex is true.
func (s *site) readPage(fsys fs.FS, file string, asIndex bool) *page {
	source, meta, problems := project.ReadPage(fsys, file)
	url, alias := project.PageURL(strings.TrimPrefix(file, project.Content+"/")), ""
	if permalink := permalinkURL(meta); permalink != "" {
		url = permalink
	} else if index := path.Join(path.Dir(url), homeURL); asIndex && url != index {
		url, alias = index, url
	}
	p := newPage(url, meta)
	p.alias, p.source, p.readProblems, p.headingIDs = alias, source, problems, headingIDsOf(source)
	// VitePress and Starlight draw a home page from the key hero, which leaves its body without links.
	if path.Base(url) == homeURL && (len(bytes.TrimSpace(source.Body)) == 0 || meta.Params["hero"] != nil) {
		p.template = "bodies/index.html"
	}
	s.attachBroker(p)
	s.attachClient(p)
	if p.Title == "" {
		p.Title = titleAmong(markdown.Outline(source))
	}
	if p.url == homeURL {
		p.Title = cmp.Or(p.Title, s.settings.Title)
	}
	p.Title = cmp.Or(p.Title, navigation.Name(strings.TrimSuffix(strings.TrimSuffix(p.url, "/"+homeURL), ".html")))
	return p
}

// titleAmong returns the first heading, unless that is only the first of several sections.
func titleAmong(headings []markdown.Heading) string {
	if len(headings) == 0 {
		return ""
	}
	first := headings[0]
	if first.Level > 1 && slices.ContainsFunc(headings[1:], func(h markdown.Heading) bool { return h.Level <= first.Level }) {
		return ""
	}
	return first.Text
}

// permalinkURL returns the address that a Jekyll page asks for, or "".
func permalinkURL(meta project.FrontMatter) string {
	permalinks := meta.Strings("permalink")
	if len(permalinks) != 1 || strings.ContainsAny(permalinks[0], ":\\\n") { // A colon starts a placeholder, such as :title.
		return ""
	}
	url := permalinks[0]
	if strings.HasSuffix(url, "/") {
		url += homeURL
	}
	return strings.TrimSuffix(path.Join("/", url)[1:], ".html") + ".html"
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
