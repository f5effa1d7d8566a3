package generator

import (
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/evidence"
	"github.com/brokerlab-dev/brokerlab/internal/model/sharelink"
)

func recordURL(id string) string { return "evidence/" + id + ".html" }

// checked says how far one broker's model has been checked.
type checked struct {
	Basis evidence.Basis
	// Record is nil if nothing was tested.
	Record *evidence.Broker
	// Details links to the page of its scenarios, if the site has that.
	Details string
}

// Checked looks a broker up in the conformance report.
func (v *view) Checked(id string) checked {
	c := checked{Basis: v.site.evidence.Basis(id), Record: v.site.evidence.Get(id)}
	if v.site.has(recordURL(id)) {
		c.Details = v.Root + recordURL(id)
	}
	return c
}

// Departing lists the brokers whose record has known differences.
func (v *view) Departing() (brokers []*catalog.Broker) {
	for _, b := range v.Catalog.Brokers {
		if record := v.site.evidence.Get(b.ID); record != nil && len(record.Departures) > 0 {
			brokers = append(brokers, b)
		}
	}
	return brokers
}

// Record is the part of the report that this page is about, if it is about one.
func (v *view) Record() *evidence.Broker { return v.page.record }

// Playground links to the playground with a scenario's text in it.
func (v *view) Playground(scenario string) string {
	return v.Root + "playground.html#" + sharelink.Fragment([]byte(scenario))
}
