package importer

import (
	"fmt"

	"github.com/brokerlab-dev/brokerlab/internal/importer/source"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// Imported is some topology files as a scenario.
type Imported struct {
	// Format is rabbitmq, cloudformation, terraform, nats, kubernetes, spring, serverless or mixed.
	Format string `json:"format"`
	// Scenario is YAML, with an assumed workload.
	Scenario string `json:"scenario"`
	// Notes are warnings about what could not be resolved or modelled, and errors about the files that could not be read.
	Notes diag.List `json:"notes"`
	// VHost is the virtual host that was read, and VHosts all those with queues.
	VHost  string   `json:"vhost,omitempty"`
	VHosts []string `json:"vhosts,omitempty"`
}

// Import reads one topology file and prints it as a scenario that runs. The error is a diag.List.
func Import(brokers *catalog.Catalog, name string, src []byte, o Options) (*Imported, error) {
	return ImportFiles(brokers, source.Single(name, src), o)
}

// ImportFiles joins the files into one scenario. The error is a diag.List.
func ImportFiles(brokers *catalog.Catalog, files *source.Set, o Options) (*Imported, error) {
	r := Read(brokers, files, o)
	if r.Scenario == nil {
		return nil, r.Err(files)
	}
	r.Notes = append(r.Broken, r.Notes...)
	text, err := r.YAML()
	if err != nil {
		return nil, err
	}
	if len(text) > yamlfile.MaxBytes {
		return nil, diag.List{{
			Pos:  diag.Pos{File: r.Sources[0]},
			What: fmt.Sprintf("the scenario would be larger than the limit of %d MiB", yamlfile.MaxBytes>>20), Remedy: "import a part of the topology",
		}}
	}
	return &Imported{Format: r.Format, Scenario: string(text), Notes: append(diag.List{}, r.Notes...), VHost: r.VHost, VHosts: r.VHosts}, nil
}
