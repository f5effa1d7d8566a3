package filter

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

const maxPubSubFilter = 256 // bytes

// PubSub is a Google Cloud Pub/Sub subscription filter, which sees only
// attributes. An empty one passes everything.
//
//	expression = term { "AND" term } | term { "OR" term }
//	term       = [ "NOT" | "-" ] ( "(" expression ")" | test )
//	test       = "attributes:" key | "attributes." key ( "=" | "!=" ) string
//	           | "hasPrefix(" "attributes." key "," string ")"
func PubSub(source any) (Filter, error) {
	text, err := asText(source, "a Pub/Sub filter", `attributes.region = "eu"`)
	if err != nil {
		return nil, err
	}
	if text == "" {
		return everything, nil
	}
	if len(text) > maxPubSubFilter {
		return nil, diag.Errorf("the filter has %d bytes and Pub/Sub allows %d", len(text), maxPubSubFilter).WithRemedy("shorten it")
	}
	p := &pubSubParser{rest: text}
	f := p.expression()
	if p.skipSpace(); p.rest != "" {
		p.fail("join tests with AND or OR, in capitals")
	}
	if p.err != nil {
		return nil, p.err
	}
	return f, nil
}

// pubSubParser keeps its first error and then sees no more input.
type pubSubParser struct {
	rest string
	err  error
}

func (p *pubSubParser) expression() Filter {
	terms := []Filter{p.term()}
	joiner, other := "AND", "OR"
	if p.nextWord() == "OR" {
		joiner, other = other, joiner
	}
	for p.takeWord(joiner) {
		terms = append(terms, p.term())
	}
	if p.nextWord() == other {
		p.fail("add parentheses to mix AND with OR")
	}
	decisive := joiner == "OR" // the answer of one term that settles the whole
	return func(m Message) bool {
		return slices.ContainsFunc(terms, func(f Filter) bool { return f(m) == decisive }) == decisive
	}
}

func (p *pubSubParser) term() Filter {
	switch {
	case p.take("-"), p.takeWord("NOT"):
		return not(p.term())
	case p.take("("):
		f := p.expression()
		p.expect(")")
		return f
	case p.takeWord("hasPrefix"):
		p.expect("(", "attributes", ".")
		key := p.key()
		p.expect(",")
		prefix := p.quoted()
		p.expect(")")
		return onAttribute(key, func(value string) bool { return strings.HasPrefix(value, prefix) })
	case p.takeWord("attributes"):
		return p.comparison()
	}
	p.fail(`write attributes:key, attributes.key = "value" or hasPrefix(attributes.key, "start")`)
	return nil
}

func (p *pubSubParser) comparison() Filter {
	if p.take(":") {
		return onAttribute(p.key(), func(string) bool { return true })
	}
	p.expect(".")
	key := p.key()
	negated := p.take("!=")
	if !negated && !p.take("=") {
		p.fail("compare with = or !=, and quote a key that holds more than letters, digits, - and _")
	}
	want := p.quoted()
	equal := onAttribute(key, func(value string) bool { return value == want })
	if negated {
		return not(equal) // so a message without the attribute passes
	}
	return equal
}

func (p *pubSubParser) key() string {
	if word := p.nextWord(); word != "" {
		p.take(word)
		return word
	}
	return p.quoted()
}

func (p *pubSubParser) quoted() string {
	p.skipSpace()
	literal, err := strconv.QuotedPrefix(p.rest)
	if err != nil || literal[0] != '"' {
		p.fail("write a string in double quotes there")
		return ""
	}
	p.take(literal)
	s, _ := strconv.Unquote(literal) // QuotedPrefix has checked it
	return s
}

func (p *pubSubParser) nextWord() string {
	p.skipSpace()
	const wordBytes = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"
	return strings.TrimSuffix(p.rest, strings.TrimLeft(p.rest, wordBytes))
}

func (p *pubSubParser) takeWord(word string) bool { return p.nextWord() == word && p.take(word) }

func (p *pubSubParser) take(token string) (found bool) {
	p.skipSpace()
	p.rest, found = strings.CutPrefix(p.rest, token)
	return found
}

func (p *pubSubParser) expect(tokens ...string) {
	for _, token := range tokens {
		if !p.take(token) {
			p.fail(fmt.Sprintf("write %q there", token))
		}
	}
}

func (p *pubSubParser) skipSpace() { p.rest = strings.TrimLeft(p.rest, " \t\r\n") }

func (p *pubSubParser) fail(remedy string) {
	switch {
	case p.err != nil:
	case p.rest == "":
		p.err = diag.Errorf("the filter ends too soon").WithRemedy("%s", remedy)
	default:
		p.err = diag.Errorf("the filter cannot be read from `%s`", p.rest).WithRemedy("%s", remedy)
	}
	p.rest = ""
}

// onAttribute tests an attribute as the string that Pub/Sub would carry.
func onAttribute(key string, accept func(string) bool) Filter {
	return func(m Message) bool {
		value, ok := m.Headers[key]
		if n, isNumber := value.(float64); isNumber {
			value = strconv.FormatFloat(n, 'f', -1, 64)
		}
		return ok && accept(fmt.Sprint(value))
	}
}

func not(f Filter) Filter {
	return func(m Message) bool { return !f(m) }
}
