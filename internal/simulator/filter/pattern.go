package filter

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

const (
	maxAlternatives = 1000 // EventBridge's limit on the combinations that $or makes
	maxFields       = 600  // more than either service takes; it bounds the expansion
)

// A pattern, in the language that EventBridge and SNS share, is expanded into
// alternatives without $or. Each maps a dotted path to what must hold there.
type alternative map[string]*condition

// condition is one field's list of accepted values.
type condition struct {
	tests []test
	// absent is {"exists": false}, and present {"exists": true}.
	absent, present bool

	// What the services' limits count.
	depth     int
	values    int
	negations int
	wildcards []wildcard
	numbers   []float64
}

func compilePattern(pattern object) ([]alternative, error) {
	return expand([]alternative{{}}, pattern, nil, false)
}

// expand adds the fields of a pattern object to every alternative.
func expand(alts []alternative, fields object, path []string, insideOr bool) ([]alternative, error) {
	if len(fields) == 0 {
		return nil, diag.Errorf(`the pattern holds an empty object`).WithRemedy(`name a field in it, such as {"source": ["orders"]}`)
	}
	for _, field := range fields {
		if insideOr && isReserved(field.key) {
			return nil, diag.Errorf("%q is an operator, and cannot name a field inside $or", field.key).WithRemedy("put it in a field's list")
		}
		var err error
		if alts, err = expandField(alts, field, path, insideOr); err != nil {
			return nil, err
		}
	}
	return alts, nil
}

func expandField(alts []alternative, field member, parent []string, insideOr bool) ([]alternative, error) {
	path := append(slices.Clip(parent), field.key)
	name := strings.Join(path, ".")
	switch value := field.value.(type) {
	case object:
		return expand(alts, value, path, insideOr)
	case []any:
		c, err := compileCondition(value)
		// $or is an ordinary field's name when its list reads as accepted values.
		if err != nil && field.key == "$or" {
			return expandOr(alts, value, parent)
		}
		if err != nil {
			return nil, diag.From(err).Prefixed(fmt.Sprintf("in %q, ", name))
		}
		c.depth = len(path)
		for _, alt := range alts {
			alt[name] = c
		}
		if len(alts[0]) > maxFields {
			return nil, diag.Errorf("the pattern names more than %d fields", maxFields).WithRemedy("remove some")
		}
		return alts, nil
	}
	return nil, diag.Errorf("%q is neither a list nor an object", name).WithRemedy("put its value in square brackets")
}

func expandOr(alts []alternative, branches []any, path []string) ([]alternative, error) {
	if len(branches) < 2 {
		return nil, diag.Errorf("$or has fewer than two objects").WithRemedy("add another, or drop the $or")
	}
	var all []alternative
	for _, branch := range branches {
		fields, ok := branch.(object)
		if !ok {
			return nil, diag.Errorf(`$or holds something other than an object`).WithRemedy(`write each branch like {"state": ["new"]}`)
		}
		copies := make([]alternative, len(alts))
		for i, alt := range alts {
			copies[i] = maps.Clone(alt)
		}
		copies, err := expand(copies, fields, path, true)
		if err != nil {
			return nil, err
		}
		if all = append(all, copies...); len(all) > maxAlternatives {
			return nil, diag.Errorf("$or makes more than %d combinations", maxAlternatives).WithRemedy("split the pattern")
		}
	}
	return all, nil
}

func isReserved(name string) bool {
	return slices.Contains(operators, name) || slices.Contains([]string{"exactly", "=", "<", "<=", ">", ">="}, name)
}

// conditions lists an alternative's conditions in the order of their paths.
func (a alternative) conditions() []*condition {
	var list []*condition
	for _, path := range slices.Sorted(maps.Keys(a)) {
		list = append(list, a[path])
	}
	return list
}
