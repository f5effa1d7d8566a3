package filter

import (
	"encoding/json"
	"strings"
	"testing"
)

type language func(any) (Filter, error)

// example is a filter, an input, and the answer: yes, no, or words of the error.
type example struct{ filter, input, want string }

func answer(compile language, source any, m Message) string {
	f, err := compile(source)
	switch {
	case err != nil:
		return err.Error()
	case f(m):
		return "yes"
	}
	return "no"
}

func check(t *testing.T, compile language, message func(string) Message, examples []example) {
	t.Helper()
	for _, e := range examples {
		got := answer(compile, e.filter, message(e.input))
		ok := got == e.want
		if e.want != "yes" && e.want != "no" {
			ok = strings.Contains(got, e.want) && strings.Contains(got, "; ")
		}
		if !ok {
			t.Errorf("%.200s on %s: got %q; want %q", e.filter, e.input, got, e.want)
		}
	}
}

func withSubject(s string) Message { return Message{Subject: s} }
func withBody(s string) Message    { return Message{Body: s} }

func withHeaders(s string) (m Message) {
	if err := json.Unmarshal([]byte(s), &m.Headers); err != nil {
		panic(err)
	}
	return m
}

func topic(pattern any) (Filter, error) { return Topic(pattern.(string)), nil }

func TestTopic(t *testing.T) {
	check(t, topic, withSubject, []example{
		{"*.orange.*", "quick.orange.rabbit", "yes"},
		{"*.orange.*", "quick.orange.new.rabbit", "no"},
		{"lazy.#", "lazy", "yes"},
		{"a.#.b", "a.b", "yes"},
		{"#.b.#", "b.c.c", "yes"},
		{"#.#", "", "yes"},
		{"*", "", "no"},
		{"", "", "yes"},
		{"a.*.b", "a..b", "yes"},
		{"a*", "ab", "no"},
		{"a", "*", "no"},
		{strings.Repeat("#.a.", 60) + "b", strings.Repeat("a.", 200) + "c", "no"},
	})
	if !Direct("a.*")(withSubject("a.*")) || Direct("a.*")(withSubject("a.b")) {
		t.Error("a direct key must match only itself")
	}
}

// Two patterns of up to three words that overlap do so on a subject of up to four.
func TestOverlapAgreesWithTryingEverySubject(t *testing.T) {
	spell := func(length int, alphabet ...string) []string {
		all := []string{""}
		for i := 0; len(words(all[i])) < length; i++ {
			for _, word := range alphabet {
				all = append(all, strings.TrimPrefix(all[i]+"."+word, "."))
			}
		}
		return all
	}
	patterns, subjects := spell(3, "a", "b", "*", "#"), spell(4, "a", "b")
	for _, a := range patterns {
		for _, b := range patterns {
			first, second, want := Topic(a), Topic(b), false
			for _, s := range subjects {
				want = want || first(withSubject(s)) && second(withSubject(s))
			}
			if Overlap(a, b) != want {
				t.Errorf("Overlap(%q, %q) is not %v", a, b, want)
			}
		}
	}
}

func TestNATS(t *testing.T) {
	check(t, NATS, withSubject, []example{
		{"time.*.east", "time.us.east", "yes"},
		{"time.*", "time.us.east", "no"},
		{"time.us.>", "time.us.east.atlanta", "yes"},
		{"a.>", "a", "no"},
		{"a.#", "a.b", "no"},
		{"A", "a", "no"},
		{"a*", "ab", "no"},
		{"a.>.b", "", "not the last"},
		{"a..b", "", "empty token"},
		{"a b", "", "white space"},
	})
}

func TestGlob(t *testing.T) {
	check(t, Glob, withSubject, []example{
		{"h?llo", "hallo", "yes"},
		{"h*llo", "hllo", "yes"},
		{"h[ae]llo", "hillo", "no"},
		{"h[^e]llo", "hallo", "yes"},
		{"h[^e]llo", "hello", "no"},
		{"h[c-a]llo", "hbllo", "yes"},
		{`a\*`, "ab", "no"},
		{`a\*`, "a*", "yes"},
		{`[\]]`, "]", "yes"},
		{"a[bc", "ac", "yes"},
		{"orders.*", "orders.eu.new", "yes"},
		{"orders.*", "orders", "no"},
		{strings.Repeat("a*", 100) + "b", strings.Repeat("a", 500), "no"},
	})
}

func TestHeaders(t *testing.T) {
	check(t, Headers, withHeaders, []example{
		{`{"a":1,"b":"x"}`, `{"a":1,"b":"x","c":2}`, "yes"},
		{`{"a":1,"b":"x"}`, `{"a":1}`, "no"},
		{`{"a":1}`, `{"a":"1"}`, "no"},
		{`{"x-match":"any","a":1,"b":"x"}`, `{"a":1}`, "yes"},
		{`{"a":null}`, `{"a":7}`, "yes"},
		{`{"a":null}`, `{}`, "no"},
		{`{"x-a":1}`, `{}`, "yes"},
		{`{"x-match":"any","x-a":1}`, `{"x-a":1}`, "no"},
		{`{"x-match":"all-with-x","x-a":1}`, `{}`, "no"},
		{`{"x-match":"any-with-x","x-a":1}`, `{"x-a":1}`, "yes"},
		{`{"x-match":["all"]}`, `{}`, "x-match"},
		{`a=1`, `{}`, "not valid JSON"},
	})
}

func TestPubSub(t *testing.T) {
	const com = `{"name":"com","iana.org/tag":"みんな","retry-count":3}`
	check(t, PubSub, withHeaders, []example{
		{``, `{}`, "yes"},
		{`attributes:name`, com, "yes"},
		{`NOT attributes:name`, com, "no"},
		{`-attributes:name`, `{}`, "yes"},
		{`attributes.name = "com"`, com, "yes"},
		{`attributes.name = "COM"`, com, "no"},
		{`attributes.name != "com"`, `{}`, "yes"},
		{`attributes.retry-count="3"`, com, "yes"},
		{`hasPrefix(attributes.name, "co")`, com, "yes"},
		{`hasPrefix(attributes.other, "")`, com, "no"},
		{`attributes."iana.org/tag" = "\u307F\u3093\u306A"`, com, "yes"},
		{`NOT attributes:name OR attributes:name`, com, "yes"},
		{`attributes:name AND (attributes:a OR attributes:b)`, com, "no"},
		{`attributes:a AND attributes:b OR attributes:c`, com, "parentheses"},
		{`attributes:a and attributes:b`, com, "capitals"},
		{`attributes.name = com`, com, "double quotes"},
		{`attributes.n > "1"`, com, "= or !="},
		{`data = "x"`, com, "attributes:key"},
		{`(attributes:a`, com, "ends too soon"},
		{`attributes:` + strings.Repeat("a", 246), com, "256"},
	})
}

func TestDecodedFiltersReadLikeText(t *testing.T) {
	pattern := map[string]any{"n": []any{map[string]any{"numeric": []any{"<", 5}}}}
	if got := answer(EventBridge, pattern, Message{Body: map[string]any{"n": 4.0}}); got != "yes" {
		t.Errorf("a decoded pattern: got %q", got)
	}
	if got := answer(NATS, pattern, Message{}); !strings.Contains(got, "is text") {
		t.Errorf("a map for a subject: got %q", got)
	}
}
