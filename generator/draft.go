package generator

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/generator/internal/output"
	"github.com/brokerlab-dev/brokerlab/generator/internal/project"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/team"
)

// draft is the site that Serve keeps in memory. It always reflects the current
// sources, even when they have errors.
type draft struct {
	opts    Options
	sources *project.Project
	site    *site
	files   *output.Memory
	// stale is true if the last build stopped before it had made a site.
	stale bool
}

// rebuild opens the project afresh, because its folder may have been replaced.
func (d *draft) rebuild(ctx context.Context) error {
	d.stale = true
	sources, err := project.Open(d.opts.Dir, d.opts.BuiltIn)
	if err != nil {
		return err
	}
	d.close()
	d.sources, d.files, d.opts.highlights = sources, &output.Memory{}, d.opts.highlights.Next()
	d.site, err = build(ctx, d.opts, d.sources, d.files)
	d.stale = err != nil
	return err
}

func (d *draft) close() {
	if d.sources != nil {
		_ = d.sources.Close() // Nothing was written through it.
	}
}

// otherSources lists the files that a build reads, or would read if they existed,
// and that lie outside the watched folders.
func (d *draft) otherSources() []string {
	files := []string{filepath.Join(d.opts.Dir, mermaidScript)}
	for _, folder := range team.Folders(d.opts.Dir) {
		for _, name := range team.FileNames {
			files = append(files, filepath.Join(folder, name))
		}
	}
	for i := 0; !d.stale && i < len(d.site.pages); i++ {
		for _, source := range d.site.pages[i].rendered.extraFiles {
			files = append(files, filepath.Join(d.opts.Dir, source))
		}
	}
	return files
}

// update applies changes to these files. If all are pages edited in place, it renders
// only those and the pages that depend on them. Anything else may affect every page.
func (d *draft) update(ctx context.Context, changed []string) error {
	if d.stale {
		return d.rebuild(ctx)
	}
	s := d.site
	edited, ok := d.editedPages(changed)
	if !ok {
		return d.rebuild(ctx)
	}
	navigationChanged, headingsChanged := false, false
	for _, p := range edited {
		before := *p
		if *p = *s.readPage(d.sources.Own, p.source.File, p.alias != ""); p.url != before.url || !slices.Equal(p.routes(), before.routes()) {
			return d.rebuild(ctx)
		}
		navigationChanged = navigationChanged || p.Entry != before.Entry
		headingsChanged = headingsChanged || !maps.Equal(p.headingIDs(), before.headingIDs())
	}
	sources := slices.Clone(edited)
	for _, p := range s.pages {
		// Anchors are looked up among the headings of the page that they lead to.
		if headingsChanged && !slices.Contains(edited, p) && p.linksToAnchorIn(sources) {
			edited = append(edited, p)
		}
	}
	if navigationChanged {
		masthead := s.masthead
		if s.buildNavigation(); !slices.Equal(masthead, s.masthead) {
			return d.rebuild(ctx)
		}
		for _, p := range s.pages {
			if !slices.Contains(edited, p) && (p.rendered.listsPages || p.rendered.section != s.sectionOf(p) || !p.rendered.around.Equal(s.tree.Around(p.Href))) {
				edited = append(edited, p)
			}
		}
		if err := s.writeListings(d.files); err != nil {
			return err
		}
	}
	return s.render(ctx, edited, d.files)
}

func (p *page) linksToAnchorIn(pages []*page) bool {
	return slices.ContainsFunc(p.rendered.pendingLinks, func(link pendingLink) bool {
		return slices.ContainsFunc(pages, func(other *page) bool { return other.url == link.File })
	})
}

func (d *draft) editedPages(changed []string) (edited []*page, only bool) {
	for _, file := range changed {
		_, err := fs.Stat(d.sources.Own, file)
		i := slices.IndexFunc(d.site.pages, func(p *page) bool { return p.source.File == file })
		switch {
		case i >= 0 && err == nil && !d.site.pages[i].isGlossary() && !d.site.pages[i].builtIn && project.IsPage(file):
			edited = append(edited, d.site.pages[i])
		case errors.Is(err, fs.ErrNotExist) && d.site.neverRead(file): // an editor's file that came and went
		default:
			return nil, false
		}
	}
	return edited, len(edited) > 0
}

// neverRead reports whether a path is under content/ but was not a source of the last build.
func (s *site) neverRead(file string) bool {
	return project.RoleOf(file) == project.Copied && !slices.ContainsFunc(s.found, func(source string) bool {
		return strings.HasPrefix(source+"/", file+"/")
	}) && strings.HasPrefix(file, project.Content+"/")
}
