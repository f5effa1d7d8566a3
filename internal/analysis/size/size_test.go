package size_test

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/brokerlab-dev/brokerlab"
	"github.com/brokerlab-dev/brokerlab/internal/analysis/size"
	"github.com/brokerlab-dev/brokerlab/internal/analysis/sizing"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog/catalogtest"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
)

var cases = flag.Int("cases", 12, "random scenarios to compare with an exhaustive sweep")

func parse(t testing.TB, text string, changes ...string) *scenario.Scenario {
	t.Helper()
	s, err := scenario.Parse("s.yaml", []byte(text), changes...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func search(t testing.TB, text string, o size.Options, ids ...string) []size.Answer {
	t.Helper()
	answers, err := size.Search(catalogtest.BuiltIn(t), parse(t, text), ids, o)
	if err != nil {
		t.Fatal(err)
	}
	return answers
}

// costIfMet returns the cost on the first seed, or +Inf if the goal fails on any.
func costIfMet(t *testing.T, s *scenario.Scenario, seeds int) (total float64) {
	t.Helper()
	for i := range seeds {
		seeded := *s
		seeded.Seed += uint64(i)
		r, err := simulator.Run(catalogtest.BuiltIn(t), &seeded, simulator.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if simulator.Check(s, r) != nil {
			return math.Inf(1)
		}
		if i == 0 {
			total = r.Cost.Total
		}
	}
	return total
}

func TestFindsErlangCsNumberOfWorkers(t *testing.T) {
	for _, c := range []struct{ rate, handler, p99 float64 }{{10, 0.5, 2.6}, {40, 0.25, 1.25}, {100, 0.3, 1.5}} {
		q := sizing.Queue{Arrivals: c.rate, Service: 1 / c.handler}
		for q.Workers = q.FewestWorkers(); q.Percentile(0.99) >= c.p99; {
			q.Workers++
		}
		text := fmt.Sprintf(`{broker: rabbitmq, producers: [{count: 30000, rate: %g/s, arrivals: poisson}],
  groups: [{name: g, handler: {time: {exponential: %gs}}}], expect: {g.latency_ms.p99: "< %gs"}}`, c.rate, c.handler, c.p99)
		a := search(t, text, size.Options{})[0]
		if got := len(a.Result.Groups[0].Workers); !a.Met || got < q.Workers-1 || got > q.Workers+1 {
			t.Errorf("%+v: %s, and Erlang C gives %d workers", c, a.Setup, q.Workers)
		}
	}
}

func TestAgreesWithAnExhaustiveSweep(t *testing.T) {
	const seeds, most = 2, 8
	for i := range *cases {
		d := rand.New(rand.NewPCG(uint64(i), 1))
		pick := func(choices ...string) string { return choices[d.IntN(len(choices))] }
		broker := []string{"kafka", "sqs", "rabbitmq", "jetstream"}[i%4]
		text := fmt.Sprintf(`{broker: %s, until: 2m, producers: [{count: 120, rate: %s, arrivals: %s, keys: %s}], groups: [{name: g, handler: {time: %s}}],
  expect: {drained: true, g.latency_ms.%s: "< %s"}}`, broker, pick("2/s", "4/s", "8/s"), pick("even", "poisson"), pick("null", "{count: 12}", "{count: 50}"),
			pick("300ms", "500ms", "{exponential: 400ms}", "[100ms, 100ms, 1s]"), pick("p95", "p99", "max"), pick("2500ms", "3s", "5s"))
		base, cheapest, best := parse(t, text), math.Inf(1), ""
		for workers := 1; workers <= most; workers++ {
			for other := 1; other <= 10; other++ {
				changes := []scenario.Change{{Path: "groups.g.workers", Value: workers}, {Path: "groups.g.prefetch", Value: other}}
				if broker == "kafka" {
					changes[1].Path = "topics.main.partitions"
				}
				s, err := base.With(changes...)
				if err != nil {
					t.Fatal(err)
				}
				if total := costIfMet(t, s, seeds); total < cheapest {
					cheapest, best = total, fmt.Sprint(changes)
				}
			}
		}
		// The search looks beyond the sweep's grid, so it may do better, and never worse.
		a := search(t, text, size.Options{Seeds: seeds})[0]
		replayed := costIfMet(t, parse(t, text, a.Set...), seeds)
		if replayed > cheapest || a.Met != (replayed == a.Result.Cost.Total) {
			t.Errorf("size gives %q (met: %v) at $%v, and the sweep %s at $%v, for\n%s", a.Set, a.Met, replayed, best, cheapest, text)
		}
	}
}

// Five a second of a second each take exactly five workers.
const steady = `
broker: sqs
producers: [{count: 300, rate: 5/s}]
groups: [{name: g, handler: {time: 1s}}]
expect:
  g.latency_ms.max: "<= 1s"
`

func TestAnswers(t *testing.T) {
	with := func(changes ...string) string {
		text, err := scenario.Set([]byte(steady), changes...)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	for name, c := range map[string]struct {
		text, broker string
		met          bool
		set          []string
		says         string
	}{
		"partitions follow the workers": {steady, "kafka", true, []string{"broker=kafka", "groups.g.workers=5", "topics.main.partitions=5"}, "With 4 workers in g"},
		"a goal with an upper bound":    {with(`expect.cost.workers=< 160`, "producers.1.arrivals=even", "groups.g.handler.time=[900ms, 1s]"), "sqs", true, []string{"groups.g.workers=5"}, ""},
		"an event's worker stays":       {with("groups.g.workers=9", "events=[{at: 5m, crash: g/7}]"), "rabbitmq", true, []string{"broker=rabbitmq", "groups.g.workers=7"}, ""},
		"a group that only holds":       {with("groups.held={workers: 0}"), "sqs", true, []string{"groups.g.workers=5"}, ""},
		"Lambda's least concurrency":    {with("groups.g.runner=lambda", "groups.g.batch=1", "producers.1.rate=1/s"), "sqs", true, []string{"groups.g.workers=2"}, ""},
		"a handler that is too slow":    {with("expect.g.latency_ms.max=< 500ms"), "sqs", false, []string{"groups.g.workers=5"}, "alone takes 1s"},
		"a limit that is not searched":  {steady, "pulsar", false, nil, "Exclusive subscription"},
		"the part of a goal that can be met": {
			with("expect.g.lost=0", "groups.g.ack=auto", "groups.g.handler.poison=[3]"), "sqs", false, []string{"groups.g.workers=5"}, "g.lost is 1",
		},
		"a value outside the broker's limits": {with("groups.g.prefetch=50"), "sqs", true, []string{"groups.g.workers=5", "groups.g.prefetch=1"}, ""},
	} {
		a := search(t, c.text, size.Options{}, c.broker)[0]
		if a.Met != c.met || c.set != nil && !slices.Equal(a.Set, c.set) || !strings.Contains(a.Limit, c.says) {
			t.Errorf("%s: met is %v with %q: %s", name, a.Met, a.Set, a.Limit)
		}
	}
	a := search(t, with("groups.g.priorities=5"), size.Options{})[0]
	if len(a.Ignored) != 1 || !strings.Contains(a.Ignored[0], "priorities") {
		t.Errorf("the ignored settings are %q", a.Ignored)
	}
}

func TestAnAutoscalerCostsLessThanWorkersForThePeak(t *testing.T) {
	const text = `
broker: sqs
producers: [{rate: {0s: 1/s, 10m: 10/s, 13m: 1/s, 30m: 0/s}}]
groups: [{name: g, autoscale: {max: 3, target: 2}, handler: {time: 1s}}]
expect: {g.latency_ms.max: "< 1m"}
`
	a := search(t, text, size.Options{})[0]
	if g := a.Scenario.Groups[0].Autoscale; !a.Met || g.Min > 2 || g.Most() < 8 || a.Result.Cost.Workers > 6*720*a.Result.Prices.WorkerHour {
		t.Errorf("%s, at %+v", a.Setup, a.Result.Cost)
	}
}

func TestTheAnswerDoesNotDependOnTheCores(t *testing.T) {
	text := strings.Replace(steady, "5/s", "3/s, arrivals: poisson", 1) + "  g.lost: 0\n"
	last := 0.0
	one := search(t, text, size.Options{Workers: 1}, "kafka", "sqs")
	many := search(t, text, size.Options{Workers: 8, Progress: func(done float64) bool {
		if done < last || done > 1 {
			t.Errorf("progress went from %v to %v", last, done)
		}
		last = done
		return true
	}}, "kafka", "sqs")
	if !reflect.DeepEqual(one, many) || last != 1 {
		t.Errorf("one core gives %+v, and eight %+v; progress ended at %v", one, many, last)
	}
}

func TestErrors(t *testing.T) {
	brokers := catalogtest.BuiltIn(t)
	for want, changes := range map[string][]string{"s.yaml:2:1: size needs a goal": {"expect=null"}, `no metric "g.latncy"`: {"expect.g.latncy=1"}} {
		if _, err := size.Search(brokers, parse(t, steady, changes...), nil, size.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	for _, calls := range []int{0, 3, 12} {
		_, err := size.Search(brokers, parse(t, steady), []string{"kafka", "sqs"}, size.Options{Progress: func(float64) bool { calls--; return calls >= 0 }})
		if !errors.Is(err, simulator.ErrCancelled) {
			t.Errorf("a cancelled search gives %v", err)
		}
	}
}

func BenchmarkThreeBrokers(b *testing.B) {
	const text = `{broker: sqs, producers: [{count: 100000, rate: 100/s, arrivals: poisson}],
  groups: [{name: g, handler: {time: {exponential: 200ms}}}], expect: {g.latency_ms.p99: "< 2s"}}`
	for b.Loop() {
		search(b, text, size.Options{}, "kafka", "sqs", "rabbitmq")
	}
}

func TestTheDesignReviewShowsWhatSizeFinds(t *testing.T) {
	source, _ := brokerlab.Files.ReadFile("content/scenarios/design-review.yaml")
	guide, _ := brokerlab.Files.ReadFile("content/guides/design-review.md")
	if lines := strings.Count(string(source), "\n"); lines >= 40 {
		t.Errorf("the scenario has %d lines", lines)
	}
	for _, a := range search(t, string(source), size.Options{Seeds: 3}, "kafka", "sqs", "rabbitmq-quorum") {
		if quoted := "{{run design-review cost.total " + strings.Join(a.Set, " ") + "}}"; !a.Met || !strings.Contains(string(guide), quoted) {
			t.Errorf("the guide lacks %s, for which met is %v", quoted, a.Met)
		}
	}
}
