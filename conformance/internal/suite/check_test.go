package suite

import (
	"errors"
	"testing"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/evidence"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
)

func TestEveryAttemptIsKeptAndAFailureNeedsTwoAgreements(t *testing.T) {
	// In a script, a agrees, d disagrees, e is an error, and b disagrees while
	// the broker is slow. A capital letter is the same while the machine stalls.
	for _, c := range []struct {
		script        string
		kept, stalled int
		passes        bool
	}{
		{"a", 0, 0, true},
		{"A", 0, 0, true},
		{"daa", 3, 0, true},
		{"eaa", 3, 0, true},
		{"Daa", 3, 1, true},
		{"dadaa", 5, 0, true},
		{"dadad", 5, 0, false},
		{"bbb", 3, 0, false},
		{"eee", 3, 0, false},
		{"DDDDaa", 6, 4, true},
		{"DDDDDDDDDD", 10, 10, false},
	} {
		s, made := &evidence.Scenario{Simulated: &evidence.Outcome{Result: &result.Result{Published: 1}}}, 0
		err := Rules{}.attempt(t.Context(), s, func() (outcome *evidence.Outcome, pause time.Duration, err error) {
			letter := c.script[made]
			if made++; letter < 'a' {
				pause = stall
			}
			switch letter {
			case 'a', 'A':
				return s.Simulated, pause, nil
			case 'e':
				return nil, pause, errors.New("refused")
			case 'b':
				return &evidence.Outcome{Result: &result.Result{}, SlowestRequestMS: 5000}, pause, nil
			}
			return &evidence.Outcome{Result: &result.Result{}}, pause, nil
		})
		if passes := err == nil && s.Agrees(); passes != c.passes || made != len(c.script) || len(s.Attempts) != c.kept || s.Replays != c.stalled {
			t.Errorf("%+v: passes is %v after %d attempts, with %d kept and %d stalled", c, passes, made, len(s.Attempts), s.Replays)
		}
	}
}

func TestAStallExcusesOnlyAsMuchLateness(t *testing.T) {
	ending := func(ms float64) *evidence.Outcome {
		return &evidence.Outcome{
			Result: &result.Result{Groups: []result.Group{{Deliveries: 10}}}, Histories: []evidence.History{{LastRunMS: ms}},
		}
	}
	// Ten deliveries and a stall of 100 ms add a second to the usual one.
	for _, c := range []struct {
		ms              float64
		lateness, agree bool
	}{{2000, true, true}, {2001, true, false}, {2000, false, false}} {
		s := &evidence.Scenario{Simulated: ending(0)}
		err := Rules{AllowLateness: c.lateness}.attempt(t.Context(), s, func() (*evidence.Outcome, time.Duration, error) {
			return ending(c.ms), 100 * time.Millisecond, nil
		})
		if err != nil || s.Agrees() != c.agree {
			t.Errorf("%+v: agrees is %v, with the error %v", c, s.Agrees(), err)
		}
	}
}
