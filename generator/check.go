package generator

import (
	"bytes"
	"cmp"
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

// problems lists all that is wrong with a rendered site, by file and line.
func (s *site) problems() diag.List {
	all := slices.Concat(s.loadProblems, s.brokenLinks())
	for _, p := range s.pages {
		all = append(append(all, p.readProblems...), p.rendered.problems...)
	}
	slices.SortFunc(all, func(a, b diag.Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column), cmp.Compare(a.What, b.What))
	})
	return slices.Compact(all)
}

func (s *site) publishes(file string) bool {
	return s.has(file) || s.copies[file] != "" || s.assets.Files[file] != nil || slices.Contains(s.generatedFiles(), file)
}

// pendingLinks returns the links of a page that cannot be accepted until all pages are rendered.
func (s *site) pendingLinks(p *page, report inspect.Report) (open []links.Link) {
	root, seen := s.root(p), map[string]bool{}
	for _, address := range slices.Concat(report.Links, report.Resources) {
		if links.IsExternal(address) || seen[address] {
			continue
		}
		link := links.Resolve(p.url, address)
		if inner, ok := strings.CutPrefix(address, root); ok && p.url == notFoundURL {
			link.File = links.Resolve(homeURL, inner).File
		}
		if valid := link.File == p.url && link.HasAnchorIn(report.IDs) || link.Anchor == "" && s.publishes(link.File); !valid {
			open, seen[address] = append(open, link), true
		}
	}
	return open
}

func (s *site) brokenLinks() (broken diag.List) {
	// Finding the nearest name reads them all, so it is done for the first few only.
	const mostSuggestions = 50
	files := sync.OnceValue(func() []string {
		return slices.Concat(slices.Sorted(maps.Keys(s.byURL)), slices.Sorted(maps.Keys(s.copies)))
	})
	fromTemplates := map[diag.Problem]bool{}
	for _, p := range s.pages {
		doc := sync.OnceValue(func() *markdown.Document {
			doc, _ := s.newView(p).markdown()
			return doc
		})
		for _, link := range p.rendered.pendingLinks {
			var problem diag.Problem
			switch target := s.byURL[link.File]; {
			case target != nil && target.layout != "app" && !link.HasAnchorIn(target.rendered.ids):
				problem = link.NoAnchor(target.rendered.ids)
			case s.publishes(link.File):
				continue
			case len(broken) < mostSuggestions:
				problem = link.NoFile(files())
			default:
				problem = link.NoFile(nil)
			}
			places := p.positionsOf(link.Written, doc())
			// A template's link is on many pages, and is reported only once.
			if key := (diag.Problem{What: problem.What}); len(places) == 0 && !fromTemplates[key] {
				fromTemplates[key], places = true, []diag.Pos{{File: p.file()}}
			}
			for _, problem.Pos = range places {
				broken = append(broken, problem)
			}
		}
	}
	return broken
}

// positionsOf finds what put a piece of the HTML there: a markdown link, a fenced
// block or raw HTML. It finds nothing for what a template wrote.
func (p *page) positionsOf(written string, doc *markdown.Document) (places []diag.Pos) {
	for _, link := range doc.Links {
		if link.URL == written {
			places = append(places, p.source.Pos(link.Offset))
		}
	}
	for _, block := range doc.Blocks {
		if strings.Contains(block.HTML, html.EscapeString(written)+`"`) || strings.Contains(block.HTML, " "+written) {
			places = append(places, p.source.Pos(block.Offset))
		}
	}
	if at := bytes.Index(p.source.Body, []byte(written)); at >= 0 && len(places) == 0 {
		places = append(places, p.source.Pos(at))
	}
	return places
}

// policyWarnings lists what the content security policy will keep a browser from loading.
func policyWarnings(p *page, doc *markdown.Document, report inspect.Report) (warnings diag.List) {
	warn := func(written, what, remedy string) {
		pos := append(p.positionsOf(written, doc), diag.Pos{File: p.file()})[0]
		warnings = append(warnings, diag.Problem{Pos: pos, Warning: true, What: "the site's security policy blocks " + what, Remedy: remedy})
	}
	for _, address := range report.Resources {
		if links.IsExternal(address) {
			warn(address, fmt.Sprintf("%.80q, which is not a file of the site", address), "put the file in content/ and link to that")
		}
	}
	for _, start := range report.Inline {
		warn(start, "inline "+strings.Trim(start, "<="), "move it to a file in static/")
	}
	return warnings
}
