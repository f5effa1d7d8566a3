package filter

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// wildcard is the operand of AWS's wildcard operator: bytes, and stars.
type wildcard []int16

const star = -1

func parseWildcard(text string) (wildcard, error) {
	var w wildcard
	for i := 0; i < len(text); i++ {
		item, next := int16(text[i]), byte(0)
		if i+1 < len(text) {
			next = text[i+1]
		}
		switch {
		case item == '*' && next == '*':
			return nil, diag.Errorf("the wildcard %q has two stars in a row", text).WithRemedy("use one")
		case item == '*':
			item = star
		case item == '\\' && next != '*' && next != '\\':
			return nil, diag.Errorf("the wildcard %q has a stray backslash", text).WithRemedy("escape only a star or another backslash")
		case item == '\\':
			item = int16(next)
			i++
		}
		w = append(w, item)
	}
	return w, nil
}

func (w wildcard) matches(s string) bool {
	return matchRuns(len(w), len(s),
		func(i int) bool { return w[i] == star },
		func(i, j int) bool { return w[i] == int16(s[j]) })
}

func (w wildcard) stars() int { return len(w) - len(w.literal()) }

// literal is the shortest text that w matches.
func (w wildcard) literal() wildcard {
	return slices.DeleteFunc(slices.Clone(w), func(item int16) bool { return item == star })
}

// complexity is Event Ruler's measure of one field's wildcards: the most
// prefixes of them that one input matches at once. The inputs tried are the
// wildcards' own texts, and counting stops at limit.
func complexity(wildcards []wildcard, limit int) int {
	most := 0
	for _, source := range wildcards {
		// live[k] holds the lengths of the prefixes of wildcards[k] that match so far.
		live := make([][]int, len(wildcards))
		for k, w := range wildcards {
			live[k] = w.enter(nil, 0)
		}
		for _, b := range source.literal() {
			total := 0
			for k, w := range wildcards {
				live[k] = w.advance(live[k], b)
				total += len(live[k])
			}
			if most = max(most, total); most >= limit {
				return limit
			}
		}
	}
	return most
}

func (w wildcard) advance(live []int, b int16) []int {
	var next []int
	for _, n := range live {
		if n > 0 && w[n-1] == star {
			next = w.enter(next, n)
		}
		if n < len(w) && w[n] == b {
			next = w.enter(next, n+1)
		}
	}
	return next
}

// enter adds the prefix of length n, and with it a star that follows.
func (w wildcard) enter(live []int, n int) []int {
	if !slices.Contains(live, n) {
		live = append(live, n)
	}
	if n < len(w) && w[n] == star {
		return w.enter(live, n+1)
	}
	return live
}
