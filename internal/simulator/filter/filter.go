// Package filter implements the brokers' languages for choosing which messages
// a group gets. A filter is checked once and then tests any number of messages,
// in time that is polynomial in its size and the message's.
//
// A constructor takes the filter as text or, where the language is JSON, also
// as a decoded map. Its errors read "what is wrong; what to do".
package filter

import (
	"encoding/json"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// Message is what routing looks at. Values are as encoding/json decodes them.
type Message struct {
	Subject string
	Headers map[string]any
	// Body may be a string that holds JSON.
	Body any
}

// Filter reports whether a message passes.
type Filter func(Message) bool

func everything(Message) bool { return true }

// object returns the body as a JSON object, if it is one.
func (m Message) object() (map[string]any, bool) {
	body := m.Body
	if s, ok := body.(string); ok && json.Unmarshal([]byte(s), &body) != nil {
		return nil, false
	}
	fields, ok := body.(map[string]any)
	return fields, ok
}

// asText returns a filter that must be written as text.
func asText(source any, what, example string) (string, error) {
	s, ok := source.(string)
	if !ok {
		return "", diag.Errorf("%s is text", what).WithRemedy("write it in quotes, such as '%s'", example)
	}
	return tidy(s), nil
}

func tidy(s string) string {
	return strings.TrimSpace(strings.TrimPrefix(s, "\uFEFF"))
}
