package navigation

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

const indexFile = "index.html"

// Section is a titled group of pages from one top-level folder.
type Section struct {
	Title, Folder string
	// Pages are in reading order: the index of a sub-folder is followed by the folder's pages.
	Pages []Entry
}

// Tree is every listed page.
type Tree struct {
	Sections []Section
	// roots has a node for each of Sections.
	roots []*node
	nodes map[string]*node
}

// node is a page, and if it is a folder's index, the pages of that folder.
type node struct {
	Entry
	parent   *node
	children []*node
	// section, sibling and page are its positions in Sections, in its parent's children and in its section's Pages.
	section, sibling, page int
}

// Listing is what New needs to know of a site.
type Listing struct {
	// Pages includes the index of every folder below the top level. A page whose
	// Section is empty goes under its folder's index.
	Pages []Entry
	// Folders has the index page of each top-level folder that wrote its own.
	Folders map[string]Entry
	// Order names the sections that come first, and Last those that come after all others.
	Order, Last []string
}

// New arranges the pages.
func New(l Listing) *Tree {
	t := &Tree{nodes: make(map[string]*node, len(l.Pages))}
	for _, e := range l.Pages {
		t.nodes[e.Href] = &node{Entry: e}
	}
	roots := map[[2]string]*node{}
	rootOf := func(folder, section string) *node {
		// A section that is named after its folder is that folder's default section.
		index, hasIndex := l.Folders[folder]
		if strings.EqualFold(section, FolderTitle(folder)) || strings.EqualFold(section, index.Title) {
			section = ""
		}
		key := [2]string{folder, strings.ToLower(section)}
		if roots[key] == nil {
			root := &node{Entry: Entry{Href: folder, Title: cmp.Or(section, index.Title, FolderTitle(folder)), Section: section, Order: Unordered}}
			if hasIndex && section == "" {
				root.Order, index.Order, index.Label = index.Order, -Unordered, "Overview"
				t.nodes[index.Href] = &node{Entry: index, parent: root}
				root.children = append(root.children, t.nodes[index.Href])
			}
			roots[key], t.roots = root, append(t.roots, root)
		}
		return roots[key]
	}
	used := map[string]bool{}
	for _, e := range l.Pages {
		n := t.nodes[e.Href]
		if n.parent = t.nodes[parentIndex(e.Href)]; n.parent == nil || e.Section != "" || Folder(e.Href)+"/"+indexFile == n.parent.Href {
			n.parent = rootOf(Folder(e.Href), e.Section)
		}
		n.parent.children, used[Folder(e.Href)] = append(n.parent.children, n), true
	}
	for folder := range l.Folders {
		if !used[folder] {
			rootOf(folder, "")
		}
	}
	t.sortSections(l.Order, l.Last)
	return t
}

// FolderTitle is the title of a top-level folder's section, unless its index page gives one.
func FolderTitle(folder string) string {
	if folder == "" {
		return "Pages"
	}
	return Name(folder)
}

// parentIndex returns the index page under which a page is listed.
func parentIndex(href string) string {
	return path.Join(path.Dir(strings.TrimSuffix(href, "/"+indexFile)), indexFile)
}

func (t *Tree) sortSections(order, last []string) {
	rank := func(root *node) int {
		if i := slices.IndexFunc(order, func(title string) bool {
			return strings.EqualFold(title, root.Title) || root.Section == "" && strings.EqualFold(title, FolderTitle(root.Href))
		}); i >= 0 {
			return i
		}
		return len(order) + 1 + slices.Index(last, root.Title)
	}
	slices.SortFunc(t.roots, func(a, b *node) int {
		atRoot := cmp.Compare(min(len(a.Href), 1), min(len(b.Href), 1))
		return cmp.Or(cmp.Compare(rank(a), rank(b)), atRoot, cmp.Compare(a.Order, b.Order), natural(a.Href, b.Href), natural(a.Title, b.Title))
	})
	for i, root := range t.roots {
		t.Sections = append(t.Sections, Section{Title: root.Title, Folder: root.Href})
		t.number(root, i, 0)
	}
}

// number sorts the pages below a node, and appends them to their section.
func (t *Tree) number(parent *node, section, depth int) {
	slices.SortFunc(parent.children, func(a, b *node) int { return cmp.Or(cmp.Compare(a.Order, b.Order), natural(a.Href, b.Href)) })
	pages := &t.Sections[section].Pages
	for i, n := range parent.children {
		n.Depth, n.Inside, n.section, n.sibling, n.page = depth, len(n.children), section, i, len(*pages)
		*pages = append(*pages, n.Entry)
		t.number(n, section, depth+1)
	}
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

// Below lists the pages in a folder and its sub-folders, by section, without the
// folder's own index. The folder "" holds them all.
func (t *Tree) Below(folder string) (sections []Section) {
	for _, s := range t.Sections {
		s.Pages = slices.DeleteFunc(slices.Clone(s.Pages), func(e Entry) bool {
			return folder != "" && (!strings.HasPrefix(e.Href, folder+"/") || e.Href == folder+"/"+indexFile)
		})
		if len(s.Pages) == 0 {
			continue
		}
		for i, top := 0, s.Pages[0].Depth; i < len(s.Pages); i++ {
			s.Pages[i].Depth = max(s.Pages[i].Depth-top, 0)
		}
		sections = append(sections, s)
	}
	return sections
}

// SectionOf returns the title of the folder or section that lists a page, or "".
func (t *Tree) SectionOf(href string) string {
	if n := t.nodes[href]; n != nil && Folder(href) != "" {
		return n.parent.Title
	}
	return ""
}
