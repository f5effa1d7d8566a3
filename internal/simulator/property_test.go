package simulator_test

import (
	"flag"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog/catalogtest"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
)

var (
	seeds     = flag.Uint64("seeds", 150, "random scenarios for each broker and property")
	firstSeed = flag.Uint64("first-seed", 1, "the seed of the first; a failure prints the one that repeats it")
)

// short ends an endless loop early; no drawn scenario that ends needs as many events.
var short = simulator.Options{MaxEvents: 20_000}

// forSeeds checks a property on every broker that it is promised for.
func forSeeds(t *testing.T, except []string, draw func(drawing, string) fields, check func(t *testing.T, text string)) {
	forSomeSeeds(t, *seeds, except, draw, check)
}

func forSomeSeeds(t *testing.T, n uint64, except []string, draw func(drawing, string) fields, check func(t *testing.T, text string)) {
	for _, broker := range simulator.BrokerIDs(catalogtest.BuiltIn(t)) {
		if slices.Contains(except, broker) {
			continue
		}
		t.Run(broker, func(t *testing.T) {
			t.Parallel()
			var seed uint64
			var text string
			defer func() {
				if p := recover(); p != nil {
					t.Errorf("%v\n%s", p, debug.Stack())
				}
				if t.Failed() {
					t.Logf("-seeds 1 -first-seed %d: %s", seed, text)
				}
			}()
			for i := uint64(0); i < n && !t.Failed(); i++ {
				seed = *firstSeed + i
				text = asText(draw(newDrawing(seed, broker), broker))
				check(t, text)
			}
		})
	}
}

var atMostOnce = []string{"nats", "redis-pubsub"}

// losesOnCrash adds the broker that stores messages, and forgets each as it hands it out.
var losesOnCrash = append([]string{"redis-list"}, atMostOnce...)

func TestEachCopyEndsInOneStateAndARerunIsIdentical(t *testing.T) {
	forSeeds(t, nil, drawing.wild, func(t *testing.T, text string) {
		books, traced := newLedger(), short
		traced.Observe = books.observe
		_, first := play(t, text, traced)
		for _, fault := range books.audit(first) {
			t.Error(fault)
		}
		if _, again := play(t, text, short); !reflect.DeepEqual(first, again) {
			t.Errorf("one run gave %+v, the next %+v", first, again)
		}
	})
}

func TestAtLeastOnceLosesNothingAndDrainsOnceFaultsHeal(t *testing.T) {
	forSeeds(t, losesOnCrash, drawing.tame, func(t *testing.T, text string) {
		_, r := play(t, text, short)
		for _, g := range r.Groups {
			if g.Lost > 0 || g.Held > 0 || !r.Drained {
				t.Errorf("%s lost %v and holds %v; drained: %v", g.Name, g.LostBy, g.HeldBy, r.Drained)
			}
		}
	})
}

func TestABrokerThatStoresNothingHoldsNothing(t *testing.T) {
	storing := slices.DeleteFunc(simulator.BrokerIDs(catalogtest.BuiltIn(t)), func(id string) bool { return slices.Contains(atMostOnce, id) })
	forSeeds(t, storing, drawing.tame, func(t *testing.T, text string) {
		if _, r := play(t, text, short); !r.Drained || r.Groups[0].Duplicates > 0 || r.Groups[0].Deliveries > r.Groups[0].Copies {
			t.Errorf("drained: %v, %+v", r.Drained, r.Groups[0])
		}
	})
}

// orderedBy has what each broker needs in order to promise a key's order.
var orderedBy = map[string]fields{
	"kafka": {}, "rabbitmq-stream": {}, "sqs-fifo": {},
	"google-pubsub":   {"ordered": true},
	"jetstream":       {"max_in_flight": 1},
	"rabbitmq":        {"ordered": true, "prefetch": 1},
	"rabbitmq-quorum": {"ordered": true, "prefetch": 1},
	"pulsar":          {"subscription": "key_shared", "concurrency": 1},
}

func TestPromisedOrderIsKept(t *testing.T) {
	unordered := slices.DeleteFunc(simulator.BrokerIDs(catalogtest.BuiltIn(t)), func(id string) bool { return orderedBy[id] != nil })
	forSeeds(t, unordered, func(d drawing, broker string) fields {
		s := d.tame(broker)
		g := s["groups"].([]fields)[0]
		for key, value := range orderedBy[broker] {
			g[key] = value
		}
		s["events"] = slices.DeleteFunc(s["events"].([]fields), func(e fields) bool {
			// A Pulsar nack gives up order, and a RabbitMQ consumer that leaves cleanly overlaps its heir.
			return broker == "pulsar" && e["outage"] != nil || strings.HasPrefix(broker, "rabbitmq") && e["scale"] != nil
		})
		if broker == "pulsar" {
			g["handler"] = fields{"time": g["handler"].(fields)["time"]}
		}
		return s
	}, func(t *testing.T, text string) {
		if _, r := play(t, text, short); r.Groups[0].OutOfOrder > 0 {
			t.Errorf("%d out of order", r.Groups[0].OutOfOrder)
		}
	})
}
