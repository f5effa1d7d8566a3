package generator

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/generator/internal/facts"
	"github.com/brokerlab-dev/brokerlab/generator/internal/links"
	"github.com/brokerlab-dev/brokerlab/generator/internal/navigation"
	"github.com/brokerlab-dev/brokerlab/generator/internal/project"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/team"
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
		if p.alias != "" {
			s.claim(taken, p.alias, p.file())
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
	addIfFree := func(pages []*page) {
		for _, p := range pages {
			if taken[strings.ToLower(p.url)] == "" {
				add(p)
			}
		}
	}
	included := s.readPages(s.sources.BuiltIn, s.includedFiles(), nil)
	for _, p := range included {
		p.builtIn = true
	}
	addIfFree(included)
	addIfFree(s.generatedPages())
	slices.SortFunc(s.pages, func(a, b *page) int { return cmp.Compare(a.url, b.url) })
	s.listTargets()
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
	var files []string
	for _, file := range s.found {
		switch role := project.RoleOf(file); {
		case team.IsFile(file) && path.Dir(file) != project.Content:
			s.report(diag.Problem{Pos: diag.Pos{File: file}, What: "a site has one set of team settings, so the build would ignore this file", Remedy: "move it beside content/"})
		case team.IsFile(file):
		case role == project.Page, role == project.Copied && project.IsHTMLPage(s.sources.Own, file):
			files = append(files, file)
		case role == project.Copied:
			copies = append(copies, file)
		}
	}
	return s.readPages(s.sources.Own, files, indexFiles(slices.Concat(files, copies))), copies
}

func (s *site) readPages(fsys fs.FS, files []string, indexes map[string]string) []*page {
	pages := make([]*page, len(files))
	for i, file := range files {
		pages[i] = &page{url: file}
	}
	inParallel(pages, func(p *page) { *p = *s.readPage(fsys, p.url, indexes[path.Dir(p.url)] == p.url) })
	return pages
}

// indexFiles maps each folder of content/ to the file that is its index.
func indexFiles(files []string) map[string]string {
	indexes := map[string]string{}
	for _, file := range files {
		rank, other := project.IndexRank(file), indexes[path.Dir(file)]
		if isPage := project.IsPage(file) || path.Base(file) == homeURL; isPage && rank >= 0 && (other == "" || rank < project.IndexRank(other)) {
			indexes[path.Dir(file)] = file
		}
	}
	return indexes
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
	for _, client := range s.brokers.Clients {
		if p := newPage(facts.SystemURL(client.ID), project.FrontMatter{}); s.attachClient(p) {
			pages = append(pages, p)
		}
	}
	folders := map[string]bool{".": true}
	for _, p := range slices.Concat(s.pages, pages) {
		for folder := path.Dir(p.url); p.record == nil && !folders[folder]; folder = path.Dir(folder) {
			folders[folder] = true
			from("index.html", folder+"/"+homeURL, project.FrontMatter{Title: navigation.Name(folder)})
		}
	}
	return pages
}

// buildNavigation builds the navigation from the pages' titles.
func (s *site) buildNavigation() {
	listing := navigation.Listing{Folders: map[string]navigation.Entry{}, Order: s.settings.Sections}
	var apps []navigation.Entry
	for _, p := range s.pages {
		switch folder := navigation.Folder(p.Href); {
		case p.listed():
			listing.Pages = append(listing.Pages, p.Entry)
		case p.inMasthead():
			apps = append(apps, p.Entry)
		case p.isIndex() && folder != "" && p.source.File != "" && !p.builtIn:
			listing.Folders[folder] = p.Entry
		}
	}
	listing.Last = s.builtInSections()
	s.tree, s.masthead = navigation.New(listing), nil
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
