package coverage

import (
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/evidence"
)

// Label says how far one run has been checked on one of its brokers.
type Label struct {
	Broker string
	Basis  evidence.Basis
	// Each list names behaviours that the run uses, by their State.
	NotChecked, Differs, Application []string
}

// Labels labels each broker that takes part in a run, in order of appearance.
func Labels(r Run, checksOf func(broker string) Checks) (labels []Label) {
	for _, p := range signsOf(r) {
		checks := checksOf(p.broker)
		i := slices.IndexFunc(labels, func(l Label) bool { return l.Broker == p.broker })
		if i < 0 {
			i, labels = len(labels), append(labels, Label{Broker: p.broker, Basis: checks.Basis})
		}
		l := &labels[i]
		uses, unknown := p.uses()
		for _, u := range uses {
			name := behaviours[u.behaviour].name
			if u.client != "" {
				name += " with " + u.client
			}
			switch checks.state(u.client, u.behaviour) {
			case NotChecked:
				l.NotChecked = append(l.NotChecked, name)
			case Differs:
				l.Differs = append(l.Differs, name)
			case Application:
				l.Application = append(l.Application, name)
			case Checked:
			}
		}
		for _, sign := range unknown {
			l.NotChecked = append(l.NotChecked, plainWords.Replace(sign))
		}
	}
	for i := range labels {
		for _, names := range []*[]string{&labels[i].NotChecked, &labels[i].Differs, &labels[i].Application} {
			slices.Sort(*names)
			*names = slices.Compact(*names)
		}
	}
	return labels
}

var plainWords = strings.NewReplacer("event:", "the event ", "lost:", "loss by ", "_", " ", ".", " ")

// Text is the label itself. It says "checked against" only if every behaviour of the run was.
func (l Label) Text() string {
	switch {
	case l.Exceptions() == "":
		return l.Basis.Label()
	case l.Basis == evidence.Emulator:
		return "partly checked, on an emulator"
	}
	return "partly checked"
}

// Exceptions names what keeps a run from being checked. It is empty if nothing
// does, or if nothing at all was run on the broker.
func (l Label) Exceptions() string {
	if l.Basis != evidence.RealBroker && l.Basis != evidence.Emulator {
		return ""
	}
	var clauses []string
	add := func(lead string, names []string) {
		if len(names) > 0 {
			clauses = append(clauses, lead+strings.Join(names, ", "))
		}
	}
	add("known to differ: ", l.Differs)
	add("not checked: ", l.NotChecked)
	add("up to your own code: ", l.Application)
	return strings.Join(clauses, "; ")
}
