// Package size finds the cheapest set-up that meets a scenario's expectations.
//
// It searches and does not sweep. From an estimate of the load it doubles the workers
// until the goal is met, and then bisects each group's workers downwards. Last it tries
// the moves that a bisection misses: other prefetch, batch and partition counts with
// fewer workers, and more workers in one group for fewer in another. That last part is
// bounded by the work done and not by the clock, so every machine gives the same answer.
package size

import (
	"fmt"
	"runtime"
	"sync"

	"github.com/brokerlab-dev/brokerlab/internal/analysis/batch"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// The number of seeds that a set-up must pass on.
const (
	DefaultSeeds = 3
	MaxSeeds     = 1000
)

// Options tunes a search. The answers do not depend on Workers.
type Options struct {
	// Seeds counts up from the scenario's own seed; 0 means DefaultSeeds.
	Seeds int
	// Workers is how many runs go on at once; 0 means one for each core.
	Workers int
	// Progress is as in simulator.Options, for the whole search. Calls do not overlap.
	Progress func(done float64) bool
}

// Answer is the best set-up on one broker.
type Answer struct {
	Broker string `json:"broker"`
	// Met says that the set-up meets every expectation on every seed. If not, it is the nearest.
	Met bool `json:"met"`
	// Set is the set-up as PATH=VALUE changes for --set.
	Set []string `json:"set"`
	// Result is the run of that set-up with the first seed.
	Result *result.Result `json:"result"`
	// Setup is Set in words.
	Setup string `json:"setup"`
	// Limit says what rules out a cheaper set-up, or why none meets the goal.
	Limit string `json:"limit"`
	// Ignored lists the scenario's settings that this broker ignores or would refuse.
	Ignored []string `json:"ignored"`
	// Runs counts the simulations that the search took.
	Runs int `json:"runs"`
	// Scenario has the set-up applied.
	Scenario *scenario.Scenario `json:"-"`
}

// Search sizes a scenario on each broker, or on its own if ids is empty.
func Search(brokers *catalog.Catalog, s *scenario.Scenario, ids []string, o Options) ([]Answer, error) {
	if o.Seeds == 0 {
		o.Seeds = DefaultSeeds
	}
	if o.Workers <= 0 {
		o.Workers = runtime.GOMAXPROCS(0)
	}
	if len(ids) == 0 {
		ids = []string{s.Broker}
	}
	switch {
	case len(s.Expect) == 0:
		return nil, diag.List{{Pos: s.Pos("expect"), What: "size needs a goal, and the scenario has no expect", Remedy: "add one, as in " + exampleGoal(s)}}
	case o.Seeds < 1 || o.Seeds > MaxSeeds:
		return nil, diag.Errorf("a search cannot have %d seeds", o.Seeds).WithRemedy("ask for 1 to %d", MaxSeeds)
	}
	m := &machine{brokers: brokers, Options: o, slots: make(chan struct{}, o.Workers), done: make([]float64, len(ids))}
	searches := make([]*search, len(ids))
	for i, text := range ids {
		id, err := simulator.BrokerID(brokers, text)
		if err != nil {
			return nil, err
		}
		space, err := newSpace(brokers, s, id)
		if err != nil {
			return nil, diag.From(err).Prefixed("on " + id + ": ")
		}
		searches[i] = &search{machine: m, index: i, space: space, trials: map[string]*trial{}}
	}
	answers := make([]Answer, len(ids))
	// Every broker starts at once, so that no core is left waiting for the last. The slots bound the runs.
	err := m.each(len(ids), func(i int) (err error) {
		answers[i], err = searches[i].answer()
		m.report(i, 1)
		return err
	})
	if err != nil {
		return nil, err
	}
	return answers, nil
}

func exampleGoal(s *scenario.Scenario) string {
	if len(s.Groups) == 0 {
		return "expect: {drained: true}"
	}
	return fmt.Sprintf(`expect: {%s.latency_ms.p99: "< 2s"}`, s.Groups[0].Name)
}

// Cheapest returns the place of the cheapest answer that meets the goal, or -1.
func Cheapest(answers []Answer) int {
	best := -1
	for i, a := range answers {
		if a.Met && (best < 0 || a.Result.Cost.Total < answers[best].Result.Cost.Total) {
			best = i
		}
	}
	return best
}

// machine shares the cores and the progress bar among the searches.
type machine struct {
	Options
	brokers *catalog.Catalog
	slots   chan struct{}

	mu        sync.Mutex
	done      []float64
	cancelled bool
}

// each calls do for 0 to n-1, side by side unless there is only one core.
func (m *machine) each(n int, do func(i int) error) error {
	width := n
	if m.Workers == 1 {
		width = 1
	}
	return batch.Options{Workers: width}.Each(n, func(i int, _ simulator.Options) error { return do(i) })
}

// report notes how far one search has come, and says whether to go on.
func (m *machine) report(search int, done float64) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.done[search] = max(m.done[search], done)
	total := 0.0
	for _, share := range m.done {
		total += share
	}
	m.cancelled = m.cancelled || m.Progress != nil && !m.Progress(total/float64(len(m.done)))
	return !m.cancelled
}
