package generator

import (
	"bytes"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/brokerlab-dev/brokerlab/generator/internal/links"
	"github.com/brokerlab-dev/brokerlab/generator/internal/markdown"
	"github.com/brokerlab-dev/brokerlab/generator/internal/project"
)

// listTargets records every name by which a link can refer to a file. A name
// that is recorded earlier wins.
func (s *site) listTargets() {
	s.targets = links.NewTargets(s.publishedAt)
	for url := range s.copies {
		s.targets.AddFile(url, url)
	}
	for _, p := range s.pages {
		s.targets.AddFile(p.url, p.url)
		s.targets.AddRoute(strings.TrimSuffix(p.url, ".html"), p.url)
	}
	for _, p := range s.pages {
		if source := p.origin().Source; p.source.File != "" {
			s.targets.AddFile(source, p.url)
			s.targets.AddFile(project.PageURL(source), p.url)
			s.targets.AddRoute(strings.TrimSuffix(source, path.Ext(source)), p.url)
		}
		if path.Base(p.url) == homeURL {
			s.targets.AddRoute(path.Dir(p.url), p.url)
		}
	}
	for _, p := range s.pages {
		for _, route := range p.routes() {
			s.targets.AddRoute(strings.TrimSuffix(route, ".html"), p.url)
			s.targets.AddFile(strings.TrimPrefix(route, "/"), p.url)
		}
	}
}

// routes are the addresses that other generators would give the page, by its front matter.
func (p *page) routes() []string {
	routes := p.meta.Strings("id", "slug", "url", "aliases", "redirect_from")
	for i, route := range routes {
		if !path.IsAbs(route) {
			routes[i] = path.Join(path.Dir(p.url), route)
		}
	}
	return routes
}

func (p *page) origin() links.Origin {
	return links.Origin{Source: strings.TrimPrefix(p.source.File, project.Content+"/"), URL: p.url}
}

// resolve turns a link as its author wrote it into one that works from this page.
func (v *view) resolve(destination string) string {
	destination, byName := strings.CutPrefix(destination, markdown.ByName)
	destination = links.FromAlias(destination)
	if links.IsExternal(destination) || destination == "" {
		return destination
	}
	address, fragment, hasFragment := strings.Cut(destination, "#")
	written, query, hasQuery := strings.Cut(address, "?")
	s, target := v.site, links.Unescape(written)
	file := v.page.url
	switch {
	case target == "":
	case byName:
		file = s.targets.FindByName(v.page.origin(), target)
	default:
		file = s.targets.Find(v.page.origin(), target)
	}
	if file == "" {
		file = v.hiddenFile(target)
	}
	switch {
	case file == "" && v.page.builtIn:
		return "" // The project does not include that page.
	case file == "":
		written = v.unresolved(written)
	case v.page.url == notFoundURL && target != "", path.IsAbs(target):
		written = v.Root + links.Href(file)
	case links.Resolve(v.page.url, written).File != file || strings.HasSuffix(target, "/"): // From file://, a folder shows a listing.
		written = links.Relative(v.page.url, file)
	}
	if hasQuery {
		written += "?" + query
	}
	if hasFragment {
		written += "#" + v.anchorOn(s.byURL[file], norm.NFC.String(fragment))
	}
	return written
}

// unresolved rewrites a link to a file that the site does not list, for the link check to judge.
func (v *view) unresolved(written string) string {
	if project.IsPage(written) {
		written = project.PageURL(written)
	}
	if inner, ok := strings.CutPrefix(written, "/"); ok {
		return v.Root + inner
	}
	return written
}

// mediaTypes are the files that a link may publish from a hidden folder. Anything
// else there is more likely to be a secret than a part of the site.
var mediaTypes = []string{".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif", ".ico", ".mp4", ".webm", ".pdf"}

// hiddenFile publishes an image from a folder such as .gitbook/, and returns its
// address, or "". Many hosts do not serve names that start with a dot.
func (v *view) hiddenFile(target string) string {
	for _, name := range v.site.targets.Candidates(v.page.origin(), target) {
		source := path.Join(project.Content, name)
		if !slices.Contains(mediaTypes, strings.ToLower(path.Ext(name))) || strings.HasPrefix(name, "../") || !strings.Contains(source, "/.") {
			continue
		}
		url := strings.ReplaceAll("/"+name, "/.", "/dot-")[1:]
		if info, err := fs.Stat(v.site.sources.Own, source); err == nil && !info.IsDir() && !v.site.publishes(url) {
			v.extraFiles[url] = source
			return url
		}
	}
	return ""
}

// anchorOn returns the id of the heading that an anchor means, if the anchor was
// made by another generator's rules. Any other anchor is returned as it is.
func (v *view) anchorOn(target *page, anchor string) string {
	if target == nil || target.headingIDs == nil || anchor == "top" || strings.Contains(anchor, "=") {
		return anchor
	}
	plain, ids := links.Unescape(anchor), target.headingIDs()
	if ids[plain] == plain {
		return anchor
	}
	id := ids[links.AnchorKey(plain)]
	if id == "" || bytes.Contains(target.source.Body, []byte(`="`+plain+`"`)) || bytes.Contains(target.source.Body, []byte("{#"+plain+"}")) {
		return anchor
	}
	return id
}

// headingIDsOf returns a function that maps each heading's id, and its links.AnchorKey, to that id.
func headingIDsOf(source markdown.Source) func() map[string]string {
	return sync.OnceValue(func() map[string]string {
		ids, headings := map[string]string{}, markdown.Outline(source)
		for _, h := range slices.Backward(headings) {
			ids[links.AnchorKey(h.ID)] = h.ID
		}
		for _, h := range headings {
			ids[h.ID] = h.ID
		}
		delete(ids, "")
		return ids
	})
}
