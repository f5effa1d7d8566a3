package audit

import (
	"github.com/brokerlab-dev/brokerlab/internal/analysis/batch"
	"github.com/brokerlab-dev/brokerlab/internal/importer"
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
}

// File puts each group of a topology file or a scenario through a poison
// message, a slow handler, a crash and an outage. The error is a diag.List.
func File(brokers *catalog.Catalog, name string, src []byte, o Options) (*Report, error) {
	imported := &importer.Imported{}
	var err error
	if importer.IsScenario(src) && o.VHost == "" {
		imported.Parsed, err = scenario.Parse(name, src)
	} else {
		imported, err = importer.Import(brokers, name, src, importer.Options{VHost: o.VHost})
	}
	if err != nil {
		return nil, err
	}
	s := imported.Parsed
	if len(s.Groups) == 0 {
		return nil, diag.List{{Pos: s.Pos("groups"), What: "the scenario has no group to audit", Remedy: "add one under groups"}}
	}
	a, err := New(brokers, s, imported.Topology, func(s *scenario.Scenario, maxEvents int, observe func(*result.Event)) (*result.Result, error) {
		return simulator.Run(brokers, s, simulator.Options{Observe: observe, MaxEvents: maxEvents})
	})
	if err == nil {
		err = batch.Options{Progress: o.Progress}.Each(len(s.Groups), func(i int, _ simulator.Options) error { return a.Examine(i) })
	}
	if err != nil {
		return nil, err
	}
	return a.Report(), nil
}
