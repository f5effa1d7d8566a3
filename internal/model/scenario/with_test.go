package scenario

import (
	"reflect"
	"strings"
	"testing"
	"time"
)

const changeable = `
broker: kafka
producers: [{count: 10, rate: 5/s}, {count: 3}]
groups:
  - {name: billing, workers: 2, filter: a.*, native: {Max.Poll.Records: 5, other: 1}, handler: {time: 1s, fail_first: {1: 2}}}
  - {name: a.b, retry: {delay: 1s}, dead_letter: true}
events: [{at: 1s, crash: billing/2}]
expect: {billing.lost: 0}
`

func TestWithGivesWhatParseGives(t *testing.T) {
	for want, change := range map[string]Change{
		"groups.billing.workers=4":                    {"groups.billing.workers", 4},
		"groups.a.b.retry.jitter=full":                {"groups.a.b.retry.jitter", "full"},
		"groups.1.retry.delay=90s":                    {"groups.1.retry.delay", 90 * time.Second},
		"groups.1.retry.delay=null":                   {"groups.1.retry.delay", nil},
		"groups.*.prefetch=unlimited":                 {"groups.*.prefetch", Unlimited},
		"groups.2.dead_letter=false":                  {"groups.2.dead_letter", false},
		"groups.1.native.other=null":                  {"groups.1.native.other", nil},
		`groups.1.native.other="no"`:                  {"groups.1.native.other", "no"},
		"groups.1.handler.fail_first.1=3":             {"groups.1.handler.fail_first.1", 3},
		"groups.1.handler.poison=[1, 2]":              {"groups.1.handler.poison", []int{1, 2}},
		"groups.1.handler.time={p50: 1s, p99: 2s}":    {"groups.1.handler.time", YAML("{p50: 1s, p99: 2s}")},
		"topics.main.partitions=6":                    {"topics.main.partitions", 6},
		"producers.*.rate=null":                       {"producers.*.rate", nil},
		"producers.1=null":                            {"producers.1", nil},
		"expect=null":                                 {"expect", nil},
		"events.2={at: 2s, for: 1m, outage: billing}": {"events.2", map[string]any{"at": 2 * time.Second, "for": time.Minute, "outage": "billing"}},
		`events=[{at: 0s, stall: billing/1}]`:         {"events", []any{map[string]any{"at": Duration(0), "stall": "billing/1"}}},
	} {
		if change.String() != want {
			t.Errorf("the change is written %s, want %s", change, want)
		}
		s, _ := Parse("s", []byte(changeable))
		untouched, _ := Parse("s", []byte(changeable))
		got, err := s.With(change)
		parsed, parseErr := Parse("s", []byte(changeable), want)
		if err != nil || parseErr != nil {
			t.Fatal(want, err, parseErr)
		}
		if got.positions, parsed.positions = nil, nil; !reflect.DeepEqual(got, parsed) {
			t.Errorf("%s: With gives\n%+v\nand Parse\n%+v", want, got, parsed)
		}
		if !reflect.DeepEqual(s, untouched) {
			t.Errorf("%s changed the original", want)
		}
	}
}

func TestWithChecksTheResult(t *testing.T) {
	s, _ := Parse("s", []byte(changeable))
	for want, change := range map[string]Change{
		"has no worker 2":     {"groups.billing.workers", 1},
		"above the limit":     {"groups.billing.workers", 1_000_000},
		`ack cannot be "may"`: {"groups.billing.ack", "may"},
		"there is no item":    {"groups.nobody.workers", 1},
		"is not a setting":    {"groups.billing.filter", "b"},
		"no topic named":      {"groups.billing.dead_letter", "nowhere"},
	} {
		if _, err := s.With(change); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", change, err, want)
		}
	}
}
