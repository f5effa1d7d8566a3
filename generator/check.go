package generator

import (
	"bytes"
	"fmt"
	"html"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/brokerlab-dev/brokerlab/generator/internal/inspect"
	"github.com/brokerlab-dev/brokerlab/generator/internal/links"
	"github.com/brokerlab-dev/brokerlab/generator/internal/markdown"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// mostSuggestions is how many broken links of each kind get a suggestion.
// Finding the nearest name reads every name, so doing it for all would be quadratic.
const mostSuggestions = 50

// pendingLink is a link that can be checked only when every page's ids are known.
type pendingLink struct {
	links.Link
	// positions is empty if a template wrote the link.
	positions []diag.Pos
	// fromBlock is true if a demo or a table wrote it, and not the page's author.
	fromBlock bool
}

func (s *site) publishes(file string) bool {
	return s.has(file) || s.copies[file] != "" || s.assets.Files[file] != nil || slices.Contains(s.generatedFiles(), file)
}

// pendingLinks returns the links of a page that lead to another page's anchor, or to nothing.
func (v *view) pendingLinks(report inspect.Report, ids map[string]bool, origins *origins) (pending []pendingLink) {
	p, seen := v.page, map[string]bool{}
	for _, address := range slices.Concat(report.Links, report.Resources) {
		if links.IsExternal(address) || seen[address] {
			continue
		}
		link := links.Resolve(p.url, address)
		if inner, ok := strings.CutPrefix(address, v.Root); ok && p.url == notFoundURL {
			link.File = links.Resolve(homeURL, inner).File
		}
		isPublished := v.site.publishes(link.File) || v.extraFiles[link.File] != ""
		if valid := link.File == p.url && link.HasAnchorIn(ids) || isPublished && (link.Anchor == "" || !v.site.has(link.File)); !valid {
			positions, fromBlock := origins.of(address)
			pending, seen[address] = append(pending, pendingLink{link, positions, fromBlock}), true
		}
	}
	return pending
}

func (s *site) brokenLinks() problemsByCause {
	files := sync.OnceValue(func() []string {
		return slices.Concat(slices.Sorted(maps.Keys(s.byURL)), slices.Sorted(maps.Keys(s.copies)))
	})
	broken, fromTemplates := problemsByCause{}, map[string]bool{}
	for _, p := range s.pages {
		for _, link := range p.rendered.pendingLinks {
			var problem diag.Problem
			var candidates []string
			target, cause := s.byURL[link.File], causeNoFile
			switch {
			case target == nil:
				if len(broken[cause]) < mostSuggestions {
					candidates = files()
				}
				problem = link.NoFile(candidates)
			case target.layout == "app" || link.HasAnchorIn(target.rendered.ids):
				continue
			case !target.builtIn && s.includesGuides() && (p.builtIn || link.fromBlock):
				continue // The project has replaced a built-in page, and cannot edit the links to its sections.
			default:
				if cause = causeNoAnchor; len(broken[cause]) < mostSuggestions {
					candidates = slices.Sorted(maps.Keys(target.rendered.ids))
				}
				problem = link.NoAnchor(candidates)
			}
			// A template's link is on many pages, and is reported only once.
			if len(link.positions) == 0 && !fromTemplates[problem.What] {
				fromTemplates[problem.What], link.positions = true, []diag.Pos{{File: p.file()}}
			}
			problem.Warning = s.settings.Links == "warn"
			for _, problem.Pos = range link.positions {
				broken.add(cause, problem)
			}
		}
	}
	return broken
}

// origins traces a piece of a page's HTML back to the place in its source that put it there.
type origins struct {
	source markdown.Source
	doc    *markdown.Document
	// The rest is made on first use, which most pages never have.
	offsets map[string][]int
	locate  func(offset int) diag.Pos
}

// of finds the markdown links, the fenced blocks or the raw HTML that wrote a
// text. It finds nothing for what a template wrote.
func (o *origins) of(written string) (positions []diag.Pos, fromBlock bool) {
	if o.offsets == nil {
		o.offsets, o.locate = map[string][]int{}, o.source.Locator()
		for _, link := range o.doc.Links {
			o.offsets[link.URL] = append(o.offsets[link.URL], link.Offset)
		}
	}
	for _, offset := range o.offsets[written] {
		positions = append(positions, o.locate(offset))
	}
	if len(positions) > 0 {
		return positions, false
	}
	for _, block := range o.doc.Blocks {
		if strings.Contains(block.HTML, html.EscapeString(written)+`"`) || strings.Contains(block.HTML, " "+written) {
			positions = append(positions, o.locate(block.Offset))
		}
	}
	if len(positions) > 0 {
		return positions, true
	}
	if at := bytes.Index(o.source.Body, []byte(written)); at >= 0 {
		positions = append(positions, o.locate(at))
	}
	return positions, false
}

// policyWarnings lists what the content security policy will keep a browser from loading.
func policyWarnings(p *page, report inspect.Report, origins *origins) (warnings diag.List) {
	warn := func(written, what, remedy string) {
		positions, _ := origins.of(written)
		pos := append(positions, diag.Pos{File: p.file()})[0]
		warnings = append(warnings, diag.Problem{Pos: pos, Warning: true, What: "the site's security policy blocks " + what, Remedy: remedy})
	}
	for _, address := range report.Resources {
		if links.IsExternal(address) {
			warn(address, fmt.Sprintf("%.80q, which is not a file of the site", address), "put the file in content/ and link to that")
		}
	}
	for _, start := range slices.Compact(slices.Sorted(slices.Values(report.Inline))) {
		warn(start, "inline "+strings.Trim(start, "<="), "move it to a file in static/")
	}
	return warnings
}
