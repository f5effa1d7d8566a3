package topology

import "strings"

// Index finds what one file declares by the name that another file uses for it. A repository may
// declare a name several times, once for each environment or example, so the declaration whose
// path is nearest to the referring file wins. The zero value is empty.
type Index[T any] struct {
	entries map[string][]indexEntry[T]
}

type indexEntry[T any] struct {
	file string
	item T
}

// Add records that a file declares an item under a name.
func (x *Index[T]) Add(name, file string, item T) {
	if x.entries == nil {
		x.entries = map[string][]indexEntry[T]{}
	}
	x.entries[name] = append(x.entries[name], indexEntry[T]{file, item})
}

// Nearest returns the item of that name which is declared nearest to a file, or the zero value.
func (x *Index[T]) Nearest(name, file string) (found T) {
	best := -1
	for _, e := range x.entries[name] {
		if shared := SharedSteps(e.file, file); shared > best {
			best, found = shared, e.item
		}
	}
	return found
}

// SharedSteps counts the steps with which two paths both start.
func SharedSteps(a, b string) (shared int) {
	for a != "" && b != "" {
		var x, y string
		x, a, _ = strings.Cut(a, "/")
		if y, b, _ = strings.Cut(b, "/"); x != y {
			break
		}
		shared++
	}
	return shared
}
