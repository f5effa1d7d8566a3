package coverage

import (
	"bytes"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/evidence"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
)

// State says how far one behaviour has been checked on one broker.
type State byte

// The states.
const (
	NotChecked State = '-'
	// Application means that tests ran, but that the suite's own code carried the behaviour out.
	Application State = 'a'
	// Differs means that a test of the behaviour is known to disagree.
	Differs State = 'd'
	Checked State = 'c'
)

// Checks is what has been checked on one broker. Every demo's page carries it,
// so it is kept small.
type Checks struct {
	Basis evidence.Basis `json:"basis,omitempty"`
	// States has a letter for each of behaviours, by client. The broker itself is under "".
	States map[string]string `json:"states,omitempty"`
}

// state returns that of behaviours[index] for a client, or for "".
func (c Checks) state(client string, index int) State {
	if !behaviours[index].ofClient {
		client = ""
	}
	if states := c.States[client]; len(states) == len(behaviours) {
		return State(states[index])
	}
	return NotChecked
}

// FromReport works out what a report has checked on one broker.
func FromReport(brokers *catalog.Catalog, report *evidence.Report, id string) Checks {
	c := Checks{Basis: report.Basis(id)}
	if c.Basis == evidence.Documentation {
		return c
	}
	states := map[string][]byte{}
	for _, test := range report.Get(id).Scenarios {
		for _, u := range tested(brokers, test) {
			if states[u.client] == nil {
				states[u.client] = bytes.Repeat([]byte{byte(NotChecked)}, len(behaviours))
			}
			// The letters are in order of precedence.
			at := &states[u.client][u.behaviour]
			*at = max(*at, byte(stateAfter(test, behaviours[u.behaviour])))
		}
	}
	c.States = map[string]string{}
	for client, letters := range states {
		c.States[client] = string(letters)
	}
	return c
}

// stateAfter is what one test says of a behaviour that it used. A test that
// disagrees counts against only the behaviours that it is listed as covering.
func stateAfter(test *evidence.Scenario, b behaviour) State {
	switch agrees := test.Agrees(); {
	case !agrees && slices.Contains(test.Covers, b.id):
		return Differs
	case !agrees:
		return NotChecked
	case slices.Contains(test.Real.Harness, b.id):
		return Application
	}
	return Checked
}

// use is a behaviour, by its index, with the client that has a part in it.
type use struct {
	behaviour int
	client    string
}

// uses lists the behaviours of a part, and the signs that mean nothing known.
func (p part) uses() (uses []use, unknown []string) {
	for _, sign := range p.signs {
		switch i, known := meanings[sign]; {
		case !known:
			unknown = append(unknown, sign)
		case i >= 0 && behaviours[i].ofClient:
			uses = append(uses, use{i, p.client})
		case i >= 0:
			uses = append(uses, use{behaviour: i})
		}
	}
	return uses, unknown
}

// tested lists the behaviours that took effect in a test. A test that cannot be
// set up with these brokers, as may happen with a team's own data, has none.
func tested(brokers *catalog.Catalog, test *evidence.Scenario) (all []use) {
	s, err := scenario.Parse(test.Name, []byte(test.Source))
	if err != nil {
		return nil
	}
	layout, err := simulator.Describe(brokers, s)
	if err != nil || len(test.Simulated.Result.Groups) != len(s.Groups) {
		return nil
	}
	parts := signsOf(Run{s, layout, test.Simulated.Result})
	happened := func(sign string) bool {
		return slices.ContainsFunc(parts, func(p part) bool { return slices.Contains(p.signs, sign) })
	}
	for _, p := range parts {
		uses, _ := p.uses()
		for _, u := range uses {
			if proof := strings.Fields(behaviours[u.behaviour].proof); len(proof) == 0 || slices.ContainsFunc(proof, happened) {
				all = append(all, u)
			}
		}
	}
	return all
}
