package filter

import (
	"maps"
	"slices"
	"strings"
)

// field is everything that an event holds at one path. A list adds each of its
// items, and a dotted key counts as nesting.
type field struct {
	leaves  []any
	objects []map[string]*field
}

func (f *field) add(value any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			f.add(item)
		}
	case map[string]any:
		fields := map[string]*field{}
		// Sorted, "a" comes before "a.b", which then joins the object at "a".
		for _, key := range slices.Sorted(maps.Keys(value)) {
			descend(fields, key).add(value[key])
		}
		f.objects = append(f.objects, fields)
	default:
		f.leaves = append(f.leaves, value)
	}
}

func descend(fields map[string]*field, path string) *field {
	for {
		name, rest, dotted := strings.Cut(path, ".")
		if fields[name] == nil {
			fields[name] = new(field)
		}
		f := fields[name]
		if !dotted {
			return f
		}
		if len(f.objects) == 0 {
			f.objects = append(f.objects, map[string]*field{})
		}
		fields, path = f.objects[0], rest
	}
}

// rule is an alternative, arranged as a tree like the event's.
type rule struct {
	here     *condition
	children map[string]*rule
}

func newRule(alt alternative) *rule {
	root := new(rule)
	for path, c := range alt {
		r := root
		for name := range strings.SplitSeq(path, ".") {
			if r.children == nil {
				r.children = map[string]*rule{}
			}
			if r.children[name] == nil {
				r.children[name] = new(rule)
			}
			r = r.children[name]
		}
		r.here = c
	}
	return root
}

// verdict tells a match on a value from one on absence alone. In a list of
// objects, one object must supply all the values that a rule asks for, whereas
// a rule that asks only for absence must hold in every object.
type verdict int

const (
	fails verdict = iota
	holdsByAbsence
	holdsByValue
)

func both(a, b verdict) verdict {
	if a == fails || b == fails {
		return fails
	}
	return max(a, b)
}

// matcher tests events against a pattern. exists says which leaves count as present.
type matcher struct {
	rules  []*rule
	exists test
}

func newMatcher(alts []alternative, exists test) matcher {
	m := matcher{exists: exists}
	for _, alt := range alts {
		m.rules = append(m.rules, newRule(alt))
	}
	return m
}

func (m matcher) matches(event map[string]any) bool {
	root := new(field)
	root.add(event)
	return slices.ContainsFunc(m.rules, func(r *rule) bool { return m.judge(r, root) != fails })
}

func (m matcher) judge(r *rule, f *field) verdict {
	if f == nil {
		f = new(field)
	}
	own := m.judgeLeaves(r.here, f.leaves)
	if len(f.objects) == 0 {
		return both(own, m.judgeObject(r, nil))
	}
	nested := holdsByAbsence
	for _, fields := range f.objects {
		v := m.judgeObject(r, fields)
		if v == holdsByValue {
			return both(own, v)
		}
		nested = min(nested, v)
	}
	return both(own, nested)
}

func (m matcher) judgeObject(r *rule, fields map[string]*field) verdict {
	v := holdsByAbsence
	for name, child := range r.children {
		if v = both(v, m.judge(child, fields[name])); v == fails {
			break
		}
	}
	return v
}

func (m matcher) judgeLeaves(c *condition, leaves []any) verdict {
	if c == nil {
		return holdsByAbsence
	}
	for _, leaf := range leaves {
		if c.present && m.exists(leaf) || passesAny(c.tests, leaf) {
			return holdsByValue
		}
	}
	if c.absent && len(leaves) == 0 {
		return holdsByAbsence
	}
	return fails
}
