package playground

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/analysis/batch"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
)

const mostCompared = 4

// side is one column of a comparison. Where the scenario cannot run, it has the reason and no recording.
type side struct {
	title, source string
	// broker is empty for a text that runs as it stands. client is as for batch.ClientChanges.
	broker, client string
	*recording
	err error
}

// run records one of several sides.
func (s *Session) run(one *side, progress func(done float64) bool) error {
	var changes []string
	if one.broker != "" {
		changes = []string{"broker=" + one.broker}
	}
	parsed, err := scenario.Parse(fileName, []byte(one.source), changes...)
	if err != nil {
		return err
	}
	clients, dropped := batch.ClientChanges(s.Brokers, parsed, one.client)
	if one.recording, err = s.record(one.source, append(changes, scenario.Strings(clients)...), progress); err != nil {
		return err
	}
	if err := one.Verify(func(float64) bool { return progress(1) }); err != nil {
		return err
	}
	one.Result.Findings = append(one.Result.Findings, dropped...)
	if one.broker == "" {
		one.broker = one.Layout.Topics[0].Broker
		return nil
	}
	if err := one.CheckUses(one.broker); err != nil {
		return err
	}
	// A topic that names its own broker keeps it, so the heading says what really ran.
	if one.title = one.BrokerNames(); one.ClientNames() != "" {
		one.title += " with " + one.ClientNames()
	} else if one.client == batch.NoClient {
		one.title += " without a client"
	}
	return nil
}

// within keeps the first few of the picked ids that are known.
func within(known, picked []string) []string {
	ids := []string{}
	for _, id := range picked {
		if slices.Contains(known, id) && !slices.Contains(ids, id) && len(ids) < mostCompared {
			ids = append(ids, id)
		}
	}
	return ids
}

// pickedBrokers starts with the scenario's broker and the first two of other systems.
func (s *Session) pickedBrokers(own string, picked []string) []string {
	known := simulator.BrokerIDs(s.Brokers)
	if picked == nil {
		picked = []string{own}
		for _, id := range known {
			if id != own && s.Brokers.Get(id).VariantOf == "" && len(picked) < 3 {
				picked = append(picked, id)
			}
		}
	}
	return within(known, picked)
}

func (s *Session) clientIDs() []string {
	ids := []string{batch.NoClient}
	for _, client := range s.Brokers.Clients {
		ids = append(ids, client.ID)
	}
	return ids
}

// pickedClients starts with no client, and then those of the scenario's broker.
func (s *Session) pickedClients(broker string, picked []string) []string {
	if picked == nil {
		picked = []string{batch.NoClient}
		for _, client := range s.Brokers.ClientsOn(broker) {
			picked = append(picked, client.ID)
		}
	}
	return within(s.clientIDs(), picked)
}

// brokerFor is the scenario's own broker if the client runs there, and otherwise the client's first.
func (s *Session) brokerFor(id, own string) string {
	if client := s.Brokers.Client(id); client != nil && !slices.Contains(client.Brokers, own) {
		return client.Brokers[0]
	}
	return own
}

func (s *Session) brokerPicker(picked []string) markup.HTML {
	return markup.Each(simulator.BrokerIDs(s.Brokers), func(_ int, id string) markup.HTML {
		broker := s.Brokers.Get(id)
		return markup.E("label", markup.A("data-broker", id), tickBox("brokers", id, picked), markup.Glyph(broker.Glyph), broker.Name)
	})
}

func (s *Session) clientPicker(own string, picked []string) markup.HTML {
	return markup.Each(s.clientIDs(), func(_ int, id string) markup.HTML {
		broker, name := s.Brokers.Get(s.brokerFor(id, own)), "No client"
		if client := s.Brokers.Client(id); client != nil {
			name = client.Name
		}
		return markup.E("label", markup.A("data-broker", broker.ID), tickBox("clients", id, picked), markup.Glyph(broker.Glyph), name,
			markup.If(broker.ID != own, markup.E("small", "on ", broker.Name)))
	})
}

func tickBox(name, id string, picked []string) markup.HTML {
	on := slices.Contains(picked, id)
	return markup.E("input", markup.A("type", "checkbox"), markup.A("name", name), markup.A("value", id),
		markup.Flag("checked", on), markup.Flag("disabled", !on && len(picked) == mostCompared))
}
