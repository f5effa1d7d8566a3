package editor

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/analysis/batch"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// withClient lays a client's settings over the broker's.
func (o owner) withClient(id string) owner {
	if client := o.brokers.Client(id); client != nil {
		o.client = client.On(o.broker.ID)
	}
	return o
}

// clientInput offers the clients that run on the broker. A producer has a choice only of those that say how they send.
func (o owner) clientInput(in input, section string) (input, bool) {
	for _, client := range o.brokers.ClientsOn(o.broker.ID) {
		if section == "group" || sends(client) {
			in.choices = append(in.choices, choice{client.ID, client.Name})
		}
	}
	in.fallback, in.own, in.lacking = "none", "", ""
	if o.client != nil {
		in.own = "version " + o.client.Version
	}
	return in, len(in.choices) > 0 || in.value != ""
}

func sends(client *catalog.Client) bool { return slices.Contains(client.Brokers, "kafka") }

// withoutForeignClients removes the clients that do not run on the brokers that some changes lead to.
func (d *document) withoutForeignClients(changes []string) (removals []string) {
	s, err := scenario.Parse(fileName, d.source, changes...)
	if err != nil {
		return nil // The edit itself reports it.
	}
	foreign, _ := batch.ClientChanges(d.brokers, s, "")
	return scenario.Strings(foreign)
}
