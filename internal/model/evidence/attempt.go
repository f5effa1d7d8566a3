package evidence

import "slices"

// Stamp says when something was recorded, and from which commit of the project.
type Stamp struct {
	Date   string `json:"date,omitempty"`
	Commit string `json:"commit,omitempty"`
}

// Attempt is one run of a test on its broker.
type Attempt struct {
	// StallMS is how long the machine kept the suite itself from running, if
	// that was long enough to spoil a test. A slow broker is not a stall.
	StallMS int `json:"stall_ms,omitempty"`
	// Error is set in place of Real if the attempt could not be finished.
	Error string   `json:"error,omitempty"`
	Real  *Outcome `json:"real,omitempty"`
	// Differing lists the figures in which it disagreed with the simulator.
	Differing []Figure `json:"differing,omitempty"`
}

// Agrees reports whether the attempt finished with the simulator's figures.
func (a Attempt) Agrees() bool { return a.Error == "" && len(a.Differing) == 0 }

// Attempts lists the runs of one test, in order.
type Attempts []Attempt

// AgreementsAfterFailure is how many attempts in a row must agree once one has
// not. With only one, a test that is right half of the time would always pass.
const AgreementsAfterFailure = 2

// Settled reports whether every attempt agreed, or enough did after the last that did not.
func (as Attempts) Settled() bool {
	latest := as[max(len(as)-AgreementsAfterFailure, 0):]
	return !slices.ContainsFunc(latest, func(a Attempt) bool { return !a.Agrees() })
}

// Failed counts the attempts that did not agree.
func (as Attempts) Failed() int { return as.count(func(a Attempt) bool { return !a.Agrees() }) }

// Stalled counts the attempts that did not agree while the machine stalled.
func (as Attempts) Stalled() int {
	return as.count(func(a Attempt) bool { return !a.Agrees() && a.StallMS > 0 })
}

func (as Attempts) count(match func(Attempt) bool) (n int) {
	for _, a := range as {
		if match(a) {
			n++
		}
	}
	return n
}

// CompareWith compares the test, and each of its attempts, with a simulation.
func (s *Scenario) CompareWith(simulated *Outcome) {
	s.Simulated, s.Figures = simulated, Compare(s.Real, simulated, s.Terms)
	for i, a := range s.Attempts {
		if a.Real != nil {
			s.Attempts[i].Differing = Differing(Compare(a.Real, simulated, s.Terms))
		}
	}
	s.Replays = s.Attempts.Stalled()
}
