package navigation

import (
	"slices"
	"strconv"
)

const (
	// smallSite is the most pages that a sidebar lists in full.
	smallSite = 100
	// In a larger site, a list of more than longList items shows only those nearby.
	longList, nearby = 30, 15
)

// Surroundings is what a page shows of the others. An Entry may be empty.
type Surroundings struct {
	Sidebar        []SidebarSection
	Previous, Next Entry
}

// SidebarSection is a section in a sidebar, which may list only some of its pages.
type SidebarSection struct {
	Section
	Open bool
	// Total counts the section's pages. It exceeds len(Pages) only if some at the top level are left out.
	Total int
}

// Around returns the surroundings of a page, which need not be listed itself.
func (t *Tree) Around(href string) Surroundings {
	var around Surroundings
	// trail maps each folder on the way to the page to the position of the next step.
	trail, section := map[*node]int{}, 0
	if at := t.nodes[href]; at != nil {
		around.Previous, around.Next, section = t.neighbour(at, -1), t.neighbour(at, 1), at.section
		for trail[at] = 0; at.parent != nil; at = at.parent {
			trail[at.parent] = at.sibling
		}
	} else if i := slices.IndexFunc(t.Sections, func(s Section) bool { return s.Folder == Folder(href) }); i >= 0 {
		section = i
	}
	large := len(t.nodes) > smallSite
	first, last := 0, len(t.Sections)
	if large {
		first, last = window(section, last)
	}
	for i := first; i < last; i++ {
		s := t.Sections[i]
		shown := SidebarSection{Section: s, Total: len(s.Pages), Open: s.Folder == Folder(href) || len(t.nodes) <= nearby}
		if large {
			if shown.Pages, shown.Open = nil, i == section; shown.Open {
				shown.Pages = t.roots[i].alongTrail(trail)
			}
			if shown.Open && len(t.roots[i].children) <= longList {
				shown.Total = len(shown.Pages)
			}
		}
		around.Sidebar = append(around.Sidebar, shown)
	}
	return around
}

// alongTrail lists a folder's pages, and opens only the sub-folders on the trail.
func (n *node) alongTrail(trail map[*node]int) (pages []Entry) {
	from, to := window(trail[n], len(n.children))
	for _, child := range n.children[from:to] {
		pages = append(pages, child.Entry)
		if _, open := trail[child]; open {
			pages = append(pages, child.alongTrail(trail)...)
		}
	}
	if to-from < len(n.children) && n.parent != nil {
		pages = append(pages, Entry{Href: n.Href + "#top", Title: "All " + strconv.Itoa(len(n.children)), Depth: n.Depth + 1})
	}
	return pages
}

func window(at, length int) (from, to int) {
	if length <= longList {
		return 0, length
	}
	from = max(0, min(at-nearby/2, length-nearby))
	return from, from + nearby
}

// neighbour steps to the next page in a direction, without leaving the top-level folder.
func (t *Tree) neighbour(at *node, step int) Entry {
	here := t.Sections[at.section]
	if i := at.page + step; i >= 0 && i < len(here.Pages) {
		return here.Pages[i]
	}
	for i := at.section + step; i >= 0 && i < len(t.Sections); i += step {
		if pages := t.Sections[i].Pages; t.Sections[i].Folder == here.Folder {
			if step < 0 {
				return pages[len(pages)-1]
			}
			return pages[0]
		}
	}
	return Entry{}
}

// Equal reports whether two surroundings would look the same.
func (s Surroundings) Equal(other Surroundings) bool {
	return s.Previous == other.Previous && s.Next == other.Next && slices.EqualFunc(s.Sidebar, other.Sidebar, func(a, b SidebarSection) bool {
		return a.Title == b.Title && a.Open == b.Open && a.Total == b.Total && slices.Equal(a.Pages, b.Pages)
	})
}
