package settings

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// nesting joins the keys of nested native settings, whose own names hold dots.
const nesting = "/"

// spelling reduces AckWait, ack_wait and ack-wait to one name. It drops a leading
// "x-" too, so that a RabbitMQ policy key matches the queue argument.
func spelling(name string) string {
	name = strings.TrimPrefix(strings.ToLower(strings.TrimSpace(name)), "x-")
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("-_. #"+nesting, r) {
			return -1
		}
		return r
	}, name)
}

func isNamed(f *catalog.Fact, name string) bool {
	name = spelling(name)
	same := func(own string) bool { return own != "" && spelling(own) == name }
	return same(f.Name) || slices.ContainsFunc(f.Also, same)
}

// named finds a setting by the broker's name for it. Where one call serves
// two purposes, the kind of value decides.
func (s *Set) named(name string, raw any) (found *catalog.Fact) {
	_, isBool := raw.(bool)
	for _, key := range s.Keys() {
		if f := s.facts[key.name]; s.takes(f) && isNamed(f, name) && (found == nil || isBool == (f.Type == "bool")) {
			found = f
		}
	}
	if i := slices.IndexFunc(s.covered, func(f *catalog.Fact) bool { return isNamed(f, name) }); found == nil && i >= 0 {
		return s.covered[i]
	}
	return found
}

// giveNative reads native settings. Nested ones come first, so that a plain key overrides them.
func (s *Set) giveNative(prefix string, native map[string]any) {
	names := slices.Sorted(maps.Keys(native))
	for _, nested := range []bool{true, false} {
		for _, name := range names {
			if inner := s.section(name, native[name]); inner != nil && nested {
				s.giveNative(prefix+name+nesting, inner)
			} else if inner == nil && !nested {
				s.giveOne(prefix, name, native[name])
			}
		}
	}
}

// section returns a value as further settings, unless it is one setting's value.
func (s *Set) section(name string, raw any) map[string]any {
	inner, _ := raw.(map[string]any)
	switch v := raw.(type) {
	case string:
		if json.Unmarshal([]byte(v), &inner) != nil {
			return nil
		}
	case []any: // A list names the switches that are on.
		inner = map[string]any{}
		for _, item := range v {
			if f := s.named(fmt.Sprint(item), true); f == nil || f.Type != "bool" {
				return nil
			}
			inner[fmt.Sprint(item)] = true
		}
	}
	f := s.named(name, raw)
	if f == nil && spelling(name) != "filter" || f != nil && f.Type == "duration" {
		return inner
	}
	for key, v := range inner {
		if leaf := s.named(key, v); leaf != nil && leaf.Type == "count" && f != nil && f.Key != "filter" {
			return inner
		}
	}
	return nil
}

func (s *Set) giveOne(prefix, name string, raw any) {
	f := s.named(prefix+name, raw)
	if f == nil {
		f = s.named(name, raw)
	}
	v := &value{raw: raw, owner: s, written: "native" + nesting + prefix + name, native: true, fact: f}
	switch {
	case raw == nil:
	case f == nil:
		v.text = fmt.Sprint(raw)
		s.rejectMisspelt(v, name)
		s.given[v.written] = v
	default:
		text, err := fromNative(f, raw)
		if err != nil {
			problem := diag.From(err)[0]
			s.report.Problems.Add(v.pos(), name+": "+problem.What, problem.Remedy)
		} else if v.text = text; text != "" {
			s.given[f.Key] = v
		}
	}
}

// rejectMisspelt reports a name that no broker has and that is a likely typo of one of this broker's.
func (s *Set) rejectMisspelt(v *value, name string) {
	if s.clientWith(name) != nil {
		return
	}
	for _, b := range s.report.brokers.Whole().Brokers {
		for _, f := range b.Settings {
			if isNamed(f, name) {
				return
			}
		}
	}
	for _, key := range s.Keys() {
		if own := s.facts[key.name].Name; isTypo(spelling(name), spelling(own)) {
			s.report.Problems.Add(v.pos(), s.Broker.Name+" has no setting "+yamlfile.Quote(name), `did you mean "`+own+`"?`)
			return
		}
	}
}

// isTypo says whether two long names differ only within two neighbouring letters.
// A looser test would mistake real settings that are not modelled for typos.
func isTypo(a, b string) bool {
	if len(b) < 7 {
		return false
	}
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return max(len(a), len(b)) == 1 || len(a) == 2 && b == a[1:]+a[:1]
}

var units = map[string]time.Duration{"ns": time.Nanosecond, "ms": time.Millisecond, "s": time.Second, "m": time.Minute}

