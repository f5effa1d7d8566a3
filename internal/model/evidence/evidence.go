// Package evidence defines the conformance report: which scenarios were run
// on which running brokers, what the broker did and what the simulator says.
// The conformance suite writes the report and the site is built from it.
package evidence

import "github.com/brokerlab-dev/brokerlab/internal/model/result"

// Basis is what a broker's model was checked against.
type Basis string

// The three bases, from the strongest to the weakest.
const (
	RealBroker    Basis = "broker"
	Emulator      Basis = "emulator"
	Documentation Basis = "documentation"
)

// Label is the wording shown on every broker page and demo.
func (b Basis) Label() string {
	switch b {
	case RealBroker:
		return "checked against the broker"
	case Emulator:
		return "checked against an emulator"
	default:
		return "from documentation only"
	}
}

// Report is content/evidence/report.json.
type Report struct {
	Brokers []*Broker `json:"brokers"`
}

// Get returns what was recorded for a broker id, or nil. A nil report is empty.
func (r *Report) Get(id string) *Broker {
	if r == nil {
		return nil
	}
	for _, b := range r.Brokers {
		if b.ID == id {
			return b
		}
	}
	return nil
}

// Basis returns the weakest basis among these broker ids, so that a mixed
// pipeline claims no more than its least checked part. An id with no record,
// such as lambda, rests on documentation.
func (r *Report) Basis(ids ...string) Basis {
	if len(ids) == 0 {
		return Documentation
	}
	weakest := RealBroker
	for _, id := range ids {
		b := r.Get(id)
		if b == nil || b.Basis == Documentation || b.Agreeing() == 0 {
			return Documentation
		}
		if b.Basis == Emulator {
			weakest = Emulator
		}
	}
	return weakest
}

// Broker is the record of one broker id.
type Broker struct {
	ID    string `json:"id"`
	Basis Basis  `json:"basis"`
	// Server and Version name what ran, such as nats-server 2.15.3.
	Server  string `json:"server"`
	Version string `json:"version"`
	// Client is the library that the driver used, with its version.
	Client string `json:"client"`
	// Departures lists where an emulator contradicts the vendor's documentation,
	// or where the simulator knowingly differs from what ran.
	Departures   []Departure   `json:"departures,omitempty"`
	Differential *Differential `json:"differential,omitempty"`
	Scenarios    []*Scenario   `json:"scenarios"`
	Defaults     []Default     `json:"defaults,omitempty"`
}

// Default is a value of the broker data as a server or client library reported it.
type Default struct {
	// Key is that of a setting or fact, followed by .min or .max for one of its
	// bounds. The setting of a client's data file is written CLIENT/KEY.
	Key string `json:"key"`
	// Value is written as in the broker data: 30s, 1048576 or unlimited.
	Value string `json:"value"`
	// From names what was asked, such as "the running server".
	From string `json:"from"`
}

// Agreeing counts the scenarios in which every figure agrees.
func (b *Broker) Agreeing() int {
	n := 0
	for _, s := range b.Scenarios {
		if s.Agrees() {
			n++
		}
	}
	return n
}

// Departure is a known difference between what ran and the simulator.
type Departure struct {
	Subject   string `json:"subject" yaml:"subject"`
	Observed  string `json:"observed" yaml:"observed"`
	Simulated string `json:"simulated" yaml:"simulated"`
	Reason    string `json:"reason" yaml:"reason"`
}

// Differential sums up a run of random scenarios, one for each seed from
// FirstSeed on.
type Differential struct {
	Stamp
	FirstSeed uint64 `json:"first_seed"`
	Scenarios int    `json:"scenarios"`
	Agreed    int    `json:"agreed"`
	// Replays counts the attempts that failed while the machine stalled.
	Replays int `json:"replays"`
	// Disagreements lists the scenarios that still differ, and Retried those
	// that agreed only after an attempt that did not.
	Disagreements []Disagreement `json:"disagreements,omitempty"`
	Retried       []Disagreement `json:"retried,omitempty"`
}

