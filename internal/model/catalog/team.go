package catalog

import "slices"

// TeamDefault is a value that a team's brokerlab.yaml gives a setting. The
// broker's own Fact stays as it is, so its citation stays true.
type TeamDefault struct {
	// Value is in the shared vocabulary, and Shown is in the broker's own, like Fact.Value.
	Value string `json:"value"`
	Shown string `json:"shown"`
	// Owner is the broker under which the team wrote it.
	Owner string `json:"owner"`
}

// WithTeam returns a copy of the catalog with a team's defaults, given by broker
// id and setting key. A broker that inherits a setting inherits its team default too.
func (c *Catalog) WithTeam(defaults map[string]map[string]TeamDefault) *Catalog {
	c = c.Whole()
	with := *c
	with.Brokers = slices.Clone(c.Brokers)
	for i, original := range c.Brokers {
		b := *original
		b.Team = map[string]TeamDefault{}
		for from := original; from != nil; from = c.Get(from.SettingsFrom) {
			for key, value := range defaults[from.ID] {
				_, nearer := b.Team[key]
				if inherited := b.Settings[key] != nil && b.Settings[key] == from.Settings[key]; !nearer && (from == original || inherited) {
					b.Team[key] = value
				}
			}
		}
		with.Brokers[i] = &b
	}
	return &with
}

// HasTeam reports whether any broker has a team default.
func (c *Catalog) HasTeam() bool {
	return slices.ContainsFunc(c.Brokers, func(b *Broker) bool { return len(b.Team) > 0 })
}
