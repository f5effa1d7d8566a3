// Package navigation orders a site's pages, and says what surrounds each one:
// its sidebar and the pages before and after it.
//
// A sidebar has a bounded size, or a site's bytes would grow with the square of
// its pages.
package navigation

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
)

const (
	// smallSite is the most pages that a sidebar lists in full.
	smallSite = 80
	// nearby is how many pages, and how many sections, it lists in a larger site.
	nearby = 15
)

// Entry is a page as other pages list it. Href leads there from the site's root.
type Entry struct {
	Href, Title, Description string
	// Section and Order come from the front matter; Order is +Inf without one.
	Section string
	Order   float64
	// Broker is set on a system's page.
	Broker *catalog.Broker
}

// Unordered is the Order of a page that states none.
var Unordered = math.Inf(1)

// Folder is the top-level folder of an address, or "" for one at the root.
func Folder(href string) string {
	if folder, _, nested := strings.Cut(href, "/"); nested {
		return folder
	}
	return ""
}

// Name makes a title of a file's or folder's name: dead-letters gives Dead letters.
func Name(file string) string {
	words := strings.NewReplacer("-", " ", "_", " ", "%20", " ").Replace(path.Base(file))
	first, size := utf8.DecodeRuneInString(words)
	return string(unicode.ToUpper(first)) + words[size:]
}

// Section is a titled group of pages from one top-level folder.
type Section struct {
	Title, Folder string
	Pages         []Entry
}

// Tree is every listed page.
type Tree struct {
	Sections []Section
	places   map[string]place
}

type place struct{ section, page int }

// New groups the entries. The sections named in order come first.
func New(entries []Entry, order []string) *Tree {
	t := &Tree{places: make(map[string]place, len(entries))}
	index := map[[2]string]int{}
	for _, e := range entries {
		key := [2]string{Folder(e.Href), strings.ToLower(e.Section)}
		i, ok := index[key]
		if !ok {
			i, index[key] = len(t.Sections), len(t.Sections)
			t.Sections = append(t.Sections, Section{Title: e.Section, Folder: key[0]})
		}
		t.Sections[i].Pages = append(t.Sections[i].Pages, e)
	}
	rank := func(s Section) int {
		if i := slices.IndexFunc(order, func(title string) bool { return strings.EqualFold(title, s.Title) }); i >= 0 {
			return i
		}
		return len(order)
	}
	slices.SortFunc(t.Sections, func(a, b Section) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), natural(a.Folder, b.Folder), natural(a.Title, b.Title))
	})
	for i, s := range t.Sections {
		slices.SortFunc(s.Pages, func(a, b Entry) int { return cmp.Or(cmp.Compare(a.Order, b.Order), natural(a.Href, b.Href)) })
		for j, e := range s.Pages {
			t.places[e.Href] = place{i, j}
		}
	}
	return t
}

// natural compares runs of digits as numbers, so that part-2 comes before part-10.
func natural(a, b string) int {
	digits := func(s string) int { return len(s) - len(strings.TrimLeft(s, "0123456789")) }
	for a != "" && b != "" {
		m, n := max(digits(a), 1), max(digits(b), 1)
		if digits(a) > 0 && digits(b) > 0 && m != n {
			return cmp.Compare(m, n)
		}
		if order := cmp.Compare(a[:m], b[:n]); order != 0 {
			return order
		}
		a, b = a[m:], b[n:]
	}
	return cmp.Compare(a, b)
}

// Below lists the sections of a top-level folder; "" takes them all.
func (t *Tree) Below(folder string) []Section {
	return slices.DeleteFunc(slices.Clone(t.Sections), func(s Section) bool { return folder != "" && s.Folder != folder })
}

// Surroundings is what a page shows of the others. An Entry may be empty.
type Surroundings struct {
	Sidebar        []SidebarSection
	Previous, Next Entry
}

// SidebarSection is a section in a sidebar, which may list only some of its pages.
type SidebarSection struct {
	Section
	Open bool
	// Total counts the section's pages, listed or not.
	Total int
}

// Around returns the surroundings of a page, which need not be listed itself.
func (t *Tree) Around(href string) Surroundings {
	var around Surroundings
	at, listed := t.places[href]
	if listed {
		around.Previous, around.Next = t.neighbour(at, -1), t.neighbour(at, 1)
	}
	first, last := 0, len(t.Sections)
	large := len(t.places) > smallSite
	if large {
		first, last = window(at.section, last)
	}
	for i := first; i < last; i++ {
		s := t.Sections[i]
		shown := SidebarSection{Section: s, Total: len(s.Pages), Open: s.Folder == Folder(href) || len(t.places) <= nearby}
		if large {
			from, to := window(at.page, len(s.Pages))
			if shown.Open = i == at.section; !shown.Open {
				from, to = 0, 0
			}
			shown.Pages = s.Pages[from:to]
		}
		around.Sidebar = append(around.Sidebar, shown)
	}
	return around
}

func window(at, length int) (from, to int) {
	from = max(0, min(at-nearby/2, length-nearby))
	return from, min(length, from+nearby)
}

// neighbour steps to the next page in a direction, without leaving the folder.
func (t *Tree) neighbour(at place, step int) Entry {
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
