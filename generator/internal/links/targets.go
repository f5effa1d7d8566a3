package links

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Targets finds the file that an author's link means. Site generators disagree
// on how to write a link, so each published file is known by several names.
type Targets struct {
	// exact maps a path from the site's root to the file that it names.
	exact map[string]string
	// routes maps a page's address without its extension, in lower case, to its file.
	routes map[string]string
	// names maps the last part of a route to its file, or to "" if several share it.
	names map[string]string
	// prefixes may start a link from the root, because the site is published under them.
	prefixes []string
}

// NewTargets returns an empty set for a site that is published at baseURL, which may be empty.
func NewTargets(baseURL string) *Targets {
	t := &Targets{exact: map[string]string{}, routes: map[string]string{}, names: map[string]string{}, prefixes: []string{"docs/", "content/"}}
	if base, err := url.Parse(baseURL); err == nil && len(base.Path) > 1 {
		t.prefixes = slices.Insert(t.prefixes, 0, base.Path[1:])
	}
	return t
}

// AddFile makes a path lead to a published file, unless it already leads elsewhere.
func (t *Targets) AddFile(name, file string) {
	if t.exact[name] == "" {
		t.exact[name] = file
	}
}

// AddRoute makes a path without an extension lead to a page, unless it already leads elsewhere.
func (t *Targets) AddRoute(route, file string) {
	route = routeKey(route)
	if t.routes[route] == "" {
		t.routes[route] = file
	}
	if other, taken := t.names[path.Base(route)]; taken && other != file {
		file = ""
	}
	t.names[path.Base(route)] = file
}

func routeKey(route string) string { return strings.ToLower(path.Join("/", route)) }

// Origin is the page on which a link is written.
type Origin struct {
	// Source is the path of its markdown below content/, and URL is its path in the site.
	Source, URL string
}

// FromAlias rewrites a link that starts with Docusaurus's or Zola's name for the root as one from the root.
func FromAlias(target string) string {
	for _, alias := range []string{"@site/static/", "@site/", "pathname:///", "@/"} {
		if rest, ok := strings.CutPrefix(target, alias); ok {
			return "/" + rest
		}
	}
	return target
}

// Candidates lists the paths from the root that a link may mean, likeliest first.
func (t *Targets) Candidates(from Origin, target string) []string {
	if inner, ok := strings.CutPrefix(target, "/"); ok {
		paths := []string{path.Clean(inner)}
		for _, prefix := range t.prefixes {
			if rest, ok := strings.CutPrefix(path.Clean(inner)+"/", prefix); ok {
				paths = append(paths, path.Clean(rest))
			}
		}
		return paths
	}
	paths := []string{path.Join(path.Dir(from.Source), target), path.Join(path.Dir(from.URL), target)}
	if strings.Contains(target, "/") && !strings.HasPrefix(target, ".") && strings.HasPrefix(path.Ext(target), ".md") {
		paths = append(paths, path.Clean(target)) // Docusaurus also looks for a markdown file from the root.
	}
	// Hugo and MkDocs publish a.md as the folder a/, so a link to an address, as
	// opposed to a markdown file, starts one level deeper there.
	if strings.HasPrefix(target, "../") && !strings.EqualFold(path.Ext(target), ".md") && path.Base(from.URL) != "index.html" {
		paths = append(paths, path.Join(strings.TrimSuffix(from.URL, ".html"), target))
	}
	return paths
}

// Find returns the published file that a link means, or "".
func (t *Targets) Find(from Origin, target string) string {
	isFolder := strings.HasSuffix(target, "/")
	for _, name := range t.Candidates(from, target) {
		switch index := t.exact[path.Join(name, "index.html")]; {
		case name == ".." || strings.HasPrefix(name, "../"):
		case isFolder && index != "":
			return index
		case t.exact[name] != "":
			return t.exact[name]
		case t.routes[routeKey(name)] != "":
			return t.routes[routeKey(name)]
		case index != "":
			return index
		}
	}
	return ""
}

// FindByName is Find for a link that may also be from the root, or be only a page's file name.
func (t *Targets) FindByName(from Origin, target string) string {
	for _, name := range []string{target, "/" + target} {
		if file := t.Find(from, name); file != "" {
			return file
		}
	}
	return t.names[strings.ToLower(strings.TrimSuffix(path.Base(target), ".md"))]
}

// Relative returns the address that leads from one file of the site to another.
func Relative(from, to string) string {
	dir := path.Dir(from) + "/"
	for up := ""; ; up, dir = up+"../", path.Dir(path.Clean(dir))+"/" {
		if dir == "./" {
			return up + Href(to)
		}
		if rest, ok := strings.CutPrefix(to, dir); ok {
			return up + Href(rest)
		}
	}
}

// AnchorKey reduces an id to its letters and digits. Generators make different
// ids from the punctuation of one heading, and all of those have the same key.
func AnchorKey(id string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) {
			return unicode.ToLower(r)
		}
		return -1
	}, spelledOut.ReplaceAllString(id, ""))
}

// spelledOut matches the words that GitBook puts in an id for a leading number and
// for $, < and >, and what Docusaurus 1 made of an <a name> tag in a heading, closed or not.
var spelledOut = regexp.MustCompile(`^id-|\busd|less-than|greater-than|^a-name-.*?-a-|^a-name-[^-]*-`)
