package generator

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/generator/internal/facts"
	"github.com/brokerlab-dev/brokerlab/generator/internal/links"
	"github.com/brokerlab-dev/brokerlab/generator/internal/navigation"
	"github.com/brokerlab-dev/brokerlab/generator/internal/project"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// mastheadFolders is how many top-level folders the masthead has room for.
const mastheadFolders = 4

// listFiles decides every address of the site, and which source takes it.
func (s *site) listFiles() {
	s.byURL, s.copies = map[string]*page{}, map[string]string{}
	taken := claims{}
	for _, name := range s.generatedFiles() {
		taken[name] = "a file that every build writes"
	}
	add := func(p *page) {
		if s.claim(taken, p.url, p.file()) {
			s.pages, s.byURL[p.url] = append(s.pages, p), p
		}
	}
	for _, p := range s.appPages() {
		add(p)
	}
	pages, copies := s.ownFiles()
	for _, p := range pages {
		add(p)
	}
	for _, file := range copies {
		if _, url, _ := strings.Cut(file, "/"); s.claim(taken, url, file) {
			s.copies[url] = file
		}
	}
	for _, p := range s.generatedPages() {
		if taken[strings.ToLower(p.url)] == "" {
			add(p)
		}
	}
	slices.SortFunc(s.pages, func(a, b *page) int { return cmp.Compare(a.url, b.url) })
}

// claims maps each address, in lower case since some file systems ignore it, to its source.
type claims map[string]string

func (s *site) claim(taken claims, url, file string) bool {
	if other := taken[strings.ToLower(url)]; other != "" {
		s.report(diag.Problem{Pos: diag.Pos{File: file}, What: "this would be " + url + ", and so would " + other, Remedy: "rename one of them"})
		return false
	}
	taken[strings.ToLower(url)] = file
	return true
}

// ownFiles reads the project's pages, and lists the files to publish as they are.
func (s *site) ownFiles() (pages []*page, copies []string) {
	content, problems := project.Walk(s.sources.Own, project.Content)
	static, more := project.Walk(s.sources, project.Static)
	s.report(append(problems, more...))
	s.found = slices.Concat(content, static)
	for _, file := range s.found {
		switch project.RoleOf(file) {
		case project.Page:
			p := &page{}
			p.source.File = file
			pages = append(pages, p)
		case project.Copied:
			copies = append(copies, file)
		case project.Data:
		}
	}
	inParallel(pages, func(p *page) { *p = *s.readPage(p.source.File) })
	return pages, copies
}

// appPages are the templates that are pages, as far as the site includes them.
func (s *site) appPages() (pages []*page) {
	for _, app := range s.shared.Theme.Apps {
		if app.Name == evidenceURL && !s.settings.Include.Evidence {
			continue
		}
		p := newPage(app.Name, app.FrontMatter)
		p.Title = cmp.Or(p.Title, navigation.Name(strings.TrimSuffix(app.Name, ".html")))
		p.template, p.bundles = app.Name, slices.Concat(app.Styles, app.Scripts)
		pages = append(pages, p)
	}
	return pages
}

// generatedPages are those that a site gets unless it has its own.
func (s *site) generatedPages() (pages []*page) {
	from := func(template, url string, meta project.FrontMatter) *page {
		p := newPage(url, meta)
		p.template = "bodies/" + template
		pages = append(pages, p)
		return p
	}
	from("index.html", homeURL, project.FrontMatter{Title: s.settings.Title, Description: s.settings.Description, Layout: "home"})
	from("404.html", notFoundURL, project.FrontMatter{Title: "Page not found", Layout: "home"})
	for _, b := range s.brokers.Brokers {
		if p := newPage(facts.SystemURL(b.ID), project.FrontMatter{}); s.attachBroker(p) {
			pages = append(pages, p)
		}
		if record := s.evidence.Get(b.ID); record != nil && len(record.Scenarios) > 0 && s.has(evidenceURL) {
			from("record.html", recordURL(b.ID), project.FrontMatter{
				Title:       b.Name + ": tested and simulated",
				Description: "Each scenario that was tested on " + record.Server + " " + record.Version + ", with what it did and what the simulator says.",
			}).record = record
		}
	}
	folders := map[string]bool{"": true}
	for _, p := range slices.Concat(s.pages, pages) {
		if folder := navigation.Folder(p.url); p.listed() && !folders[folder] {
			folders[folder] = true
			from("index.html", folder+"/"+homeURL, project.FrontMatter{Title: navigation.Name(folder)})
		}
	}
	return pages
}

// buildNavigation builds the navigation from the pages' titles.
func (s *site) buildNavigation() {
	var entries, apps []navigation.Entry
	for _, p := range s.pages {
		switch entry := p.Entry; {
		case p.listed():
			entry.Section = cmp.Or(entry.Section, "Pages")
			entries = append(entries, entry)
		case p.inMasthead():
			apps = append(apps, entry)
		}
	}
	s.tree, s.masthead = navigation.New(entries, s.settings.Sections), nil
	for _, section := range s.tree.Sections {
		index := links.Resolve(homeURL, section.Folder+"/").File
		entry := navigation.Entry{Href: links.Href(index), Title: navigation.Name(path.Dir(index))}
		if section.Folder != "" && len(s.masthead) < mastheadFolders && !slices.Contains(s.masthead, entry) {
			s.masthead = append(s.masthead, entry)
		}
	}
	slices.SortStableFunc(apps, func(a, b navigation.Entry) int {
		return cmp.Or(cmp.Compare(mastheadRank(a), mastheadRank(b)), cmp.Compare(a.Order, b.Order))
	})
	s.masthead = append(s.masthead, apps...)
}

// mastheadRank puts the evidence last in the masthead.
func mastheadRank(e navigation.Entry) int {
	if e.Href == evidenceURL {
		return 1
	}
	return 0
}
