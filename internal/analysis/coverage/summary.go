package coverage

import (
	"maps"
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
)

// Summary names a broker's behaviours by how far they are checked.
type Summary struct {
	// Client is empty for the broker with the suite's own Go client.
	Client                                    string
	Checked, NotChecked, Differs, Application []string
}

// Summarise returns the summary of a broker, and then one for each client that was tested on it.
func (c Checks) Summarise(broker *catalog.Broker) (summaries []Summary) {
	clients := slices.Compact(append([]string{""}, slices.Sorted(maps.Keys(c.States))...))
	for _, client := range clients {
		s := Summary{Client: client}
		lists := map[State]*[]string{Checked: &s.Checked, NotChecked: &s.NotChecked, Differs: &s.Differs, Application: &s.Application}
		for i, b := range behaviours {
			if state := c.state(client, i); (client == "" || b.ofClient) && (state != NotChecked || b.existsOn(broker)) {
				*lists[state] = append(*lists[state], b.name)
			}
		}
		summaries = append(summaries, s)
	}
	return summaries
}

// existsOn keeps what a broker does not have out of its list of unchecked behaviours.
func (b behaviour) existsOn(broker *catalog.Broker) bool {
	if b.needs == ownServer {
		trait := broker.Traits["self_hosted"]
		return trait == nil || trait.Answer != "no"
	}
	return b.needs == "" || broker.Settings[b.needs] != nil || broker.Facts[b.needs] != nil
}

// Names turns the ids of behaviours into their names.
func Names(ids []string) (names []string) {
	for _, b := range behaviours {
		if slices.Contains(ids, b.id) {
			names = append(names, b.name)
		}
	}
	return names
}
