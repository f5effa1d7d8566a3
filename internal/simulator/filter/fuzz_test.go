package filter

import (
	"encoding/json"
	"strings"
	"testing"
)

// fuzzLanguages asks that no input panics, that an error carries its remedy,
// and that an answer does not depend on map order.
func fuzzLanguages(f *testing.F, languages ...language) {
	f.Helper()
	f.Fuzz(func(t *testing.T, source, input string) {
		m := Message{Subject: input, Body: input}
		_ = json.Unmarshal([]byte(input), &m.Headers) // other input has no headers
		for _, compile := range languages {
			got := answer(compile, source, m)
			if got != "yes" && got != "no" && !strings.Contains(got, "; ") {
				t.Errorf("the error %q has no remedy", got)
			}
			if again := answer(compile, source, m); again != got {
				t.Errorf("got %q, then %q", got, again)
			}
		}
	})
}

func FuzzJSONLanguages(f *testing.F) {
	f.Add(`{"a":{"b":[{"anything-but":{"wildcard":["x*y"]}},null]},"$or":[{"c":[{"numeric":[">",1,"<",3]}]},{"d":[{"exists":false}]}]}`, `{"a":[{"b":"z"}],"c":2}`)
	f.Add(`{"a.b":[{"cidr":"10.0.0.0/8"},{"prefix":{"equals-ignore-case":"x"}}]}`, `{"a.b":{"Type":"Number","Value":"1"}}`)
	f.Add(`{"x-match":"any","a":[1]}`, `{"a":[1]}`)
	fuzzLanguages(f, EventBridge, SNSAttributes, SNSBody, Headers)
}

func FuzzTextLanguages(f *testing.F) {
	f.Add(`NOT (attributes:a OR hasPrefix(attributes."b", "\x41")) AND attributes.c != "d"`, `{"c":1}`)
	f.Add(`a.*.[^b-d]\?.>`, `a.b.e?.f`)
	fuzzLanguages(f, PubSub, NATS, Glob)
}

// A subject without wildcards overlaps a pattern exactly when it matches it.
func FuzzTopic(f *testing.F) {
	f.Add("#.a.*.#", "b.a.c")
	f.Fuzz(func(t *testing.T, pattern, subject string) {
		subject = strings.NewReplacer("*", "s", "#", "h").Replace(subject)
		if match, overlap := Topic(pattern)(withSubject(subject)), Overlap(pattern, subject); match != overlap {
			t.Errorf("match = %v, overlap = %v", match, overlap)
		}
	})
}
