package generator

import (
	"path"

	"github.com/brokerlab-dev/brokerlab/internal/analysis/coverage"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/evidence"
	"github.com/brokerlab-dev/brokerlab/internal/model/sharelink"
	"github.com/brokerlab-dev/brokerlab/internal/ui/picture"
)

func recordURL(id string) string { return "evidence/" + id + ".html" }

// evidenceLinks works out what has been checked on each broker, from which demos label their runs.
func (s *site) evidenceLinks() map[string]picture.Evidence {
	all := map[string]picture.Evidence{}
	for _, b := range s.brokers.Brokers {
		e := picture.Evidence{Checks: coverage.FromReport(s.brokers, s.evidence, b.ID)}
		if s.has(evidenceURL) {
			e.URL = evidenceURL + "#" + b.ID
		}
		all[b.ID] = e
	}
	return all
}

// checked says how far one broker's model has been checked.
type checked struct {
	Basis evidence.Basis
	// Record is nil if nothing was tested.
	Record *evidence.Broker
	// Details links to the page of its scenarios, if the site has that.
	Details string
	// Behaviours is empty if nothing was tested.
	Behaviours []coverage.Summary
}

// Checked looks a broker up in the conformance report.
func (v *view) Checked(id string) checked {
	c := checked{Basis: v.site.evidence.Basis(id), Record: v.site.evidence.Get(id)}
	if v.site.has(recordURL(id)) {
		c.Details = v.Root + recordURL(id)
	}
	if b := v.Catalog.Get(id); b != nil && c.Basis != evidence.Documentation {
		c.Behaviours = v.Links.Evidence[id].Checks.Summarise(b)
	}
	return c
}

// ReadFrom names the server or client that confirmed a value, and is empty if it rests on documentation.
func (v *view) ReadFrom(f *catalog.Fact) string { return coverage.ReadFrom(v.site.evidence, f) }

// readDefault is a value of the broker data beside what a server or client reported.
type readDefault struct {
	evidence.Default
	Fact *catalog.Fact
	// Stated is the data's value, and Bound says which bound of the fact it is, if any.
	Stated, Bound string
	Agrees        bool
}

// ReadDefaults lists the values of a broker's data that were read from a server or client.
func (v *view) ReadDefaults(id string) (read []readDefault) {
	record, broker := v.site.evidence.Get(id), v.Catalog.Get(id)
	if record == nil || broker == nil {
		return nil
	}
	for _, d := range record.Defaults {
		if f, stated := coverage.Stated(broker, d.Key); f != nil {
			_, agrees := coverage.CompareDefault(broker, d)
			bound := map[string]string{".min": "lowest allowed", ".max": "highest allowed"}[path.Ext(d.Key)]
			read = append(read, readDefault{d, f, stated, bound, agrees})
		}
	}
	return read
}

// BehaviourNames turns the ids of behaviours into words.
func (v *view) BehaviourNames(ids []string) []string { return coverage.Names(ids) }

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
