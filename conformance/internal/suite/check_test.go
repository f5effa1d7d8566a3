package suite

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
	"github.com/brokerlab-dev/brokerlab/internal/model/evidence"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
)

func TestOnlyAStalledFailureIsReplayed(t *testing.T) {
	recording := func(published int, lag time.Duration) *harness.Recording {
		return &harness.Recording{Outcome: &evidence.Outcome{Result: &result.Result{Published: published}}, Lag: lag}
	}
	right, wrong, stalled := recording(1, 0), recording(2, 0), recording(2, stall)
	for _, c := range []struct {
		name    string
		runs    []*harness.Recording // nil is an error
		replays int
		passes  bool
	}{
		{"a disagreement on a quiet machine", []*harness.Recording{wrong, right}, 0, false},
		{"an error on a quiet machine", []*harness.Recording{nil, right}, 0, false},
		{"agreement in spite of a stall", []*harness.Recording{recording(1, stall), wrong}, 0, true},
		{"a stall that passes", []*harness.Recording{stalled, right}, 1, true},
		{"a disagreement behind a stall", []*harness.Recording{stalled, wrong, right}, 1, false},
		{"a stall without end", []*harness.Recording{stalled, stalled, stalled, right}, 2, false},
	} {
		// The bubble's clock is never late, however busy the machine is.
		synctest.Test(t, func(t *testing.T) {
			s := &evidence.Scenario{Simulated: right.Outcome}
			err := replay(t.Context(), s, Patience{Replays: 2}, func() (*harness.Recording, error) {
				if r := c.runs[s.Replays]; r != nil {
					return r, nil
				}
				return nil, errors.New("refused")
			})
			if passes := err == nil && s.Agrees(); passes != c.passes || s.Replays != c.replays {
				t.Errorf("%s: passes is %v after %d replays, want %v after %d", c.name, passes, s.Replays, c.passes, c.replays)
			}
		})
	}
}

func TestAStallExcusesOnlyAsMuchLateness(t *testing.T) {
	ending := func(ms float64) *evidence.Outcome {
		return &evidence.Outcome{
			Result: &result.Result{Groups: []result.Group{{Deliveries: 10}}}, Histories: []evidence.History{{LastRunMS: ms}},
		}
	}
	// Ten deliveries with a lag of 100 ms add a second to the usual one.
	for _, c := range []struct {
		ms              float64
		lateness, agree bool
	}{{2000, true, true}, {2001, true, false}, {2000, false, false}} {
		synctest.Test(t, func(t *testing.T) {
			s := &evidence.Scenario{Simulated: ending(0)}
			err := replay(t.Context(), s, Patience{Lateness: c.lateness}, func() (*harness.Recording, error) {
				return &harness.Recording{Outcome: ending(c.ms), Lag: 100 * time.Millisecond}, nil
			})
			if err != nil || s.Agrees() != c.agree {
				t.Errorf("%+v: agrees is %v, with the error %v", c, s.Agrees(), err)
			}
		})
	}
}
