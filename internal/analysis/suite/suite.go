// Package suite runs scenario files against their expectations, as tests.
package suite

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/analysis/batch"
	"github.com/brokerlab-dev/brokerlab/internal/importer"
	"github.com/brokerlab-dev/brokerlab/internal/importer/source"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// Status is how a test ended.
type Status string

// The ways in which a test ends.
const (
	Passed Status = "passed"
	// Failed has an expectation that does not hold.
	Failed Status = "failed"
	// Broken could not be read or run.
	Broken Status = "broken"
	// Skipped runs, but expects nothing.
	Skipped Status = "skipped"
)

// Test is the outcome of one scenario.
type Test struct {
	File   string `json:"file"`
	Title  string `json:"title,omitempty"`
	Status Status `json:"status"`
	// Expectations counts the lines of its expect.
	Expectations int `json:"expectations"`
	// Problems are the unmet expectations, or why it is broken.
	Problems diag.List `json:"problems"`
}

// Report is the outcome of all the tests.
type Report struct {
	Tests   []Test `json:"tests"`
	Passed  int    `json:"passed"`
	Failed  int    `json:"failed"`
	Broken  int    `json:"broken"`
	Skipped int    `json:"skipped"`
}

// Run runs the scenarios among some files, several at once. brokersFor returns the broker data for a file.
func Run(files *source.Set, brokersFor func(name string) (*catalog.Catalog, error), progress func(done float64) bool) (*Report, error) {
	var tests []Test
	var runs []func(simulator.Options) (*scenario.Scenario, diag.List, error)
	for _, f := range files.Files {
		if !f.Named && !importer.LooksLikeScenario(files, f) {
			continue
		}
		brokers, err := brokersFor(f.Name)
		if err != nil {
			return nil, err
		}
		text, unreadable := files.Text(f)
		tests = append(tests, Test{File: f.Name})
		runs = append(runs, func(o simulator.Options) (*scenario.Scenario, diag.List, error) {
			if unreadable != nil {
				return nil, nil, unreadable
			}
			return run(brokers, f.Name, text, o)
		})
	}
	if len(tests) == 0 {
		return nil, diag.Problem{What: "these paths have no scenario", Remedy: "give the files or folders that hold your scenarios"}
	}
	err := batch.Options{Progress: progress}.Each(len(tests), func(i int, o simulator.Options) error {
		tests[i].record(runs[i](o))
		return nil
	})
	count := func(status Status) int {
		return len(slices.DeleteFunc(slices.Clone(tests), func(t Test) bool { return t.Status != status }))
	}
	return &Report{Tests: tests, Passed: count(Passed), Failed: count(Failed), Broken: count(Broken), Skipped: count(Skipped)}, err
}

func run(brokers *catalog.Catalog, name string, text []byte, o simulator.Options) (s *scenario.Scenario, unmet diag.List, err error) {
	if s, err = scenario.Parse(name, text); err != nil {
		return nil, nil, err
	}
	res, err := simulator.Run(brokers, s, o)
	if err == nil {
		unmet, err = simulator.Unmet(s, res)
	}
	return s, unmet, err
}

func (t *Test) record(s *scenario.Scenario, unmet diag.List, err error) {
	if s != nil {
		t.Title, t.Expectations = s.Title, len(s.Expect)
	}
	switch t.Problems = append(append(diag.List{}, diag.From(err)...), unmet...); {
	case err != nil:
		t.Status = Broken
	case len(unmet) > 0:
		t.Status = Failed
	case t.Expectations == 0:
		t.Status = Skipped
	default:
		t.Status = Passed
	}
}
