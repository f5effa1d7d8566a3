package audit

import (
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// likeness is what findings must share to be folded into one.
type likeness struct {
	diag.Pos
	id, severity, text string
}

// folding is one way in which findings repeat each other.
type folding struct {
	// least is how many it takes.
	least int
	// key returns false for a finding that this way does not concern.
	key func(f *Finding) (likeness, bool)
	fix func(first *Finding) string
}

// These end the fix of a folded finding.
const (
	forAll   = " That line holds for all of them."
	likewise = " Do likewise for the others."
)

var foldings = []folding{
	// One policy fixes them all.
	{
		3,
		func(f *Finding) (likeness, bool) {
			return likeness{diag.Pos{File: f.File}, f.ID, f.Severity, f.policyFix}, f.policyFix != ""
		},
		func(first *Finding) string { return first.policyFix },
	},
	// They are the instances of one declaration, as with for_each or a module.
	{
		2,
		func(f *Finding) (likeness, bool) { return likeness{f.Pos, f.ID, f.Severity, f.impersonal()}, true },
		func(first *Finding) string { return first.Fix + forAll },
	},
	// They are too many to read one by one.
	{
		5,
		func(f *Finding) (likeness, bool) {
			return likeness{diag.Pos{File: f.File}, f.ID, f.Severity, f.impersonal()}, true
		},
		func(first *Finding) string { return first.Fix + likewise },
	},
}

// impersonal returns the text without the group's name.
func (f *Finding) impersonal() string {
	return strings.Join(slices.DeleteFunc(strings.Fields(f.Text), func(word string) bool { return strings.TrimRight(word, ".,") == f.Group }), " ")
}

// fold makes one finding, with one fix, of each set of repeats.
func fold(all []Finding) []Finding {
	for _, way := range foldings {
		sets := map[likeness][]int{}
		for i := range all {
			if key, concerns := way.key(&all[i]); concerns && all[i].Also == nil {
				sets[key] = append(sets[key], i)
			}
		}
		for _, set := range sets {
			if len(set) >= way.least {
				way.join(all, set)
			}
		}
		all = slices.DeleteFunc(all, func(f Finding) bool { return f.ID == "" })
	}
	return all
}

// join moves the findings of a set into its first, and leaves the others empty.
func (way folding) join(all []Finding, set []int) {
	first := &all[set[0]]
	var names []string
	for _, i := range set[1:] {
		f := all[i]
		first.Also, first.Mend, all[i] = append(first.Also, Repeat{f.Pos, f.Group, f.Fix}), append(first.Mend, f.Mend...), Finding{}
		if f.Group != first.Group {
			names = append(names, f.Group)
		}
	}
	if names != nil {
		first.Text += " The same holds for " + someOf(names) + "."
	}
	if first.Fix != "" {
		first.Fix = way.fix(first)
	}
}
