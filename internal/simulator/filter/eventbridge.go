package filter

import (
	"unicode/utf8"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

const (
	maxEventPattern = 4096 // characters
	// AWS does not publish its limit on wildcard complexity. It is known to
	// accept a pattern that measures 7 and to refuse one that measures 10.
	refusedComplexity = 10
)

// EventBridge is an event pattern. The message's body is the whole event.
func EventBridge(source any) (Filter, error) {
	text, err := jsonText(source)
	if err != nil {
		return nil, err
	}
	if n := utf8.RuneCountInString(text); n > maxEventPattern {
		return nil, diag.Errorf("the pattern has %d characters and EventBridge allows %d", n, maxEventPattern).WithRemedy("split it between rules")
	}
	pattern, err := readOrdered(text, `{"source": ["orders"]}`)
	if err != nil {
		return nil, err
	}
	alts, err := compilePattern(pattern)
	if err != nil {
		return nil, err
	}
	measured := map[*condition]bool{} // alternatives share their conditions
	for _, alt := range alts {
		for _, c := range alt {
			if !measured[c] && complexity(c.wildcards, refusedComplexity) >= refusedComplexity {
				return nil, diag.Errorf("the wildcards are too complex for EventBridge").WithRemedy("use fewer stars, or fewer repeated sequences after a star")
			}
			measured[c] = true
		}
	}
	events := newMatcher(alts, func(any) bool { return true })
	return func(m Message) bool {
		event, ok := m.object()
		return events.matches(event) && (ok || m.Body == nil)
	}, nil
}
