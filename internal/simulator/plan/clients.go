package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/broker"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// CheckClient returns an error, which lists the right ones, if a client does not exist or does not run on a broker.
func CheckClient(brokers *catalog.Catalog, id string, b *catalog.Broker) error {
	client := brokers.Client(id)
	if client != nil && slices.Contains(client.Brokers, b.ID) {
		return nil
	}
	var here, all []string
	for _, other := range brokers.Whole().Clients {
		if all = append(all, other.ID); slices.Contains(other.Brokers, b.ID) {
			here = append(here, other.ID)
		}
	}
	remedy := "on " + b.ID + " use one of " + strings.Join(here, ", ")
	if len(here) == 0 {
		remedy = b.ID + " has no clients, so remove it"
	}
	if client != nil {
		return diag.Problem{What: "the client " + id + " runs on " + words.List(client.Brokers) + ", and not on " + b.ID, Remedy: remedy}
	}
	if len(here) == 0 {
		remedy += "; other brokers have " + words.List(all)
	}
	if near := diag.Nearest(id, all); near != "" {
		remedy = `did you mean "` + near + `"? If not, ` + remedy
	}
	return diag.Problem{What: "unknown client " + yamlfile.Quote(id), Remedy: remedy}
}

// clientLayer returns the defaults of the client that is named at a path, if one is.
func (p *Plan) clientLayer(path, id string, b *catalog.Broker) []*catalog.Broker {
	if id == "" {
		return nil
	}
	if problems := diag.From(CheckClient(p.brokers, id, b)); problems != nil {
		p.Problems.Add(p.Scenario.Pos(path+".client"), problems[0].What, problems[0].Remedy)
		return nil
	}
	return []*catalog.Broker{p.brokers.Client(id).On(b.ID)}
}

// producerClient returns the client that a producer sends with. One that names
// none sends tasks the way that the framework which reads them does.
func (p *Plan) producerClient(named string, t *broker.Topic) string {
	for _, g := range p.Groups {
		if named == "" && g.Topic == t && g.Set.IsClients(settings.Delay) {
			return g.Set.Client.ID
		}
	}
	return cmp.Or(named, p.TeamDefault(t.Set.Broker, settings.Client.String()))
}

// ClientsOn lists the ids of the clients that run on a broker.
func (p *Plan) ClientsOn(id string) (ids []string) {
	for _, client := range p.brokers.ClientsOn(id) {
		ids = append(ids, client.ID)
	}
	return ids
}
