// Package catalog holds the broker data of content/brokers: what each broker
// calls things, its defaults and its limits, each with a source and a version.
// The site's cards and tables and the simulator's defaults all read it.
package catalog

import "github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"

// Catalog is every broker, in display order.
type Catalog struct {
	Brokers []*Broker `json:"brokers"`
	Clients []*Client `json:"clients,omitempty"`

	lazy *lazy
}

// Get returns the broker with this id, or nil.
func (c *Catalog) Get(id string) *Broker {
	if c.lazy != nil && c.lazy.brokers[id] != nil {
		return c.lazy.brokers[id]()
	}
	for _, b := range c.Brokers {
		if b.ID == id {
			return b
		}
	}
	return nil
}

// IDs returns the id of every entry, in display order.
func (c *Catalog) IDs() []string {
	c = c.Whole()
	ids := make([]string, len(c.Brokers))
	for i, b := range c.Brokers {
		ids[i] = b.ID
	}
	return ids
}

// Broker is one file of content/brokers, with what it inherits filled in.
type Broker struct {
	ID   string `yaml:"id" json:"id"`
	Name string `yaml:"name" json:"name"`
	// Column heads the broker's column in tables; it defaults to Name.
	Column  string `yaml:"column" json:"column"`
	Order   int    `yaml:"order" json:"order"`
	Version string `yaml:"version" json:"version"`
	// VariantOf names the system whose page this broker shares. Sources, terms,
	// table cells and colour that the file leaves out come from there.
	VariantOf string `yaml:"variant_of" json:"variant_of,omitempty"`
	// SettingsFrom names a broker whose settings apply here too, except those in Without.
	SettingsFrom string   `yaml:"settings_from" json:"settings_from,omitempty"`
	Without      []string `yaml:"without" json:"without,omitempty"`

	Colour Colour `yaml:"colour" json:"colour"`
	// Glyph is SVG path data in a 24 by 24 box, drawn with a 2-unit stroke.
	Glyph string `yaml:"glyph" json:"glyph"`
	Card  Card   `yaml:"card" json:"card"`
	// Terms maps each of TermKeys to the broker's own word for it.
	Terms map[string]string `yaml:"terms" json:"terms"`

	// Each table has one cell for every row of the Rows list of the same name.
	Concepts   map[string]*Cell `yaml:"concepts" json:"concepts"`
	Dimensions map[string]*Cell `yaml:"dimensions" json:"dimensions"`
	Features   map[string]*Cell `yaml:"features" json:"features"`
	// Traits answers the chooser's questions: Cell.Answer is yes, partly or no.
	Traits map[string]*Cell `yaml:"traits" json:"traits"`

	// Settings are what a scenario can set, by shared key. A broker has a
	// setting exactly when it is listed here.
	Settings map[string]*Fact `yaml:"settings" json:"settings"`
	// Facts are the other defaults, limits, rules and prices.
	Facts   map[string]*Fact   `yaml:"facts" json:"facts"`
	Traps   []*Cell            `yaml:"traps" json:"traps"`
	Sources map[string]*Source `yaml:"sources" json:"sources"`

	// Team holds a team's own defaults, by setting key. See Catalog.WithTeam.
	Team map[string]TeamDefault `yaml:"-" json:"team,omitempty"`

	// file is what Load read, for the positions of errors.
	file *yamlfile.File
}

// Colour is a broker's one colour, as #rrggbb for each theme.
type Colour struct {
	Light string `yaml:"light" json:"light"`
	Dark  string `yaml:"dark" json:"dark"`
}

// Card introduces a system on the home page.
type Card struct {
	Summary string `yaml:"summary" json:"summary"`
	Picture string `yaml:"picture" json:"picture"`
	Use     string `yaml:"use" json:"use"`
	Avoid   string `yaml:"avoid" json:"avoid"`
}

// Source is a page or file that was opened to confirm a fact.
type Source struct {
	Title string `yaml:"title" json:"title"`
	URL   string `yaml:"url" json:"url"`
	// Version is the release or date that the source describes.
	Version string `yaml:"version" json:"version"`
}

