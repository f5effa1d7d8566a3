package batch

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/findings"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/plan"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// NoClient stands among the clients of a comparison for the broker without one.
const NoClient = "none"

// Compare runs one scenario on each of several brokers. A topic that names its own broker keeps it.
// An id such as kafka/java also gives every group that client. Otherwise a group keeps
// its client on the brokers that have it, and runs without it, with a finding, on the rest.
func Compare(brokers *catalog.Catalog, name string, src []byte, ids []string, b Options) ([]*result.Result, error) {
	scenarios, dropped := make([]*scenario.Scenario, len(ids)), make([][]result.Finding, len(ids))
	for i, text := range ids {
		text, client, _ := strings.Cut(text, "/")
		id, err := simulator.BrokerID(brokers, text)
		if err != nil {
			return nil, err
		}
		s, err := b.parse(name, src, scenario.Change{Path: "broker", Value: id})
		if err != nil {
			return nil, err
		}
		var changes []scenario.Change
		changes, dropped[i] = ClientChanges(brokers, s, client)
		if scenarios[i] = s; changes != nil {
			if scenarios[i], err = s.With(changes...); err != nil {
				return nil, err
			}
		}
	}
	results := make([]*result.Result, len(ids))
	err := b.Each(len(ids), func(i int, o simulator.Options) (err error) {
		if results[i], err = simulator.RunVerified(brokers, scenarios[i], o); err == nil {
			results[i].Findings = append(results[i].Findings, dropped[i]...)
		}
		return diag.From(err).Prefixed("on " + scenarios[i].Broker + ": ")
	})
	if err != nil {
		return nil, err
	}
	return results, nil
}

// ClientChanges gives the groups a client, if one is chosen, and takes away those that do not run on their brokers.
func ClientChanges(brokers *catalog.Catalog, s *scenario.Scenario, chosen string) (changes []scenario.Change, dropped []result.Finding) {
	topicBroker := map[string]string{}
	for _, t := range s.Topics {
		topicBroker[t.Name] = cmp.Or(t.Broker, s.Broker)
	}
	keep := func(path, group, id, broker string) {
		if client := brokers.Client(id); client != nil && !slices.Contains(client.Brokers, broker) {
			changes = append(changes, scenario.Change{Path: path})
			k := findings.UnsupportedSetting
			text := fmt.Sprintf("client: %s changes nothing: it does not run on %s, so the broker's own defaults hold.", id, broker)
			dropped = append(dropped, result.Finding{ID: k.ID, Group: group, Severity: k.Severity, Guide: k.Guide, Text: text, Cause: text})
		}
	}
	for i, g := range s.Groups {
		path, broker := "groups."+strconv.Itoa(i+1)+".client", cmp.Or(g.Broker, topicBroker[g.Topic])
		switch {
		case chosen == "" || broker != s.Broker:
			keep(path, g.Name, g.Client, broker)
		case chosen == NoClient:
			changes = append(changes, scenario.Change{Path: path})
		default:
			changes = append(changes, scenario.Change{Path: path, Value: chosen})
		}
	}
	for i, p := range s.Producers {
		keep("producers."+strconv.Itoa(i+1)+".client", "", p.Client, topicBroker[p.Topic])
	}
	return changes, dropped
}

// WithClients returns the ids for Compare that set clients side by side: each on every one of
// the brokers that it runs on. Without brokers, each runs on the scenario's own if it can.
func WithClients(brokers *catalog.Catalog, name string, src []byte, ids, clients []string, b Options) (pairs []string, err error) {
	isOpen := len(ids) == 0
	if isOpen {
		s, err := b.parse(name, src)
		if err != nil {
			return nil, err
		}
		ids = []string{s.Broker}
	}
	ids = slices.Clone(ids)
	for i := range ids {
		if ids[i], err = simulator.BrokerID(brokers, ids[i]); err != nil {
			return nil, err
		}
	}
	for _, text := range clients {
		id := scenario.NormalID(text)
		client, on := brokers.Client(id), ids
		if id != NoClient {
			on = slices.DeleteFunc(slices.Clone(ids), func(broker string) bool { return plan.CheckClient(brokers, id, brokers.Get(broker)) != nil })
		}
		if len(on) == 0 && isOpen && client != nil {
			on = client.Brokers[:1]
		}
		if len(on) == 0 {
			return nil, plan.CheckClient(brokers, id, brokers.Get(ids[0]))
		}
		for _, broker := range on {
			pairs = append(pairs, broker+"/"+id)
		}
	}
	return pairs, nil
}
