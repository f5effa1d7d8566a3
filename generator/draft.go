package generator

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/generator/internal/output"
	"github.com/brokerlab-dev/brokerlab/generator/internal/project"
)

// draft is the site that Serve keeps in memory. It always reflects the current
// sources, even when they have errors.
type draft struct {
	opts    Options
	sources *project.Project
	site    *site
	files   *output.Memory
}

func (d *draft) rebuild(ctx context.Context) (err error) {
	d.files, d.opts.highlights = &output.Memory{}, d.opts.highlights.Next()
	d.site, err = build(ctx, d.opts, d.sources, d.files)
	return err
}

// update applies changes to these files. If all are pages edited in place, it renders
// only those and the pages that name them; anything else may touch every page.
func (d *draft) update(ctx context.Context, changed []string) error {
	s := d.site
	edited, ok := d.editedPages(changed)
	if !ok {
		return d.rebuild(ctx)
	}
	navigationChanged := false
	for _, p := range edited {
		before := p.Entry
		*p = *s.readPage(p.source.File)
		navigationChanged = navigationChanged || p.Entry != before
	}
	if navigationChanged {
		masthead := s.masthead
		if s.buildNavigation(); !slices.Equal(masthead, s.masthead) {
			return d.rebuild(ctx)
		}
		for _, p := range s.pages {
			if !slices.Contains(edited, p) && (p.rendered.listsPages || !p.rendered.around.Equal(s.tree.Around(p.Href))) {
				edited = append(edited, p)
			}
		}
		if err := s.writeListings(d.files); err != nil {
			return err
		}
	}
	return s.render(ctx, edited, d.files)
}

func (d *draft) editedPages(changed []string) (edited []*page, only bool) {
	for _, file := range changed {
		_, err := fs.Stat(d.sources.Own, file)
		i := slices.IndexFunc(d.site.pages, func(p *page) bool { return p.source.File == file })
		switch {
		case i >= 0 && err == nil && !d.site.pages[i].isGlossary():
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
