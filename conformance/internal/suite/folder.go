package suite

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/servers"
	"github.com/brokerlab-dev/brokerlab/internal/model/evidence"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// Folder is a set of tests in which each scenario file names its own broker, as
// the tests on clusters and with client libraries do.
type Folder struct {
	// File is its record in content/evidence.
	File  string
	Tests []Test
}

// Test is one file of a Folder.
type Test struct {
	*evidence.Scenario
	Parsed *scenario.Scenario
	// Short is set on the tests that run on every change.
	Short bool
}

// ReadFolder reads scenarios/*.yaml and the tests.yaml beside it. figures says
// which paths of the result are compared.
func ReadFolder(dir fs.FS, file string, figures func(*scenario.Scenario) []string) (*Folder, error) {
	var manifest struct {
		Short []string `yaml:"short"`
		// Differ gives the reason for each test that is known to differ.
		Differ map[string]string `yaml:"differ"`
	}
	if err := decode(dir, "tests.yaml", &manifest); err != nil {
		return nil, err
	}
	files, err := fs.Glob(dir, "scenarios/*.yaml")
	if err != nil {
		return nil, err
	}
	f := &Folder{File: file}
	for _, file := range files {
		source, err := fs.ReadFile(dir, file)
		if err != nil {
			return nil, err
		}
		s, err := scenario.Parse(file, source)
		if err != nil {
			return nil, err
		}
		name := strings.TrimSuffix(path.Base(file), ".yaml")
		f.Tests = append(f.Tests, Test{Parsed: s, Short: slices.Contains(manifest.Short, name), Scenario: &evidence.Scenario{
			Name: name, Source: string(source), Terms: evidence.Terms{Only: figures(s)}, Reason: manifest.Differ[name], Covers: []string{},
		}})
	}
	for _, name := range slices.AppendSeq(manifest.Short, maps.Keys(manifest.Differ)) {
		if !f.has(name) {
			return nil, fmt.Errorf("tests.yaml names %s, but there is no scenarios/%[1]s.yaml", name)
		}
	}
	return f, nil
}

func (f *Folder) has(name string) bool {
	return slices.ContainsFunc(f.Tests, func(t Test) bool { return t.Name == name })
}

// Choose returns the tests whose names match a pattern, or without one the short subset.
func (f *Folder) Choose(pattern string) ([]Test, error) {
	wanted, err := regexp.Compile(pattern)
	if err != nil {
		return nil, err
	}
	chosen := slices.DeleteFunc(slices.Clone(f.Tests), func(t Test) bool {
		return !wanted.MatchString(t.Name) || pattern == "" && !t.Short
	})
	if len(chosen) == 0 {
		return nil, fmt.Errorf("no scenario's name matches %q", pattern)
	}
	return chosen, nil
}

// Save records a test, whether it agreed or not, and drops those whose files are gone.
func (f *Folder) Save(t Test, server *servers.Server) error {
	return Update(f.File, t.Parsed.Broker, func(b *evidence.Broker) {
		NameServer(b, server)
		b.Scenarios = slices.DeleteFunc(b.Scenarios, func(old *evidence.Scenario) bool { return old.Name == t.Name || !f.has(old.Name) })
		b.Scenarios = append(b.Scenarios, t.Scenario)
		slices.SortFunc(b.Scenarios, func(a, b *evidence.Scenario) int { return strings.Compare(a.Name, b.Name) })
	})
}

// Unrecorded names the tests that the record lacks, or holds in another form.
func (f *Folder) Unrecorded(root fs.FS) ([]string, error) {
	report, err := evidence.Load(root, path.Join(path.Dir(evidence.Path), f.File))
	if err != nil {
		return nil, err
	}
	var names []string
	for _, t := range f.Tests {
		b := report.Get(t.Parsed.Broker)
		if b == nil || !slices.ContainsFunc(b.Scenarios, func(s *evidence.Scenario) bool {
			return s.Name == t.Name && s.Source == t.Source && s.Reason == t.Reason && slices.Equal(s.Terms.Only, t.Terms.Only)
		}) {
			names = append(names, t.Name)
		}
	}
	return names, nil
}

// Verdict says what is wrong with a test that has been checked, if anything.
func (t Test) Verdict() error {
	var problems []error
	switch {
	case t.Reason != "" && t.Agrees():
		return errors.New("it now agrees; remove it from `differ` in tests.yaml")
	case t.Reason != "" || t.Agrees():
		return nil
	}
	for i, a := range t.Attempts {
		if !a.Agrees() {
			problems = append(problems, fmt.Errorf("attempt %d: %s%v", i+1, a.Error, a.Differing))
		}
	}
	return errors.Join(problems...)
}

// CheckTogether is Check for tests that can share a run. Each round runs those
// that need another attempt. It returns each test's error.
func CheckTogether(ctx context.Context, tests []Test, run func(context.Context, []*scenario.Scenario) ([]*evidence.Outcome, error)) []error {
	type answer struct {
		outcome *evidence.Outcome
		err     error
	}
	type request struct {
		scenario *scenario.Scenario
		answer   chan answer
	}
	// In each round, every unfinished test sends either a request or nil for "finished".
	requests := make(chan *request)
	errs := make([]error, len(tests))
	for i, t := range tests {
		go func() {
			errs[i] = Check(ctx, t.Scenario, func(_ context.Context, s *scenario.Scenario) (*evidence.Outcome, error) {
				r := &request{s, make(chan answer)}
				requests <- r
				a := <-r.answer
				return a.outcome, a.err
			})
			requests <- nil
		}()
	}
	for unfinished := len(tests); ; {
		var round []*request
		var scenarios []*scenario.Scenario
		for range unfinished {
			if r := <-requests; r != nil {
				round, scenarios = append(round, r), append(scenarios, r.scenario)
			}
		}
		if unfinished = len(round); unfinished == 0 {
			return errs
		}
		outcomes, err := run(ctx, scenarios)
		for i, r := range round {
			if err != nil {
				r.answer <- answer{err: err}
			} else {
				r.answer <- answer{outcome: outcomes[i]}
			}
		}
	}
}
