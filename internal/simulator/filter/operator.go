package filter

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// test accepts or refuses one leaf: nil, a bool, a float64 or a string.
type test func(leaf any) bool

const ignoreCase = "equals-ignore-case"

var operators = []string{"prefix", "suffix", ignoreCase, "wildcard", "anything-but", "numeric", "cidr", "exists"}

func compileCondition(values []any) (*condition, error) {
	if len(values) == 0 {
		return nil, diag.Errorf("the list is empty").WithRemedy("give it a value, or remove the field")
	}
	c := &condition{values: len(values)}
	for _, value := range values {
		switch value := value.(type) {
		case []any:
			return nil, diag.Errorf("the list holds another list").WithRemedy("use strings, numbers, true, false, null or operators")
		case object:
			if err := c.addOperator(value); err != nil {
				return nil, err
			}
		default:
			c.tests = append(c.tests, c.equal(value))
		}
	}
	return c, nil
}

func (c *condition) addOperator(expression object) error {
	if len(expression) != 1 {
		return diag.Errorf("an operator's object needs exactly one key").WithRemedy("give each operator its own braces")
	}
	var t test
	var err error
	switch op, operand := expression[0].key, expression[0].value; op {
	case "exists":
		exists, ok := operand.(bool)
		if !ok {
			return diag.Errorf("exists is neither true nor false").WithRemedy("write one of them, without quotes")
		}
		c.present, c.absent = c.present || exists, c.absent || !exists
		return nil
	case "numeric":
		t, err = c.numeric(operand)
	case "anything-but":
		t, err = c.anythingBut(operand)
	case "prefix", "suffix":
		t, err = c.affix(op, operand)
	case ignoreCase, "wildcard", "cidr", "exactly":
		t, err = c.onString(op, operand)
	default:
		err = diag.Errorf("%q is not an operator", op).WithRemedy("use one of %s, in lower case", strings.Join(operators, ", "))
	}
	c.tests = append(c.tests, t)
	return err
}

func (c *condition) equal(want any) test {
	switch want := want.(type) {
	case float64:
		c.numbers = append(c.numbers, want)
	case string:
		// AWS compares addresses by value, however they are spelt.
		if address, err := netip.ParseAddr(want); err == nil {
			return ofAddress(func(a netip.Addr) bool { return a == address })
		}
	}
	return func(leaf any) bool { return leaf == want }
}

// affix is prefix or suffix, either of which may wrap equals-ignore-case.
func (c *condition) affix(op string, operand any) (test, error) {
	inner, wrapped := operand.(object)
	if !wrapped {
		return c.onString(op, operand)
	}
	if len(inner) == 1 && inner[0].key == ignoreCase {
		if want, ok := inner[0].value.(string); ok {
			t, err := c.onString(op, fold(want))
			return ofString(func(s string) bool { return t(fold(s)) }), err
		}
	}
	return nil, diag.Errorf(`%s holds an object that it cannot use`, op).WithRemedy(`give it a string, or {"%s": "text"}`, ignoreCase)
}

// onString compiles the operators that take one string.
func (c *condition) onString(op string, operand any) (test, error) {
	want, ok := operand.(string)
	if !ok {
		return nil, diag.Errorf("%s is not given a string", op).WithRemedy("give it one, in quotes")
	}
	switch op {
	case "prefix":
		return ofString(func(s string) bool { return strings.HasPrefix(s, want) }), nil
	case "suffix":
		return ofString(func(s string) bool { return strings.HasSuffix(s, want) }), nil
	case ignoreCase:
		return ofString(func(s string) bool { return strings.EqualFold(s, want) }), nil
	case "wildcard":
		w, err := parseWildcard(want)
		c.wildcards = append(c.wildcards, w)
		return ofString(w.matches), err
	case "cidr":
		block, err := netip.ParsePrefix(want)
		if err != nil {
			return nil, diag.Errorf("%q is not a CIDR block", want).WithRemedy("write one such as 10.0.0.0/24")
		}
		if block.IsSingleIP() {
			return nil, diag.Errorf("AWS refuses %q, a block of one address", want).WithRemedy("list the address as a plain string")
		}
		return ofAddress(block.Contains), nil
	}
	return func(leaf any) bool { return leaf == want }, nil
}

