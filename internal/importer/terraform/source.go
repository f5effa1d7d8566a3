package terraform

import (
	"github.com/brokerlab-dev/brokerlab/internal/importer/cloud"
	"github.com/brokerlab-dev/brokerlab/internal/importer/source"
	"github.com/brokerlab-dev/brokerlab/internal/importer/terraform/hcleval"
	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
)

// ReadSource returns the resources that the root modules among some files would create.
func ReadSource(t *topology.Topology, set *source.Set, files []*source.File, broken map[*source.File]bool) []*cloud.Resource {
	result := hcleval.Evaluate(set, hcleval.Request{Files: files, Broken: broken, Wanted: isWanted})
	for _, n := range result.Notes {
		t.Note(topology.Place{Pos: n.Pos}, n.What, n.Remedy)
	}
	for _, p := range result.Problems {
		t.Fail(topology.Place{Pos: p.Pos}, p.What, p.Remedy)
	}
	resources := make([]*cloud.Resource, len(result.Instances))
	for i, in := range result.Instances {
		resources[i] = newResource(t, in.Root, in.Type, in.Label, topology.Place{Pos: in.Pos, Of: topology.OneLine(in.Address), Given: true}, in.Values)
		resources[i].Caveat = in.Caveat
	}
	return resources
}
