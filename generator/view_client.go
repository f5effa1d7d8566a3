package generator

import (
	"cmp"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/generator/internal/facts"
	"github.com/brokerlab-dev/brokerlab/generator/internal/navigation"
	"github.com/brokerlab-dev/brokerlab/internal/analysis/coverage"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// attachClient makes systems/ID.html the page of that client, and reports whether it is one.
func (s *site) attachClient(p *page) bool {
	id := strings.TrimSuffix(strings.TrimPrefix(p.url, "systems/"), ".html")
	client := s.brokers.Client(id)
	if client == nil || p.url != facts.SystemURL(id) || p.Broker != nil || !s.settings.Include.Systems {
		return false
	}
	p.client, p.template = client, "bodies/client.html"
	p.Title, p.Section = cmp.Or(p.Title, client.Name), cmp.Or(p.Section, "Clients")
	p.Description = cmp.Or(p.Description, "The defaults and traps of "+client.Name+", with their sources.")
	if p.Order == navigation.Unordered {
		p.Order = float64(afterBrokers + client.Order)
	}
	return true
}

// afterBrokers is above the order of any broker.
const afterBrokers = 10_000

// Client is the library or framework that this page is about, if it is about one.
func (v *view) Client() *catalog.Client { return v.page.client }

// ClientPages lists the clients that run on any of these brokers and have a page.
func (v *view) ClientPages(brokers []*catalog.Broker) (clients []*catalog.Broker) {
	for _, client := range v.Catalog.Clients {
		runsHere := slices.ContainsFunc(brokers, func(b *catalog.Broker) bool { return slices.Contains(client.Brokers, b.ID) })
		if runsHere && v.Facts.Page(&client.Broker) != "" {
			clients = append(clients, &client.Broker)
		}
	}
	return clients
}

// clientCheck says how far a client's model has been checked on one broker.
type clientCheck struct {
	Broker          *catalog.Broker
	Tests, Agreeing int
	// Library names the real one, with its version. Details links to the page of its scenarios.
	Library, Details string
	Behaviours       []coverage.Summary
}

// ClientChecks looks the page's client up in the conformance report.
func (v *view) ClientChecks() (checks []clientCheck) {
	client := v.page.client
	for _, id := range client.Brokers {
		on := v.Checked(id)
		c := clientCheck{Broker: v.Catalog.Get(id), Details: on.Details}
		if c.Broker == nil {
			continue
		}
		c.Behaviours = slices.DeleteFunc(on.Behaviours, func(s coverage.Summary) bool { return s.Client != client.ID })
		if on.Record != nil {
			for _, test := range on.Record.Scenarios {
				if s, err := scenario.Parse(test.Name, []byte(test.Source)); err != nil || len(s.Groups) == 0 || s.Groups[0].Client != client.ID {
					continue
				}
				if c.Tests, c.Library = c.Tests+1, test.Setup; test.Agrees() {
					c.Agreeing++
				}
			}
		}
		checks = append(checks, c)
	}
	return checks
}
