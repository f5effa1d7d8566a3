package demo

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
	"github.com/brokerlab-dev/brokerlab/internal/ui/picture"
	"github.com/brokerlab-dev/brokerlab/internal/ui/replay"
)

const sideBySide = "side-by-side"

// Side is one column of the side-by-side view.
type Side struct {
	Broker string `yaml:"broker" json:"broker"`
	// Label follows the broker's name, and says what Set changes.
	Label string `yaml:"label" json:"label,omitempty"`
	// Set holds PATH=VALUE changes for this column alone.
	Set []string `yaml:"set" json:"set,omitempty"`
}

// drawSides runs the scenario once for each column. The controls apply to them all.
func (d Demo) drawSides(brokers *catalog.Catalog, reader Reader) (*Drawing, error) {
	if len(d.Sides) < 2 || len(d.Sides) > 4 {
		return nil, diag.Problem{What: "the side-by-side view takes two to four brokers", Remedy: "list them, as in brokers: [kafka, sqs]"}
	}
	if d.comparedBrokers(brokers) != nil {
		return nil, diag.Problem{What: "the side-by-side view cannot have a broker control", Remedy: "remove the control, and list the brokers under brokers"}
	}
	all := &Drawing{demo: d, intervened: len(reader.Actions) > 0, Controls: slices.Repeat([]ControlState{{Hidden: true}}, len(d.Controls))}
	var ids []string
	for i, side := range d.Sides {
		one, err := d.runSide(brokers, side, reader)
		if err != nil {
			return nil, err
		}
		all.runs, ids = append(all.runs, one.runs[0]), append(ids, side.Broker)
		for n, control := range one.Controls {
			all.Controls[n].Hidden = all.Controls[n].Hidden && control.Hidden
		}
		if i == 0 {
			all.Changes = one.Changes
		}
	}
	// The playground compares one text on several brokers, which is this view unless a column has its own changes.
	if !slices.ContainsFunc(d.Sides, func(s Side) bool { return len(s.Set) > 0 }) {
		all.Changes += "&view=compare&brokers=" + strings.Join(ids, "+")
	}
	all.Animation = stepThrough(all.runs)
	all.Parts = Parts{"clock": all.clock(math.Inf(1)), "picture": all.columns()}
	return all, nil
}

// columns draws each run as it ended.
func (d *Drawing) columns() markup.HTML {
	end, links := d.Moment(math.Inf(1)), d.demo.Links
	return markup.E("div.sides", markup.Each(d.runs, func(i int, r *replay.Run) markup.HTML {
		side, why := d.demo.Sides[i], "The model's evidence"
		if n := len(r.Result.Findings); n > 0 {
			why = words.Plural(n, "finding") + " and the model's evidence"
		}
		return markup.E("div.side", markup.A("data-broker", side.Broker),
			markup.E("p.side-title", markup.Glyph(r.Brokers.Get(side.Broker).Glyph), markup.E("b", r.BrokerNames()), " ", markup.E("span", markup.Inline(cmp.Or(side.Label, r.ClientNames())))),
			markup.E("div.side-moment", markup.A("data-part", numbered("moment", i)), end[numbered("moment", i)]),
			markup.E("p.side-sentence", markup.A("aria-live", "polite"), picture.ShortSentence(r)),
			markup.E("details.side-why",
				markup.E("summary", why, markup.E("span.visually-hidden", " for ", r.BrokerNames(), " ", cmp.Or(side.Label, r.ClientNames()))),
				markup.E("div", markup.A("data-part", numbered("findings", i)), links.Findings(r, nil)),
				markup.E("p.side-evidence", links.EvidenceLabels(r))))
	})) + d.clusterFoot()
}

func (d Demo) runSide(brokers *catalog.Catalog, side Side, reader Reader) (*Drawing, error) {
	if brokers.Get(side.Broker) == nil {
		return nil, diag.Problem{What: "there is no broker " + yamlfile.Quote(side.Broker), Remedy: diag.Suggest(side.Broker, simulator.BrokerIDs(brokers))}
	}
	d.Set = slices.Concat(d.Set, []string{"broker=" + side.Broker}, side.Set)
	one, err := d.run(brokers, reader, replay.Options{})
	if err != nil {
		return nil, err
	}
	return one, one.runs[0].CheckUses(side.Broker)
}
