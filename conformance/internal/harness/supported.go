package harness

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// maxMessages keeps a test short, as it runs in real time.
const maxMessages = 10_000

// understood lists the keys that the harness and the drivers act on. Any other
// is refused, because a test that left it out would seem to have checked it.
var understood = strings.Fields(`version title description broker seed until topics producers groups events expect
	name partitions retention max_length overflow dedup_window routing bindings native
	topic count start rate arrivals subject headers body size keys priority ttl delay dedup_id
	filter actor workers concurrency prefetch max_in_flight join_at start_from ordered subscription
	ack ack_timeout extend on_failure retry max_deliveries dead_letter priorities handler
	multiplier max_delay time fail_rate poison fail_first idempotent publish`)

// Supported says why a scenario cannot be run on a real broker, if it cannot.
func Supported(s *scenario.Scenario) error {
	var problems []error
	refuse := func(when bool, what string) {
		if when {
			problems = append(problems, fmt.Errorf("%s cannot be run on a real broker; leave it out", what))
		}
	}
	refuseOtherKeys := func(section any) {
		for field, value := range reflect.ValueOf(section).Fields() {
			key, _, _ := strings.Cut(field.Tag.Get("yaml"), ",")
			refuse(key != "" && key != "-" && !value.IsZero() && !slices.Contains(understood, key), key)
		}
	}
	refuseOtherKeys(*s)
	for _, t := range s.Topics {
		refuseOtherKeys(t)
		refuse(t.Broker != "" && t.Broker != s.Broker, "a topic on another broker")
	}
	total := 0
	for _, p := range s.Producers {
		refuseOtherKeys(p)
		total += p.Count
		refuse(p.Keys != nil && p.Keys.Skew != 0, "keys.skew")
		refuse(p.Rate != nil && len(p.Rate.Curve) > 0, "a rate that changes")
	}
	refuse(total > maxMessages, fmt.Sprintf("a message past the first %d", maxMessages))
	for _, g := range s.Groups {
		refuseOtherKeys(g)
		refuseOtherKeys(g.Handler)
		refuseOtherKeys(Or(g.Retry, scenario.Retry{}))
		refuse(g.Broker != "" && g.Broker != s.Broker, "a group on another broker")
		refuse(slices.ContainsFunc(g.Bindings, func(b scenario.Binding) bool { return b.Topic != g.Bindings[0].Topic }), "a group that reads several topics")
	}
	for _, e := range s.Events {
		switch e.Kind {
		case scenario.Crash, scenario.Outage, scenario.Scale:
		case scenario.Restart, scenario.Rewind, scenario.Redrive:
			refuse(e.For != nil, "a "+string(e.Kind)+" that lasts")
		default:
			refuse(true, "the event "+string(e.Kind))
		}
	}
	return errors.Join(problems...)
}
