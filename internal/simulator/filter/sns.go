package filter

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
)

// SNS's limits on one filter policy.
const (
	maxPolicyBytes    = 256 << 10
	maxPolicyKeys     = 5
	maxCombinations   = 150
	maxPolicyNumber   = 1e9
	maxStars          = 3
	maxWildcardPoints = 100
)

// SNSAttributes is a filter policy on message attributes. A header is a plain
// value, or typed as {Type, Value} or {DataType, StringValue}.
func SNSAttributes(source any) (Filter, error) {
	return snsPolicy(source, false, func(m Message) map[string]any {
		attributes := map[string]any{}
		for name, header := range m.Headers {
			if value, ok := attributeValue(header); ok {
				attributes[name] = value
			}
		}
		return attributes
	})
}

// SNSBody is a filter policy on the message body, which must be a JSON object.
func SNSBody(source any) (Filter, error) {
	return snsPolicy(source, true, func(m Message) map[string]any {
		body, _ := m.object()
		return body
	})
}

func snsPolicy(source any, nests bool, scope func(Message) map[string]any) (Filter, error) {
	text, err := jsonText(source)
	if err != nil {
		return nil, err
	}
	if len(text) > maxPolicyBytes {
		return nil, errors.New("the policy is larger than SNS's 256 KB; shorten it")
	}
	pattern, err := readOrdered(text, `{"region": ["eu"]}`)
	if err != nil {
		return nil, err
	}
	if len(pattern) == 0 { // {} is how a policy is removed
		return everything, nil
	}
	alts, err := compilePattern(pattern)
	if err != nil {
		return nil, err
	}
	if err := checkPolicy(alts, nests); err != nil {
		return nil, err
	}
	policy := newMatcher(alts, func(leaf any) bool { return leaf != nil && leaf != "" })
	return func(m Message) bool {
		// With nothing to look at, even {"exists": false} does not match.
		fields := scope(m)
		return len(fields) > 0 && policy.matches(fields)
	}, nil
}

func checkPolicy(alts []alternative, nests bool) error {
	combinations, points := 0, 0
	counted := map[*condition]bool{}
	for _, alt := range alts {
		if len(alt) > maxPolicyKeys {
			return fmt.Errorf("the policy has %d keys and SNS allows %d; remove some", len(alt), maxPolicyKeys)
		}
		product := 1
		for _, c := range alt.conditions() {
			product = min(product*c.values*c.depth, maxCombinations+1)
			if counted[c] {
				continue
			}
			counted[c] = true
			if err := checkPolicyField(c, nests); err != nil {
				return err
			}
			points += wildcardPoints(c)
		}
		combinations += product
	}
	if combinations > maxCombinations {
		return fmt.Errorf("the policy makes more than SNS's %d combinations (each key's values times its depth, multiplied together); list fewer values", maxCombinations)
	}
	if points > maxWildcardPoints {
		return fmt.Errorf("the wildcards cost %d points and SNS allows %d; use fewer", points, maxWildcardPoints)
	}
	return nil
}

func checkPolicyField(c *condition, nests bool) error {
	if c.depth > 1 && !nests {
		return errors.New("a policy on attributes cannot be nested; flatten it, or set FilterPolicyScope to MessageBody")
	}
	for _, n := range c.numbers {
		if math.Abs(n) > maxPolicyNumber {
			return fmt.Errorf("SNS cannot compare %g; keep numbers within a billion of zero", n)
		}
	}
	for _, w := range c.wildcards {
		if w.stars() > maxStars {
			return fmt.Errorf("a wildcard has %d stars and SNS allows %d; use fewer", w.stars(), maxStars)
		}
	}
	return nil
}

// wildcardPoints is a field's cost: a point for a lone star or an anything-but,
// three for each of several stars, all times the number of patterns.
func wildcardPoints(c *condition) int {
	if len(c.wildcards) == 0 {
		return 0
	}
	points := c.negations
	for _, w := range c.wildcards {
		if stars := w.stars(); stars > 1 {
			points += 3 * stars
		} else {
			points += stars
		}
	}
	return points * c.values
}

// attributeValue returns what a policy sees of a header: nothing, if it is binary.
func attributeValue(header any) (any, bool) {
	typed, ok := header.(map[string]any)
	if !ok {
		return header, true
	}
	kind, _ := typed["Type"].(string)
	value := typed["Value"]
	if dataType, ok := typed["DataType"].(string); ok {
		kind, value = dataType, typed["StringValue"]
	}
	switch base, _, _ := strings.Cut(kind, "."); {
	case base == "Number", kind == "String.Array":
		if text, ok := value.(string); ok && json.Unmarshal([]byte(text), &value) != nil {
			return nil, false
		}
		return value, true
	case base == "String":
		return value, true
	}
	return nil, false
}
