package catalog

// Setting returns what a broker has under a shared key, be it a setting or a fact that serves as one. It is nil if there is neither.
func (c *Catalog) Setting(b *Broker, key string) *Fact {
	if f := b.Settings[key]; f != nil {
		return f
	}
	for _, from := range []*Broker{b, c.Get(b.SettingsFrom)} {
		if from == nil {
			continue
		}
		for _, f := range from.Facts {
			if f.Sets == key {
				return f
			}
		}
	}
	return nil
}
