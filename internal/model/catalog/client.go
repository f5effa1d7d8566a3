package catalog

import (
	"cmp"
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// clientsFolder is where the clients' files are, inside the folder of the brokers' files.
const clientsFolder = "clients"

// Client is a library or framework. It has a broker's identity, settings, facts,
// traps and sources. Its settings lie over those of the broker that it runs on.
type Client struct {
	Broker `yaml:",inline"`
	// Brokers lists the ids of those that it runs on.
	Brokers []string `yaml:"brokers" json:"brokers"`
	// Syntax is the language of its configuration.
	Syntax string `yaml:"syntax" json:"syntax" oneof:"properties python javascript"`
}

// Client returns the client with this id, or nil.
func (c *Catalog) Client(id string) *Client {
	if c.lazy != nil && c.lazy.clients[id] != nil {
		return c.lazy.clients[id]()
	}
	for _, client := range c.Clients {
		if client.ID == id {
			return client
		}
	}
	return nil
}

// ClientsOn lists the clients that run on a broker, in display order.
func (c *Catalog) ClientsOn(broker string) []*Client {
	return slices.DeleteFunc(slices.Clone(c.Whole().Clients), func(client *Client) bool { return !slices.Contains(client.Brokers, broker) })
}

// Entry returns the data of the broker or the client with this id, or nil.
func (c *Catalog) Entry(id string) *Broker {
	if client := c.Client(id); client != nil {
		return &client.Broker
	}
	return c.Get(id)
}

// Entries lists the data of every broker, and then of every client.
func (c *Catalog) Entries() []*Broker {
	c = c.Whole()
	all := slices.Clone(c.Brokers)
	for _, client := range c.Clients {
		all = append(all, &client.Broker)
	}
	return all
}

// On returns the client's data as it is on one broker.
func (c *Client) On(broker string) *Broker {
	on := c.Broker
	on.Settings = make(map[string]*Fact, len(c.Settings))
	for key, f := range c.Settings {
		if len(f.Only) == 0 || slices.Contains(f.Only, broker) {
			fact := *f
			fact.Value = cmp.Or(f.ValueOn[broker], f.Value)
			on.Settings[key] = &fact
		}
	}
	return &on
}

// resolveClients fills in what the clients inherit from each other, and checks what they refer to.
func (c *Catalog) resolveClients() (problems diag.List) {
	slices.SortStableFunc(c.Clients, func(a, b *Client) int { return cmp.Compare(a.Order, b.Order) })
	family := &Catalog{}
	for _, client := range c.Clients {
		family.Brokers = append(family.Brokers, &client.Broker)
	}
	done := map[*Broker]bool{}
	for _, client := range c.Clients {
		family.inherit(&client.Broker, done)
	}
	for _, client := range c.Clients {
		if len(client.Brokers) == 0 {
			client.fail("the client names no broker", "add a line such as brokers: [kafka]", "id")
		}
		c.checkReferences(&client.Broker)
		problems = append(problems, diag.From(client.file.Err())...)
	}
	return problems
}