// anythingBut accepts every leaf, null included, but for those that it names.
func (c *condition) anythingBut(operand any) (test, error) {
	c.negations++
	op := ""
	if inner, ok := operand.(object); ok {
		if len(inner) != 1 || !slices.Contains([]string{"prefix", "suffix", "wildcard", ignoreCase}, inner[0].key) {
			return nil, diag.Errorf("anything-but holds an object that it cannot use").WithRemedy("give it one of prefix, suffix, wildcard or %s", ignoreCase)
		}
		op, operand = inner[0].key, inner[0].value
	}
	values, isList := operand.([]any)
	if !isList {
		values = []any{operand}
	}
	if op == "" && !allOf[string](values) && !allOf[float64](values) {
		return nil, diag.Errorf("anything-but holds a mixture, null, true or false").WithRemedy("give it only strings or only numbers")
	}
	if len(values) == 0 {
		return nil, diag.Errorf("anything-but has an empty list").WithRemedy("give it a value")
	}
	refused := make([]test, len(values))
	for i, value := range values {
		var err error
		switch {
		case op == "":
			refused[i] = c.equal(value)
		case value == "" && (op == "prefix" || op == "suffix"):
			err = diag.Errorf("anything-but has an empty %s", op).WithRemedy("give it at least one character")
		default:
			refused[i], err = c.onString(op, value)
		}
		if err != nil {
			return nil, err
		}
	}
	return func(leaf any) bool { return !passesAny(refused, leaf) }, nil
}

// numeric is one comparison, or a lower bound and then an upper one.
func (c *condition) numeric(operand any) (test, error) {
	malformed := diag.Errorf(`numeric is malformed`).WithRemedy(`write one comparison, such as ["<", 10], or a lower and then an upper bound, such as [">", 0, "<=", 5]`)
	terms, _ := operand.([]any)
	if len(terms) != 2 && len(terms) != 4 {
		return nil, malformed
	}
	var signs []string
	var bounds []float64
	for term := range slices.Chunk(terms, 2) {
		sign, _ := term[0].(string)
		bound, ok := term[1].(float64)
		if !ok || !slices.Contains([]string{"=", "<", "<=", ">", ">="}, sign) {
			return nil, malformed
		}
		signs, bounds = append(signs, sign), append(bounds, bound)
	}
	if len(signs) == 2 && (signs[0][0] != '>' || signs[1][0] != '<') {
		return nil, malformed
	}
	if len(bounds) == 2 && bounds[0] >= bounds[1] {
		return nil, diag.Errorf("the lower bound of numeric is not below the upper").WithRemedy("swap them, or use =")
	}
	c.numbers = append(c.numbers, bounds...)
	return func(leaf any) bool {
		n, ok := leaf.(float64)
		for i, sign := range signs {
			ok = ok && compares(n, sign, bounds[i])
		}
		return ok
	}, nil
}

func compares(n float64, sign string, bound float64) bool {
	switch {
	case n < bound:
		return sign[0] == '<'
	case n > bound:
		return sign[0] == '>'
	}
	return strings.HasSuffix(sign, "=")
}

func ofString(accept func(string) bool) test {
	return func(leaf any) bool {
		s, ok := leaf.(string)
		return ok && accept(s)
	}
}

func ofAddress(accept func(netip.Addr) bool) test {
	return ofString(func(s string) bool {
		address, err := netip.ParseAddr(s)
		return err == nil && accept(address)
	})
}

func passesAny(tests []test, leaf any) bool {
	return slices.ContainsFunc(tests, func(t test) bool { return t(leaf) })
}

func allOf[T any](values []any) bool {
	return !slices.ContainsFunc(values, func(v any) bool {
		_, ok := v.(T)
		return !ok
	})
}

func fold(s string) string { return strings.ToLower(strings.ToUpper(s)) }
