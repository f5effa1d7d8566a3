package generator

import (
	"cmp"
	"fmt"
	"html/template"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/generator/internal/assets"
	"github.com/brokerlab-dev/brokerlab/generator/internal/facts"
	"github.com/brokerlab-dev/brokerlab/generator/internal/links"
	"github.com/brokerlab-dev/brokerlab/generator/internal/markdown"
	"github.com/brokerlab-dev/brokerlab/generator/internal/navigation"
	"github.com/brokerlab-dev/brokerlab/generator/internal/project"
	"github.com/brokerlab-dev/brokerlab/generator/internal/runs"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/ui/picture"
)

// view is the data of a page's templates. Projects override templates, so its
// exported names must keep working.
type view struct {
	navigation.Entry
	navigation.Surroundings
	Site     project.Settings
	Masthead []navigation.Entry
	// Root leads from the page to the site's root.
	Root   string
	Layout string
	// Heading is the title as markup, and is empty if Content has it.
	Heading   template.HTML
	HeadingID string
	// Summary is the description, or else the start of the text.
	Summary         string
	Content         template.HTML
	Styles, Scripts []string
	// Params is the page's front matter, including keys that brokerlab does not use.
	Params map[string]any

	Catalog *catalog.Catalog
	Facts   facts.View
	Links   picture.Links

	site     *site
	page     *page
	ids      markdown.IDs
	headings []markdown.Heading
	// These are gathered while the page is rendered, and kept in its rendering.
	listsPages, hasDiagrams bool
	extraFiles              map[string]string
}

func (s *site) newView(p *page) *view {
	v := &view{
		Entry: p.Entry, Surroundings: s.tree.Around(p.Href), Site: s.settings, Masthead: s.masthead, Root: s.root(p), Layout: p.layout,
		Summary: p.Description, Catalog: s.brokers, Links: s.shared.Links, site: s, page: p,
		Params: p.meta.Params, extraFiles: map[string]string{},
	}
	v.Section = s.sectionOf(p)
	v.Facts, v.Links.Root = s.factsFrom(v.Root), v.Root
	return v
}

// sectionOf returns the name that is shown above a page's title.
func (s *site) sectionOf(p *page) string {
	if p.record != nil || p.isIndex() && p.url != homeURL && p.source.File == "" {
		return navigation.FolderTitle(navigation.Folder(p.url))
	}
	return cmp.Or(p.Section, s.tree.SectionOf(p.Href))
}

// root leads from a page to the site's root. A host shows the 404 page at any
// depth, so only a path from the host's root will do there.
func (s *site) root(p *page) string {
	if p.url != notFoundURL {
		return links.Root(p.url)
	}
	if base, err := url.Parse(s.settings.BaseURL); err == nil && base.Path != "" {
		return base.EscapedPath()
	}
	return "/"
}

// Has reports whether the site has a page, given its path from the root.
func (v *view) Has(url string) bool {
	url, _, _ = strings.Cut(url, "#")
	return v.site.has(url)
}

// Asset is the address of a bundle, such as "theme.js".
func (v *view) Asset(name string) (string, error) {
	if file := v.site.assets.Path(name); file != "" {
		return v.Root + file, nil
	}
	return "", fmt.Errorf("there is no bundle %q", name)
}

// Policy is the content security policy.
func (*view) Policy() string { return assets.Policy }

// Address is the page's full web address, if the site's is known.
func (v *view) Address() string {
	if !links.IsExternal(v.Site.BaseURL) || v.page.url == notFoundURL {
		return ""
	}
	return v.Site.BaseURL + v.Href
}

// EditURL is where to edit the page's source, or is empty.
func (v *view) EditURL() string {
	if v.Site.EditURL == "" || v.page.builtIn || v.page.source.File == "" {
		return ""
	}
	return v.Site.EditURL + links.Href(v.page.source.File)
}

// Within reports whether the page lies under an entry of the masthead.
func (v *view) Within(e navigation.Entry) bool {
	folder := navigation.Folder(v.Href)
	return e.Href == v.Href || folder != "" && (folder == navigation.Folder(e.Href) || folder+".html" == e.Href)
}

// Items writes a list item for each page, with a nested list for each folder. In
// a template, this loop would take a fifth of a large build's time.
func (v *view) Items(pages []navigation.Entry) template.HTML {
	var out strings.Builder
	for i, e := range pages {
		link := `<a href="` + template.HTMLEscapeString(v.Root+e.Href) + `"`
		if e.Href == v.Href {
			link += ` aria-current="page"`
		}
		if link += ">"; e.Broker != nil {
			link += string(facts.Glyph(e.Broker))
		}
		link += template.HTMLEscapeString(cmp.Or(e.Label, e.Title)) + "</a>"
		next := 0
		if i+1 < len(pages) {
			next = pages[i+1].Depth
		}
		switch {
		case next > e.Depth:
			out.WriteString(`<li class="folder">` + link + "<ul>")
			continue
		case e.Inside > 0:
			out.WriteString(`<li class="folder closed">` + link + "</li>")
		default:
			out.WriteString("<li>" + link + "</li>")
		}
		out.WriteString(strings.Repeat("</ul></li>", e.Depth-next))
	}
	return template.HTML(out.String())
}

// IndexOf is the address, from the root, of the page that lists a section in full.
func (*view) IndexOf(s navigation.Section) string { return path.Join(s.Folder, homeURL) }

// Contents lists the pages of the folder that this page is the index of. On any other
// page it lists those of the top-level folder, or at the root, all of them.
func (v *view) Contents() []navigation.Section {
	v.listsPages = true
	if folder, isIndex := strings.CutSuffix(v.Href, "/"+homeURL); isIndex {
		return v.site.tree.Below(folder)
	}
	return v.site.tree.Below(navigation.Folder(v.Href))
}

// Outline is the table of contents, which a page needs two sections to have.
func (v *view) Outline() []markdown.Heading {
	const most = 14 // beyond which the sub-sections are left out
	outline := slices.DeleteFunc(slices.Clone(v.headings), func(h markdown.Heading) bool { return h.Level > 3 })
	if len(outline) > most {
		outline = slices.DeleteFunc(outline, func(h markdown.Heading) bool { return h.Level > 2 })
	}
	if len(outline) < 2 {
		return nil
	}
	return outline
}

// H writes a heading of a template as markdown would: with an id, and in the Outline.
func (v *view) H(level int, text string) template.HTML {
	h := markdown.Heading{Level: level, Text: text, ID: v.ids.New(text)}
	v.headings = append(v.headings, h)
	before, after := h.Tags()
	return template.HTML(before + template.HTMLEscapeString(text) + after)
}

// Gallery lists the scenarios that the playground offers.
func (v *view) Gallery() []runs.Example { return v.site.shared.Scenarios.Gallery() }
