// Package links resolves the links of a finished page, and describes what is
// wrong with a broken one.
package links

import (
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// Link is a link within the site.
type Link struct {
	// Written is the attribute as it stands in the page.
	Written string
	// File is a path from the site's root. It starts with ../ if the link climbs out.
	File   string
	Anchor string
}

// Href turns a file's path into an address.
func Href(file string) string {
	return strings.ReplaceAll((&url.URL{Path: file}).EscapedPath(), ":", "%3A")
}

// Root leads from a file to the root of the site.
func Root(file string) string { return strings.Repeat("../", strings.Count(file, "/")) }

// IsExternal reports whether an address names a scheme or a host.
func IsExternal(address string) bool {
	i := strings.IndexAny(address, ":/?#")
	return i > 0 && address[i] == ':' || strings.HasPrefix(address, "//")
}

// Resolve follows an address that is not IsExternal from the page at a path.
func Resolve(page, address string) Link {
	target, anchor, _ := strings.Cut(strings.TrimSpace(address), "#")
	target, _, _ = strings.Cut(target, "?")
	link := Link{Written: address, File: page, Anchor: Unescape(anchor)}
	if target == "" {
		return link
	}
	if strings.HasSuffix(target, "/") {
		target += "index.html"
	}
	link.File = Unescape(target)
	if !path.IsAbs(target) {
		link.File = path.Join(path.Dir(page), link.File)
	}
	return link
}

// Unescape decodes an address's percent escapes, and returns it as it is if they are invalid.
func Unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

// HasAnchorIn reports whether the link's anchor is among a page's ids. An anchor with
// an equals sign is a tool's state, and "top" always exists.
func (l Link) HasAnchorIn(ids map[string]bool) bool {
	return l.Anchor == "" || l.Anchor == "top" || strings.Contains(l.Anchor, "=") || ids[l.Anchor]
}

// NoFile describes a link whose file is not among these.
func (l Link) NoFile(files []string) diag.Problem {
	switch {
	case l.File == ".." || strings.HasPrefix(l.File, "../"):
		return diag.Problem{What: fmt.Sprintf("the link %q leads out of the site", l.Written), Remedy: "move the file into content/, or link to its web address"}
	case path.IsAbs(l.File):
		return diag.Problem{What: fmt.Sprintf("the link %q starts at the host's root, so it breaks under a sub-path", l.Written), Remedy: "make it relative"}
	}
	var near string
	if i := slices.IndexFunc(files, func(file string) bool {
		return !slices.Contains([]string{"index.html", "README.html"}, path.Base(file)) && strings.EqualFold(path.Base(file), path.Base(l.File))
	}); i >= 0 {
		near = files[i]
	} else {
		folder, name := path.Split(l.File)
		var names []string
		for _, file := range files {
			if inner, ok := strings.CutPrefix(file, folder); ok {
				names = append(names, strings.TrimSuffix(inner, path.Ext(name)))
			}
		}
		if near = diag.Nearest(strings.TrimSuffix(name, path.Ext(name)), names); near != "" {
			near = folder + near + path.Ext(name)
		}
	}
	return diag.Problem{What: fmt.Sprintf("broken link: the site has no %s", l.File), Remedy: suggestOr(near, "add the file, or fix the link")}
}

// NoAnchor describes a link whose anchor is not among these ids.
func (l Link) NoAnchor(ids []string) diag.Problem {
	return diag.Problem{
		What:   fmt.Sprintf("broken link: %s has no #%s", l.File, l.Anchor),
		Remedy: suggestOr(diag.Nearest(l.Anchor, ids), "add the heading, or fix the link"),
	}
}

func suggestOr(near, otherwise string) string {
	if near != "" {
		return fmt.Sprintf("did you mean %q?", near)
	}
	return otherwise
}
