package filter

import (
	"errors"
	"fmt"
	"unicode/utf8"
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
		return nil, fmt.Errorf("the pattern has %d characters and EventBridge allows %d; split it between rules", n, maxEventPattern)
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
				return nil, errors.New("the wildcards are too complex for EventBridge; use fewer stars, or fewer repeated sequences after a star")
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
