package batch

import (
	"fmt"
	"math"
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/findings"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// MaxSweepRuns bounds the points of a sweep times its seeds.
const MaxSweepRuns = 100_000

var errTooManyRuns = diag.Errorf("the sweep is above the limit of %d runs", MaxSweepRuns).WithRemedy("use fewer values or seeds")

// Point is one combination of settings, and how its metrics spread over the seeds.
type Point struct {
	Settings map[string]string `json:"settings"`
	Seeds    int               `json:"seeds"`
	// Figures is keyed by the names that Readings gives.
	Figures map[string]Spread `json:"figures"`
	// Findings counts the runs in which each finding was made.
	Findings map[string]int `json:"findings"`
	// Warnings has the findings that are more than notes, each as the first seed with it words it.
	Warnings []Warning `json:"warnings"`

	order []string
}

// Warning is a finding without its fix, which a sweep does not verify.
type Warning struct {
	ID       string `json:"id"`
	Group    string `json:"group"`
	Severity string `json:"severity"`
	Text     string `json:"text"`
}

// Spread describes one metric over several seeds. SD is the sample standard deviation.
type Spread struct {
	Mean float64 `json:"mean"`
	Min  float64 `json:"min"`
	Max  float64 `json:"max"`
	SD   float64 `json:"sd"`
	// None says that no seed had a sample of the metric. Seeds without one are left out of the other fields.
	None bool `json:"none,omitempty"`
}

// Sweep runs every combination of the axes' values, the last axis changing
// fastest. Each is run with the scenario's seed and the seeds that follow it.
func Sweep(brokers *catalog.Catalog, name string, src []byte, axes []Axis, seeds int, b Options) ([]Point, error) {
	grid, err := combinations(axes, seeds)
	if err != nil {
		return nil, err
	}
	// All are parsed first, so that a bad last value does not wait for the runs before it.
	scenarios := make([]*scenario.Scenario, len(grid))
	for i, changes := range grid {
		if scenarios[i], err = b.parse(name, src, changes...); err != nil {
			return nil, b.blameAxes(err)
		}
	}
	samples := make([]sample, len(grid)*seeds)
	err = b.Each(len(samples), func(i int, o simulator.Options) error {
		s := *scenarios[i/seeds]
		s.Seed += uint64(i % seeds)
		res, err := simulator.Run(brokers, &s, o)
		if err != nil {
			return b.blameAxes(err)
		}
		samples[i].readings = simulator.Readings(res)
		for j, reading := range samples[i].readings {
			if result.IsTime(reading.Name) && !simulator.HasSamples(res, reading.Name) {
				samples[i].readings[j].Value = math.NaN()
			}
		}
		for _, f := range res.Findings {
			if !slices.Contains(samples[i].findings, f.ID) {
				samples[i].findings = append(samples[i].findings, f.ID)
			}
			if f.Severity != findings.Note {
				samples[i].warnings = append(samples[i].warnings, Warning{f.ID, f.Group, f.Severity, f.Cause})
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	points := make([]Point, len(grid))
	for i, changes := range grid {
		points[i] = summarise(changes, samples[i*seeds:(i+1)*seeds])
	}
	return points, nil
}

// blameAxes moves the problems that lie in an axis's value from --set to --vary.
func (b Options) blameAxes(err error) error {
	problems := diag.From(err)
	for i, p := range problems {
		if p.File == scenario.ChangesFile && p.Line > len(b.Changes) {
			problems[i].File, problems[i].Line = "--vary", p.Line-len(b.Changes)
		}
	}
	return problems
}

// combinations returns the changes that make each point.
func combinations(axes []Axis, seeds int) ([][]scenario.Change, error) {
	if seeds < 1 {
		return nil, diag.Problem{What: fmt.Sprintf("a sweep cannot have %d seeds", seeds), Remedy: "ask for 1 or more"}
	}
	runs := seeds
	for i, axis := range axes {
		runs = min(runs, MaxSweepRuns+1) * len(axis.Values)
		if slices.ContainsFunc(axes[:i], func(a Axis) bool { return a.Path == axis.Path }) {
			return nil, diag.Problem{What: yamlfile.Quote(axis.Path) + " is varied twice", Remedy: "give all its values in one list"}
		}
	}
	if runs > MaxSweepRuns {
		return nil, errTooManyRuns
	}
	grid := [][]scenario.Change{nil}
	for _, axis := range axes {
		var wider [][]scenario.Change
		for _, changes := range grid {
			for _, value := range axis.Values {
				wider = append(wider, append(slices.Clone(changes), scenario.Change{Path: axis.Path, Value: scenario.YAML(value)}))
			}
		}
		grid = wider
	}
	return grid, nil
}

// sample is what a sweep keeps of one run. A metric without samples is NaN.
type sample struct {
	readings []simulator.Reading
	findings []string
	warnings []Warning
}

func summarise(changes []scenario.Change, samples []sample) Point {
	p := Point{Settings: map[string]string{}, Seeds: len(samples), Figures: map[string]Spread{}, Findings: map[string]int{}, Warnings: []Warning{}}
	for _, change := range changes {
		p.Settings[change.Path] = change.Text()
	}
	for i, reading := range samples[0].readings {
		var values []float64
		for _, s := range samples {
			if v := s.readings[i].Value; !math.IsNaN(v) {
				values = append(values, v)
			}
		}
		p.Figures[reading.Name] = spread(values)
		p.order = append(p.order, reading.Name)
	}
	for _, s := range samples {
		for _, id := range s.findings {
			p.Findings[id]++
		}
		earlier := p.Warnings
		for _, w := range s.warnings {
			if !slices.ContainsFunc(earlier, func(other Warning) bool { return other.ID == w.ID && other.Group == w.Group }) {
				p.Warnings = append(p.Warnings, w)
			}
		}
	}
	return p
}

func spread(values []float64) Spread {
	if len(values) == 0 {
		return Spread{None: true}
	}
	var sum, squares float64
	for _, v := range values {
		sum += v
	}
	mean := sum / float64(len(values))
	for _, v := range values {
		squares += float64((v - mean) * (v - mean)) // the conversion forbids a fused multiply-add
	}
	round := func(v float64) float64 { return math.Round(v*1e6) / 1e6 }
	return Spread{
		Mean: round(mean), Min: slices.Min(values), Max: slices.Max(values),
		SD: round(math.Sqrt(squares / float64(max(len(values)-1, 1)))),
	}
}
