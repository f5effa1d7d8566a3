// Package defaults_test compares the broker data with the defaults that the
// servers and their clients report.
package defaults_test

import (
	"flag"
	"slices"
	"testing"

	"github.com/brokerlab-dev/brokerlab"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/defaults"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/servers"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/suite"
	"github.com/brokerlab-dev/brokerlab/internal/analysis/coverage"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/evidence"
)

var write = flag.Bool("report", false, "write what was read into content/evidence/defaults.json")

func TestTheDataHasTheRealDefaults(t *testing.T) {
	data, err := brokerlab.Brokers()
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range servers.Names() {
		t.Run(string(name), func(t *testing.T) {
			brokers := slices.DeleteFunc(slices.Clone(data.Brokers), func(b *catalog.Broker) bool {
				runs, _ := servers.For(b.ID)
				return runs != name
			})
			server, readings := read(t, name)
			total := 0
			for _, b := range brokers {
				found := readings.For(b)
				total += len(found)
				for _, d := range found {
					if stated, agrees := coverage.CompareDefault(b, d); !agrees {
						t.Errorf("%s: the data has %s = %s, but %s gives %s", b.ID, d.Key, stated, d.From, d.Value)
					}
				}
				if *write && len(found) > 0 {
					save(t, b.ID, server, found)
				}
			}
			if total == 0 {
				t.Error("no default was read")
			}
		})
	}
}

func read(t *testing.T, name servers.Name) (*servers.Server, *defaults.Readings) {
	t.Helper()
	server, err := servers.StartOwn(t.Context(), name)
	if err != nil {
		t.Fatal(err)
	}
	defer func() {
		if err := server.Stop(); err != nil {
			t.Error(err)
		}
	}()
	readings, err := defaults.Read(t.Context(), server)
	if err != nil {
		t.Fatal(err)
	}
	return server, readings
}

func save(t *testing.T, id string, server *servers.Server, found []evidence.Default) {
	t.Helper()
	record := &evidence.Broker{ID: id, Defaults: found}
	suite.NameServer(record, server)
	if err := suite.Save("defaults.json", record); err != nil {
		t.Fatal(err)
	}
}
