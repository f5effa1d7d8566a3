package importer

import (
	"fmt"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/plan"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// Options tunes an import.
type Options struct {
	// VHost picks a RabbitMQ virtual host. Without it, the one with the most queues is read.
	VHost string
}

// Imported is a topology file as a scenario.
type Imported struct {
	// Format is rabbitmq, cloudformation, terraform or nats.
	Format string `json:"format"`
	// Scenario is YAML, with an assumed workload.
	Scenario string `json:"scenario"`
	// Notes are warnings about what could not be resolved or modelled.
	Notes diag.List `json:"notes"`
	// VHost is the virtual host that was read, and VHosts all those with queues.
	VHost  string   `json:"vhost,omitempty"`
	VHosts []string `json:"vhosts,omitempty"`
}

// Import reads a topology file and prints it as a scenario that runs. The error is a diag.List.
func Import(brokers *catalog.Catalog, name string, src []byte, o Options) (*Imported, error) {
	t, err := Read(brokers, name, src, o.VHost)
	if err != nil {
		return nil, err
	}
	s, err := t.Scenario()
	if err != nil {
		return nil, err
	}
	if _, err := plan.New(brokers, s); err != nil {
		return nil, err
	}
	text, err := t.YAML()
	if err != nil {
		return nil, err
	}
	if len(text) > yamlfile.MaxBytes {
		return nil, diag.List{{
			Pos:  diag.Pos{File: name},
			What: fmt.Sprintf("the scenario would be larger than the limit of %d MiB", yamlfile.MaxBytes>>20), Remedy: "import a part of the topology",
		}}
	}
	return &Imported{Format: t.Format, Scenario: string(text), Notes: append(diag.List{}, t.Notes...), VHost: t.VHost, VHosts: t.VHosts}, nil
}
