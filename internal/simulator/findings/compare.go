package findings

import "github.com/brokerlab-dev/brokerlab/internal/model/scenario"

// OwnBroker warns that a result is not that of the broker which was asked for.
var OwnBroker = declare("own-broker-kept", Warning, "migrating", "two-brokers-in-one-pipeline", "A group ran on a broker that it or its topic names, and not on the one asked for")

func init() { groupChecks = append(groupChecks, (*group).explainOwnBroker) }

// explainOwnBroker keeps one broker's result from passing for another's when a comparison or a flag changes the broker.
func (g *group) explainOwnBroker() {
	s := g.run.plan.Scenario
	if g.Set.Broker.ID == s.Broker || s.Pos("broker").File != scenario.ChangesFile {
		return
	}
	path := g.Set.Path + ".broker"
	if g.Topic.Set.Broker.ID == g.Set.Broker.ID {
		path = g.Topic.Set.Path + ".broker"
	}
	g.add(OwnBroker, "These results are those of %s and not of %s, because the scenario sets %s. Remove that key to run this group on %[2]s too.", g.Set.Broker.ID, s.Broker, path)
}