// Citation ties a claim to its source.
type Citation struct {
	// Source is a key of the broker's Sources; Cited is what it resolves to.
	Source      string  `yaml:"source" json:"source"`
	Cited       *Source `yaml:"-" json:"cited,omitempty"`
	Unconfirmed bool    `yaml:"unconfirmed" json:"unconfirmed,omitempty"`
}

// Cell is one entry of a comparison table. Text may hold `code` spans, and
// {{key}} for the value of one of the broker's settings or facts.
type Cell struct {
	Text     string `yaml:"text" json:"text"`
	Answer   string `yaml:"answer" json:"answer,omitempty" oneof:"yes partly no"`
	Citation `yaml:",inline"`
	Coverage `yaml:",inline"`
}

// Coverage says how the simulator treats a trap or a fact. A team's own data may leave it out.
type Coverage struct {
	// Scenario names the one, under content/scenarios, that shows it.
	Scenario string `yaml:"scenario" json:"scenario,omitempty"`
	// NotModelled names the circumstance in which a run depends on it, and then says
	// that it leaves it out. It is "never" for what no scenario can touch, such as a metric's name.
	// A circumstance that has a limit takes the fact's own value, or that of the fact whose key follows it.
	NotModelled string `yaml:"not_modelled" json:"not_modelled,omitempty"`
}

// Fact is a setting, a default, a limit, a rule or a price.
type Fact struct {
	// Key and Owner say where the fact is written; an inherited one keeps its owner.
	Key   string `yaml:"-" json:"key"`
	Owner string `yaml:"-" json:"owner"`

	Label string `yaml:"label" json:"label"`
	// Name is the broker's own name for a setting, and its key under `native:`.
	Name string `yaml:"name" json:"name,omitempty"`
	// Also lists other spellings that `native:` takes.
	Also []string `yaml:"also" json:"also,omitempty"`
	// Type is duration, durations, count, size, bool, choice, price or text.
	Type string `yaml:"type" json:"type" oneof:"duration durations count size bool choice price text"`
	// Value is written as in a scenario (30s, 1MiB, unlimited). Empty means unset.
	Value string `yaml:"value" json:"value,omitempty"`
	Min   string `yaml:"min" json:"min,omitempty"`
	Max   string `yaml:"max" json:"max,omitempty"`
	// Before gives the default of older versions, by the first version in which it no longer holds.
	Before map[string]string `yaml:"before" json:"before,omitempty"`
	// Only lists the brokers on which a client has this setting; empty is all of them.
	// ValueOn gives its default on the brokers where that differs.
	Only    []string          `yaml:"only" json:"only,omitempty"`
	ValueOn map[string]string `yaml:"value_on" json:"value_on,omitempty"`
	// Paste is a client's line of configuration, with {value} for the value, where that is not "name=value".
	Paste string `yaml:"paste" json:"paste,omitempty"`
	// Unit is that of a bare number under `native:` (ns, ms, s, m), or of a price.
	Unit string `yaml:"unit" json:"unit,omitempty"`
	// Offset is added to the broker's own count to give the scenario's: a limit
	// that counts redeliveries has 1.
	Offset int `yaml:"offset" json:"offset,omitempty"`
	// Zero is what 0 stands for under `native:`, where that is not 0.
	Zero string `yaml:"zero" json:"zero,omitempty" oneof:"unlimited default"`
	// Choices maps each of the broker's own words to the shared one.
	Choices map[string]string `yaml:"choices" json:"choices,omitempty"`
	// Sets makes a fact serve as the setting of that key too. It keeps its own key, by which pages refer to it.
	Sets string `yaml:"sets" json:"sets,omitempty"`
	// Scope is group (the default), topic or producer.
	Scope string `yaml:"scope" json:"scope,omitempty" oneof:"group topic producer"`
	// By says who provides the setting: broker (the default), client or application.
	By       string `yaml:"by" json:"by,omitempty" oneof:"broker client application"`
	Note     string `yaml:"note" json:"note,omitempty"`
	Citation `yaml:",inline"`
	Coverage `yaml:",inline"`
}
