package facts

import (
	"html"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
)

// teamSource takes the place of a citation in a fact that shows a team's default.
const teamSource = "brokerlab.yaml"

const teamBadge = ` <small class="team" title="Set in brokerlab.yaml">team default</small>`

// InForce returns a broker's setting as the team has it. That is f itself, or a
// copy with the team's value that no longer cites the vendor.
func InForce(b *catalog.Broker, f *catalog.Fact) *catalog.Fact {
	d, overridden := b.Team[f.Key]
	if !overridden {
		return f
	}
	own := *f
	own.Value, own.Owner, own.Citation = d.Shown, d.Owner, catalog.Citation{Source: teamSource}
	if own.Note = "This is your team's default, set in `brokerlab.yaml`."; f.Value != "" {
		own.Note += " Without it, the default is " + display(f) + "."
	}
	return &own
}

// IsTeams reports whether a fact shows a team's default, which neither a vendor nor a test stands behind.
func (View) IsTeams(f *catalog.Fact) bool { return f.Source == teamSource }

// TeamAside follows the vendor's value in a sentence that describes the vendor's
// product. It gives the team's value, and is empty if the team has none.
func TeamAside(b *catalog.Broker, f *catalog.Fact) string {
	own := InForce(b, f)
	if own == f || f != b.Settings[f.Key] {
		return ""
	}
	return ` <small class="team" title="Set in brokerlab.yaml">team default: ` + html.EscapeString(display(own)) + "</small>"
}