// Disagreement is a random scenario that differed in at least one attempt.
type Disagreement struct {
	Seed     uint64   `json:"seed"`
	Source   string   `json:"source"`
	Figures  []Figure `json:"figures"`
	Reason   string   `json:"reason"`
	Attempts Attempts `json:"attempts,omitempty"`
}

// Scenario is one test: a scenario file run on one broker.
type Scenario struct {
	// Name is the file's name in conformance/scenarios, without .yaml.
	Name  string `json:"name"`
	Title string `json:"title"`
	Stamp
	// Setup says what ran, where that is not one node and the record's client.
	Setup string `json:"setup,omitempty"`
	// Covers names the behaviours it exercises, such as fan-out or crash.
	Covers []string `json:"covers"`
	// Source is the scenario with this broker filled in, ready for the playground.
	Source string `json:"source"`
	// Terms says what is compared beyond the counts.
	Terms Terms `json:"terms"`
	// Reason explains a test that is known to differ.
	Reason string `json:"reason,omitempty"`
	// Attempts has every attempt, unless the first agreed and was the only one.
	Attempts Attempts `json:"attempts,omitempty"`
	// Replays counts the attempts that failed while the machine stalled.
	Replays int `json:"replays,omitempty"`
	// Figures are the comparisons of the last attempt, in the order to show them.
	Figures   []Figure `json:"figures"`
	Real      *Outcome `json:"real"`
	Simulated *Outcome `json:"simulated"`
}

// Agrees reports whether every compared figure agrees, and did so often
// enough after any attempt that failed.
func (s *Scenario) Agrees() bool { return len(Differing(s.Figures)) == 0 && s.Attempts.Settled() }

// Figure is one thing compared, such as billing.deliveries.
type Figure struct {
	Name      string `json:"name"`
	Real      string `json:"real"`
	Simulated string `json:"simulated"`
	// Tolerance is empty for an exact comparison, or else says what is allowed.
	Tolerance string `json:"tolerance,omitempty"`
	Differs   bool   `json:"differs,omitempty"`
}

// Differing returns the figures that do not agree.
func Differing(figures []Figure) []Figure {
	var differing []Figure
	for _, f := range figures {
		if f.Differs {
			differing = append(differing, f)
		}
	}
	return differing
}

// Outcome is a run's result, without findings, and the detail behind it.
type Outcome struct {
	Result *result.Result `json:"result"`
	// Histories has one entry for each of the result's groups, or none at all.
	Histories []History `json:"histories"`
	// Harness lists the behaviours, such as dead-letters, that the suite's own
	// code carried out because the broker leaves them to the application.
	Harness []string `json:"harness,omitempty"`
	// SlowestRequestMS is the longest that the broker took to answer a request
	// which the simulator takes to be instant.
	SlowestRequestMS int `json:"slowest_request_ms,omitempty"`
}

// History says what became of single messages in one group.
type History struct {
	// Deliveries counts the hand-outs of each message, by its number.
	Deliveries map[int]int `json:"deliveries"`
	// Starts lists message numbers in the order that handlers started on them.
	Starts []int `json:"starts"`
	// StartsByKey splits Starts by the messages' keys.
	StartsByKey map[string][]int `json:"starts_by_key,omitempty"`
	// LastRunMS is when the last handler finished.
	LastRunMS float64 `json:"last_run_ms"`
	// DeadLetters lists the dead-lettered messages in ascending order.
	DeadLetters []int `json:"dead_letters,omitempty"`
}

// NewHistory returns a history in which nothing has happened.
func NewHistory() History {
	return History{Deliveries: map[int]int{}, Starts: []int{}, StartsByKey: map[string][]int{}}
}

// Start notes that a handler started on a message.
func (h *History) Start(message int, key string) {
	h.Starts = append(h.Starts, message)
	if key != "" {
		h.StartsByKey[key] = append(h.StartsByKey[key], message)
	}
}
