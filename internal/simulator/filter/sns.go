package filter

import (
	"encoding/json"
	"math"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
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
		return nil, diag.Errorf("the policy is larger than SNS's 256 KB").WithRemedy("shorten it")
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
			return diag.Errorf("the policy has %d keys and SNS allows %d", len(alt), maxPolicyKeys).WithRemedy("remove some")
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
		return diag.Errorf("the policy makes more than SNS's %d combinations (each key's values times its depth, multiplied together)", maxCombinations).WithRemedy("list fewer values")
	}
	if points > maxWildcardPoints {
		return diag.Errorf("the wildcards cost %d points and SNS allows %d", points, maxWildcardPoints).WithRemedy("use fewer")
	}
	return nil
}

func checkPolicyField(c *condition, nests bool) error {
	if c.depth > 1 && !nests {
		return diag.Errorf("a policy on attributes cannot be nested").WithRemedy("flatten it, or set FilterPolicyScope to MessageBody")
	}
	for _, n := range c.numbers {
		if math.Abs(n) > maxPolicyNumber {
			return diag.Errorf("SNS cannot compare %g", n).WithRemedy("keep numbers within a billion of zero")
		}
	}
	for _, w := range c.wildcards {
		if w.stars() > maxStars {
			return diag.Errorf("a wildcard has %d stars and SNS allows %d", w.stars(), maxStars).WithRemedy("use fewer")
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
