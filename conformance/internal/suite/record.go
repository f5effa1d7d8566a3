package suite

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/drivers"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/servers"
	"github.com/brokerlab-dev/brokerlab/internal/model/evidence"
)

// Record returns a broker id's part of a report, added if need be, and notes in
// it what is running. goMod is the path of the file that pins the clients.
func Record(report *evidence.Report, id string, server *servers.Server, goMod string) (*evidence.Broker, error) {
	// A test binary carries no versions of its modules.
	pins, err := os.ReadFile(goMod)
	if err != nil {
		return nil, err
	}
	client := regexp.MustCompile(regexp.QuoteMeta(drivers.Client(id)) + ` v\S+`).Find(pins)
	if client == nil {
		return nil, fmt.Errorf("%s does not require %s", goMod, drivers.Client(id))
	}
	b := report.Get(id)
	if b == nil {
		b = &evidence.Broker{ID: id}
		report.Brokers = append(report.Brokers, b)
		slices.SortFunc(report.Brokers, func(a, b *evidence.Broker) int { return strings.Compare(a.ID, b.ID) })
	}
	b.Basis, b.Server, b.Version, b.Client = evidence.RealBroker, server.Product, server.Version, string(client)
	if server.Emulator {
		b.Basis = evidence.Emulator
	}
	return b, nil
}
