package audit

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/analysis/batch"
	"github.com/brokerlab-dev/brokerlab/internal/importer"
	"github.com/brokerlab-dev/brokerlab/internal/importer/source"
	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// Options tunes an audit.
type Options struct {
	// VHost is as in importer.Options.
	VHost string
	// Progress is as in simulator.Options, for the whole audit.
	Progress func(done float64) bool
	// Profile and Stage are as in importer.Options.
	Profile, Stage string
	// Workload changes the traffic, workers and handlers that the import assumes.
	Workload []scenario.Change
	// Accept and TeamAccept name findings to leave out, as ID or ID:GROUP. A name in Accept that matches none gets a note.
	Accept, TeamAccept []string
	// Baseline is an earlier report, whose findings are left out.
	Baseline *Report
	// AllowEmpty gives a report, and not an error, if the files have nothing to audit.
	AllowEmpty bool
}

// File audits one topology file or scenario. The error is a diag.List.
func File(brokers *catalog.Catalog, name string, src []byte, o Options) (*Report, error) {
	return Files(brokers, source.Single(name, src), o)
}

// Files joins the topology files, and puts each of their groups and of the scenarios' through the
// usual faults. A broken file is listed in the report, and is an error only if it is the only file.
// The error is a diag.List.
func Files(brokers *catalog.Catalog, files *source.Set, o Options) (*Report, error) {
	reading := importer.Read(brokers, files, importer.Options{VHost: o.VHost, Profile: o.Profile, Stage: o.Stage})
	r := &Report{Format: reading.Format, Groups: []Group{}, Findings: []Finding{}, Notes: append(diag.List{}, reading.Notes...), Broken: append(diag.List{}, reading.Broken...)}
	r.Files = append([]string{}, reading.Sources...)
	if reading.Scenario != nil {
		s, err := reading.Scenario, error(nil)
		if len(o.Workload) > 0 {
			s, err = s.With(o.Workload...)
		}
		if err == nil {
			err = r.examine(brokers, s, reading.Topology, o)
		}
		if err != nil {
			return nil, err
		}
	}
	r.addFlaws(reading.Flaws)
	for _, f := range reading.Scenarios {
		r.Broken = append(r.Broken, diag.From(r.examineScenario(brokers, f, files.Raw(f), o))...)
	}
	switch {
	case files.IsLone() && len(r.Broken) > 0:
		return nil, r.Broken
	case len(r.Groups)+len(r.Findings)+len(r.Broken) == 0 && !o.AllowEmpty:
		reading.Notes = r.Notes
		return nil, reading.Err(files)
	}
	r.accept(o.Accept, o.TeamAccept)
	r.ignore(files)
	if o.Baseline != nil {
		r.subtract(o.Baseline)
	}
	r.sort()
	r.Findings = fold(r.Findings)
	return r, nil
}

func (r *Report) examineScenario(brokers *catalog.Catalog, f *source.File, src []byte, o Options) error {
	s, err := scenario.Parse(f.Name, src)
	switch {
	case err != nil:
		return err
	case !f.Named && len(s.Expect) > 0:
		// Such a scenario often shows a fault on purpose.
		r.warn(f.Start(), "this scenario is a test, so it is not audited", "run it with brokerlab test, or name it")
		return nil
	case len(s.Groups) == 0:
		return diag.List{{Pos: s.Pos("groups"), What: "the scenario has no group to audit", Remedy: "add one under groups"}}
	case slices.Contains([]string{"", "scenario"}, r.Format):
		r.Format = "scenario"
	default:
		r.Format = topology.Mixed
	}
	r.Files = append(r.Files, f.Name)
	return r.examine(brokers, s, nil, o)
}

// examine adds the trials and findings of one scenario. t is the topology that it came from, or nil.
func (r *Report) examine(brokers *catalog.Catalog, s *scenario.Scenario, t *topology.Topology, o Options) error {
	a, err := New(brokers, s, t, func(s *scenario.Scenario, maxEvents int, observe func(*result.Event)) (*result.Result, error) {
		return simulator.Run(brokers, s, simulator.Options{Observe: observe, MaxEvents: maxEvents})
	})
	if err == nil {
		err = batch.Options{Progress: o.Progress}.Each(len(s.Groups), func(i int, _ simulator.Options) error { return a.Examine(i) })
	}
	if err != nil {
		return err
	}
	for _, g := range a.subjects {
		r.Groups, r.Findings = append(r.Groups, g.report), append(r.Findings, g.findings...)
		if g.report.Skipped == "" {
			r.Audited++
		}
	}
	r.Findings = append(r.Findings, a.sharedRefusals()...)
	return nil
}