// fromNative writes a native value in the shared vocabulary; "" leaves the default.
func fromNative(f *catalog.Fact, raw any) (string, error) {
	text := strings.TrimSpace(fmt.Sprint(raw))
	number, isNumber := raw.(float64)
	if isNumber {
		text = strconv.FormatFloat(number, 'f', -1, 64)
	} else {
		number, isNumber = yamlfile.ParseNumber(text)
	}
	if shared, isWord := f.Choices[strings.ToLower(text)]; isWord && f.Type == "duration" {
		return shared, nil
	}
	switch {
	case f.Type == "text":
		if _, isText := raw.(string); isText || text == "" {
			return yamlfile.Quote(text), nil
		}
		return text, nil
	case f.Key == Assignor.name:
		return fromAssignors(f, raw, text)
	case f.Type == "choice":
		return fromChoice(f, text)
	case f.Type == "bool":
		if on, ok := yamlfile.ParseBool(text); ok {
			return strconv.FormatBool(on), nil
		}
		return "", diag.Problem{What: yamlfile.Quote(text) + " is not a switch", Remedy: "write true or false"}
	case isNumber && number == 0 && f.Zero == "default":
		return "", nil
	case isNumber && (number == -1 || number == 0 && f.Zero == "unlimited"):
		return "unlimited", nil
	case f.Type == "count":
		n, err := scenario.ParseCount(text)
		return toShared(f, n.String()), err
	case f.Type == "size":
		size, err := scenario.ParseSize(text)
		return size.String(), err
	}
	return fromDurations(f, raw, text)
}

func fromChoice(f *catalog.Fact, text string) (string, error) {
	words := slices.Sorted(maps.Keys(f.Choices))
	// A class may be written with its package, and a policy with its suffix.
	word := spelling(text[strings.LastIndexByte(text, '.')+1:])
	for _, own := range words {
		if spelling(own) == word || spelling(own)+"policy" == word {
			return f.Choices[own], nil
		}
	}
	return "", diag.Problem{What: yamlfile.Quote(text) + " is not a value that is modelled", Remedy: diag.Suggest(text, words)}
}

// fromAssignors reads Kafka's list of assignors. The first one assigns, but
// rebalances are cooperative only if every one in the list is.
func fromAssignors(f *catalog.Fact, raw any, text string) (first string, err error) {
	for _, item := range listItems(raw, text) {
		choice, err := fromChoice(f, strings.TrimSpace(fmt.Sprint(item)))
		switch {
		case err != nil:
			return "", err
		case first == "":
			first = choice
		case first == "cooperative" && choice != first:
			first = "sticky"
		}
	}
	return first, nil
}

// listItems reads a list in brackets, or one that is separated by commas.
func listItems(raw any, text string) []any {
	items, isList := raw.([]any)
	if !isList {
		for part := range strings.SplitSeq(text, ",") {
			items = append(items, part)
		}
	}
	return items
}

func fromDurations(f *catalog.Fact, raw any, text string) (string, error) {
	items := []any{text}
	if f.Type == "durations" {
		items = listItems(raw, text)
	}
	parts := make([]string, len(items))
	for i, item := range items {
		written := fmt.Sprint(item)
		if n, bare := yamlfile.ParseNumber(written); bare && units[f.Unit] != 0 {
			written = strconv.FormatFloat(n, 'f', -1, 64) + f.Unit
		}
		d, err := scenario.ParseDuration(written)
		if err != nil {
			return "", err
		}
		parts[i] = d.String()
	}
	return strings.Join(parts, ","), nil
}

// toNative is the inverse of fromNative.
func toNative(f *catalog.Fact, text string) string {
	// Of several words with one meaning, the default and the shared word itself come first.
	for _, own := range append([]string{f.Value, strings.ToUpper(text)}, slices.Sorted(maps.Keys(f.Choices))...) {
		if meaning, has := f.Choices[own]; has && meaning == text {
			return strconv.Quote(own)
		}
	}
	switch {
	case text == "unlimited":
		return "-1"
	case f.Type == "count":
		return strconv.Itoa(count(text) - f.Offset)
	case f.Type == "duration" && units[f.Unit] >= time.Millisecond:
		return strconv.FormatFloat(math.Ceil(float64(duration(text))/float64(units[f.Unit])), 'f', 0, 64)
	}
	return text
}

// Translate returns the shared key and value for a native setting, or zero values for what it cannot read.
func (s *Set) Translate(name string, raw any) (key Key, text string) {
	f := s.named(name, raw)
	if f == nil {
		return Key{}, ""
	}
	key, _ = Lookup(f.Key)
	text, _ = fromNative(f, raw)
	return key, text
}
