package audit

import (
	"github.com/brokerlab-dev/brokerlab/internal/analysis/batch"
	"github.com/brokerlab-dev/brokerlab/internal/importer"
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
}

// File puts each group of a topology file or a scenario through a poison
// message, a slow handler, a crash and an outage. The error is a diag.List.
func File(brokers *catalog.Catalog, name string, src []byte, o Options) (*Report, error) {
	s, t, err := load(brokers, name, src, o.VHost)
	if err != nil {
		return nil, err
	}
	if len(s.Groups) == 0 {
		return nil, diag.List{{Pos: s.Pos("groups"), What: "the scenario has no group to audit", Remedy: "add one under groups"}}
	}
	a, err := New(brokers, s, t, func(s *scenario.Scenario, maxEvents int, observe func(*result.Event)) (*result.Result, error) {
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

// load returns the scenario to audit, and the topology that it came from if it was imported.
func load(brokers *catalog.Catalog, name string, src []byte, vhost string) (*scenario.Scenario, *topology.Topology, error) {
	if importer.IsScenario(src) && vhost == "" {
		s, err := scenario.Parse(name, src)
		return s, nil, err
	}
	t, err := importer.Read(brokers, name, src, vhost)
	if err != nil {
		return nil, nil, err
	}
	s, err := t.Scenario()
	return s, t, err
}
