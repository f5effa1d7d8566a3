package clients_test

import (
	"fmt"
	"testing"

	"github.com/brokerlab-dev/brokerlab"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/clients"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/defaults"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/suite"
	"github.com/brokerlab-dev/brokerlab/internal/analysis/coverage"
	"github.com/brokerlab-dev/brokerlab/internal/model/evidence"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

func TestTheDataHasTheLibrariesDefaults(t *testing.T) {
	data, err := brokerlab.Brokers()
	check(t, err)
	for _, client := range data.Clients {
		t.Run(client.ID, func(t *testing.T) {
			broker := client.Brokers[len(client.Brokers)-1]
			s, err := scenario.Parse(client.ID, fmt.Appendf(nil, "{broker: %s, producers: [{count: 1}], groups: [{name: g, client: %s}]}", broker, client.ID))
			check(t, err)
			server := serverFor(t, broker)
			reported, err := clients.Settings(t.Context(), server, s)
			check(t, err)
			readings, err := defaults.OfLibrary(client.ID, clients.Product(client.ID), reported)
			check(t, err)
			record := &evidence.Broker{ID: client.ID, Defaults: readings.For(&client.Broker)}
			if len(record.Defaults) == 0 {
				t.Error("no default was read")
			}
			for _, d := range record.Defaults {
				if stated, agrees := coverage.CompareDefault(&client.Broker, d); !agrees {
					t.Errorf("the data has %s = %s, but %s gives %s", d.Key, stated, d.From, d.Value)
				}
			}
			if *write {
				suite.NameServer(record, server)
				check(t, suite.Save("defaults.json", record))
			}
		})
	}
}
