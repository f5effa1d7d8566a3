package size

import (
	"fmt"
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/plan"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

// goal says which of the scenario's expectations must be met.
type goal []bool

// trial is one set-up, with what is known of it so far.
type trial struct {
	setup setup // resolved
	// scenario is nil if the broker or the scenario refuses the set-up.
	scenario *scenario.Scenario
	// result is that of the first seed, and verdicts has a list for each seed that has been run.
	result   *result.Result
	verdicts [][]simulator.Verdict
}

// met returns the expectations that held on every seed so far.
func (t *trial) met() goal {
	g := make(goal, len(t.verdicts[0]))
	for i := range g {
		g[i] = !slices.ContainsFunc(t.verdicts, func(seed []simulator.Verdict) bool { return !seed[i].Met })
	}
	return g
}

func (g goal) covers(other goal) bool {
	for i, wanted := range other {
		if wanted && !g[i] {
			return false
		}
	}
	return true
}

// gap is how far the first seed is from the goal: 1 for each expectation that fails, and up to 1 more by how much.
func (t *trial) gap() (gap float64) {
	for i, met := range t.met() {
		if !met {
			gap += 1 + t.verdicts[0][i].Gap
		}
	}
	return gap
}

// search is the state of the search on one broker.
type search struct {
	*machine
	index  int
	space  *space
	trials map[string]*trial
	// order has the trials that could run, oldest first.
	order []*trial
	// runs counts the simulations, and work their messages and deliveries.
	runs, work int
	// err is the first failure. After it no trial passes, so the search winds down.
	err error
}

// lookUp returns the trial of a set-up without running it.
func (s *search) lookUp(raw setup) *trial {
	resolved := s.space.resolved(raw)
	key := fmt.Sprint(resolved)
	if t := s.trials[key]; t != nil {
		return t
	}
	t := &trial{setup: resolved}
	s.trials[key] = t
	changed, err := s.space.base.With(s.space.changes(resolved)...)
	if err != nil {
		return t
	}
	if p, err := plan.New(s.brokers, changed); err == nil && len(objections(p)) <= len(objections(s.space.plan)) {
		t.scenario, s.order = changed, append(s.order, t)
	}
	return t
}

// objections lists the settings that the broker ignores or refuses.
func objections(p *plan.Plan) (texts []string) {
	for _, note := range p.Notes {
		if slices.Contains([]settings.Kind{settings.NoEffect, settings.OutOfRange, settings.Invalid, settings.Refused}, note.Kind) {
			texts = append(texts, note.Text)
		}
	}
	return texts
}

// run takes each of the trials up to this many seeds, side by side.
func (s *search) run(seeds int, trials ...*trial) {
	type job struct {
		*trial
		seed int
		work int
	}
	var jobs []job
	for _, t := range trials {
		for t.scenario != nil && s.err == nil && len(t.verdicts) < seeds {
			jobs = append(jobs, job{trial: t, seed: len(t.verdicts)})
			t.verdicts = append(t.verdicts, nil)
		}
	}
	if jobs == nil {
		return
	}
	// The length of a search is not known beforehand, so its progress nears the end ever more slowly.
	const usualRuns = 25
	done := float64(s.runs) / float64(s.runs+usualRuns)
	s.err = s.each(len(jobs), func(i int) error {
		s.slots <- struct{}{}
		defer func() { <-s.slots }()
		j := &jobs[i]
		seeded := *j.scenario
		seeded.Seed += uint64(j.seed)
		r, err := simulator.Run(s.brokers, &seeded, simulator.Options{Progress: func(float64) bool { return s.report(s.index, done) }})
		if err != nil {
			return err
		}
		if j.seed == 0 {
			j.result = r
		}
		for _, g := range r.Groups {
			j.work += g.Copies + g.Deliveries
		}
		j.verdicts[j.seed], err = simulator.Judge(&seeded, r)
		return err
	})
	for _, j := range jobs {
		s.runs, s.work = s.runs+1, s.work+j.work
	}
}

// passes says whether a set-up meets a goal on every seed. The others are run only if the first passes.
func (s *search) passes(raw setup, g goal) bool {
	t := s.lookUp(raw)
	for _, seeds := range []int{1, s.Seeds} {
		if s.run(seeds, t); t.scenario == nil || s.err != nil || !t.met().covers(g) {
			return false
		}
	}
	return true
}

// cheaper orders trials by cost, then by workers, then by partitions, and last by how little they change.
func (s *search) cheaper(a, b *trial) bool {
	rank := func(t *trial) []float64 {
		r := []float64{t.result.Cost.Total, 0, 0, 0}
		for i, k := range s.space.knobs {
			switch {
			case k.role == workers || k.role == floor:
				r[1] += float64(t.setup[i])
			case k.role == partitions:
				r[2] += float64(t.setup[i])
			case t.setup[i] != k.written:
				r[3]++
			}
		}
		return r
	}
	return slices.Compare(rank(a), rank(b)) < 0
}

// best returns the cheapest trial that has met a goal on every seed, or nil.
func (s *search) best(g goal) (best *trial) {
	for _, t := range s.order {
		if s.err == nil && len(t.verdicts) == s.Seeds && t.met().covers(g) && (best == nil || s.cheaper(t, best)) {
			best = t
		}
	}
	return best
}
