package generator

import (
	"cmp"
	"context"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/brokerlab-dev/brokerlab/generator/internal/assets"
	"github.com/brokerlab-dev/brokerlab/generator/internal/blocks"
	"github.com/brokerlab-dev/brokerlab/generator/internal/facts"
	"github.com/brokerlab-dev/brokerlab/generator/internal/links"
	"github.com/brokerlab-dev/brokerlab/generator/internal/markdown"
	"github.com/brokerlab-dev/brokerlab/generator/internal/navigation"
	"github.com/brokerlab-dev/brokerlab/generator/internal/project"
	"github.com/brokerlab-dev/brokerlab/generator/internal/runs"
	"github.com/brokerlab-dev/brokerlab/generator/internal/theme"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/evidence"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/team"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/weburl"
	"github.com/brokerlab-dev/brokerlab/internal/ui/picture"
)

// site is everything that was read from a project. The package comment describes it.
type site struct {
	sources  *project.Project
	settings project.Settings
	team     *team.Settings
	// brokers includes the team's defaults.
	brokers  *catalog.Catalog
	evidence *evidence.Report
	assets   *assets.Set
	shared   blocks.Shared

	pages []*page
	byURL map[string]*page
	// found are the paths of all files in content/ and static/.
	found []string
	// copies maps the files that are published as they are to their sources.
	copies  map[string]string
	targets *links.Targets
	// publishedAt is the base URL that the settings give, which Serve does not replace.
	publishedAt string
	// glossaries has the project's own glossary first.
	glossaries []glossary
	mermaid    func() mermaidFiles
	tree       *navigation.Tree
	masthead   []navigation.Entry

	// loadProblems are the problems that belong to no page.
	loadProblems diag.List
	mu           sync.Mutex
}

// load reads everything but renders nothing. Where the project's broker data,
// templates or scripts have errors, it uses the built-in ones, so that the
// pages' own errors are found in the same run.
func load(ctx context.Context, opts Options, sources *project.Project) (*site, error) {
	s := &site{sources: sources, shared: blocks.Shared{Code: opts.highlights}}
	var err error
	s.settings, err = sources.Settings()
	s.report(err)
	s.settings.Title = cmp.Or(s.settings.Title, "Field guide")
	s.settings.Links = cmp.Or(opts.Links, s.settings.Links)
	s.publishedAt = s.settings.BaseURL
	if opts.BaseURL != "" {
		if s.settings.BaseURL, err = weburl.Folder(opts.BaseURL); err != nil {
			return nil, err
		}
	}

	s.brokers, err = orBuiltIn(s, func(fsys fs.FS) (*catalog.Catalog, error) { return catalog.Load(fsys, project.Brokers) })
	if err != nil {
		return nil, err
	}
	s.report(s.brokers.Validate())
	s.loadTeam(opts.Dir)
	var assetsErr error
	var background sync.WaitGroup
	background.Go(func() { assetsErr = s.loadAssets(ctx, opts) })
	background.Go(s.loadScenarios)
	err = s.loadPages()
	if background.Wait(); err != nil || assetsErr != nil {
		return nil, cmp.Or(err, assetsErr)
	}
	s.shared.Files, s.shared.Links, s.mermaid = sources, s.demoLinks(), s.loadMermaid()
	s.loadGlossaries()
	return s, nil
}

// loadTeam applies the brokerlab.yaml that the commands would find for the project's scenarios.
func (s *site) loadTeam(dir string) {
	var err error
	s.team, err = team.Read(team.Find(filepath.Join(dir, project.Content)), s.brokers)
	for _, problem := range diag.From(err) {
		if name, err := filepath.Rel(dir, problem.File); err == nil { // Like every other file in a report.
			problem.File = filepath.ToSlash(name)
		}
		s.report(problem)
	}
	s.brokers = s.team.Brokers
	s.settings.BaseURL = cmp.Or(s.settings.BaseURL, s.team.SiteURL)
}

func (s *site) report(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.loadProblems = append(s.loadProblems, diag.From(err)...)
}

func (s *site) loadPages() (err error) {
	if s.evidence, err = orBuiltIn(s, evidence.LoadAll); err != nil {
		return err
	}
	if s.shared.Theme, err = orBuiltIn(s, theme.Load); err != nil {
		return err
	}
	s.listFiles()
	s.buildNavigation()
	return nil
}

func orBuiltIn[T any](s *site, read func(fs.FS) (T, error)) (T, error) {
	value, err := read(s.sources)
	if err == nil {
		return value, nil
	}
	s.report(err)
	return read(s.sources.BuiltIn)
}

func (s *site) loadAssets(ctx context.Context, opts Options) (err error) {
	modules := opts.modules
	if modules == nil {
		if modules, err = assets.Compile(ctx, opts.BuiltIn); err != nil {
			return err
		}
	}
	s.report(assets.Warnings(modules))
	s.assets, err = orBuiltIn(s, func(fsys fs.FS) (*assets.Set, error) {
		return assets.Build(withBrokerStyles{fsys, s.brokers}, modules, s.brokers)
	})
	return err
}

// withBrokerStyles ends the site's style sheet with the rules that come from the broker data.
type withBrokerStyles struct {
	fs.FS
	brokers *catalog.Catalog
}

func (w withBrokerStyles) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(w.FS, name) }

func (w withBrokerStyles) ReadFile(name string) ([]byte, error) {
	data, err := fs.ReadFile(w.FS, name)
	if name == "static/css/site.css" {
		data = append(data, facts.Styles(w.brokers)...)
	}
	return data, err
}

// loadScenarios runs each of the project's own scenarios, whether or not a page
// shows it. A built-in one runs only if a page does.
func (s *site) loadScenarios() {
	library, problems := runs.Load(s.sources, s.brokers)
	s.shared.Scenarios = library
	s.report(problems)
	inParallel(library.Files, func(f *runs.File) {
		if s.sources.Owns(f.Path) {
			s.report(library.Check(f))
		}
	})
}

// demoLinks tells demos how far each model was checked, and which pages they may link to.
func (s *site) demoLinks() picture.Links {
	all := picture.Links{Guides: true, Evidence: s.evidenceLinks()}
	guides, _ := project.Walk(s.sources.BuiltIn, project.Content+"/guides")
	for _, file := range guides {
		all.Guides = all.Guides && s.has(project.PageURL(strings.TrimPrefix(file, project.Content+"/")))
	}
	return all
}

// glossary is a page that defines terms.
type glossary struct {
	blocks.Glossary
	page *page
}

func (s *site) loadGlossaries() {
	for _, builtIn := range []bool{false, true} {
		for _, p := range s.pages {
			if p.isGlossary() && p.builtIn == builtIn {
				s.glossaries = append(s.glossaries, glossary{blocks.Glossary{URL: p.Href, Headings: markdown.Outline(p.source)}, p})
			}
		}
	}
}

// glossariesFor lists the glossaries in the order in which a page searches them.
func (s *site) glossariesFor(p *page) (ordered []blocks.Glossary) {
	for _, g := range s.glossaries {
		ordered = append(ordered, g.Glossary)
	}
	if p.builtIn {
		slices.Reverse(ordered)
	}
	return ordered
}

func (s *site) has(url string) bool { return s.byURL[url] != nil }

// factsFrom shows the broker data on a page from which root leads to the site's root.
func (s *site) factsFrom(root string) facts.View {
	return facts.View{Catalog: s.brokers, Root: root, Has: func(url string) bool { return s.has(url) && s.byURL[url].Broker != nil }}
}
