package findings

import (
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/plan"
)

// The bounds on verification. They count the engine's steps and never the clock, so
// that the same scenario gets the same fixes on every machine.
const (
	// verifyBudget is shared by all the reruns of one result.
	verifyBudget = 6_000_000
	// planSteps is what a rerun is charged for planning one topic, producer or group.
	planSteps = 500
	// maxRounds bounds how often one candidate is improved by the findings of its own rerun.
	maxRounds = 8
)

// Trial is a scenario that has been planned and run.
type Trial struct {
	Plan   *plan.Plan
	Result *result.Result
	Steps  int64
}

// Rerun runs a scenario for at most so many steps. It returns nil if the scenario cannot
// be planned. An error ends the verification.
type Rerun func(s *scenario.Scenario, maxSteps int64, done float64) (*Trial, error)

type verifier struct {
	base  Trial
	rerun Rerun
	// left is what remains of the budget, and need is about what one rerun takes.
	left, need int64
	// trials holds each rerun by its changes, as findings often share a fix.
	trials map[string]*Trial
	// spent says that a rerun was skipped or cut short for want of budget.
	spent bool
}

// Verify reruns the scenario with each finding's candidate fixes, the most serious finding
// first, and offers the first that works. Once the budget is spent, fixes stay unverified.
func Verify(p *plan.Plan, r *result.Result, rerun Rerun) error {
	v := &verifier{base: Trial{Plan: p, Result: r}, rerun: rerun, left: verifyBudget, trials: map[string]*Trial{}}
	v.need = int64(r.Published)
	for _, g := range r.Groups {
		v.need += 3 * int64(g.Copies) // each is stored, handed out and run
	}
	verified := slices.Clone(r.Findings)
	for i := range verified {
		if f := &verified[i]; f.Fix != nil && f.Fix.Status == result.Unverified {
			if err := v.verify(f); err != nil {
				return err
			}
		}
	}
	r.Findings = verified
	return nil
}

func (v *verifier) verify(f *result.Finding) error {
	var failure string
	v.spent = false
	for _, candidate := range f.Candidates {
		for round := 0; round < maxRounds && candidate != nil; round++ {
			t, err := v.try(candidate)
			if err != nil {
				return err
			}
			if t == nil {
				break
			}
			obstacle, why := v.judge(f, t.Result)
			if why == "" {
				offer(f, candidate, result.Verified)
				describe(f, candidate, &v.base, t)
				return nil
			}
			if failure == "" {
				failure = ": a rerun that set " + spell(changesOf(candidate)) + " " + why
			}
			candidate = improve(candidate, obstacle)
		}
	}
	if v.spent && failure == "" {
		offer(f, f.Candidates[0], result.Unverified)
		f.Text += " This fix is unverified, because rerunning this scenario takes too long."
		return nil
	}
	f.Changes, f.Mend = nil, nil
	f.Fix = &result.Fix{Status: result.NoFix, Advice: "No fix was found" + failure + "."}
	if v.spent {
		f.Fix.Advice += " The search stopped early, because rerunning this scenario takes too long."
	}
	f.Text = f.Cause + " " + f.Fix.Advice
	return nil
}

// improve adds the fix of what stood in a candidate's way. This is the search for a value:
// a timeout that is still too short proposes a longer one. It returns nil if nothing is new.
func improve(c result.Candidate, obstacle *result.Finding) result.Candidate {
	if obstacle == nil || len(obstacle.Candidates) == 0 {
		return nil
	}
	if better := merge(c, obstacle.Candidates[0]); keyOf(better) != keyOf(c) {
		return better
	}
	return nil
}

func keyOf(c result.Candidate) string {
	return strings.Join(slices.Sorted(slices.Values(scenario.Strings(changesOf(c)))), "\n")
}

// try returns the rerun with a candidate, or nil if there is none to judge.
func (v *verifier) try(c result.Candidate) (*Trial, error) {
	key := keyOf(c)
	if t, tried := v.trials[key]; tried {
		return t, nil
	}
	base := v.base.Plan.Scenario
	v.left -= planSteps * int64(len(base.Topics)+len(base.Producers)+len(base.Groups))
	if v.left < v.need {
		v.spent = true
		return nil, nil
	}
	s, err := base.With(changesOf(c)...)
	if err != nil {
		return nil, nil //nolint:nilerr // the scenario refuses this candidate, and the next may do
	}
	t, err := v.rerun(s, v.left, 1-float64(v.left)/verifyBudget)
	if t != nil {
		if v.left -= t.Steps; v.left <= 0 {
			v.spent = true
			return nil, err
		}
	}
	v.trials[key] = t
	return t, err
}

// judge says why a rerun does not count as a fix of f, and which finding of it is to blame.
func (v *verifier) judge(f *result.Finding, after *result.Result) (obstacle *result.Finding, why string) {
	before := v.base.Result
	for i := range after.Findings {
		other := &after.Findings[i]
		switch isNew := count(after, other) > count(before, other); {
		case other.ID == f.ID && other.Group == f.Group && (other.Severity != Note || f.Severity == Note):
			return other, "still had this finding"
		case isNew && other.Severity == Serious:
			return other, "brought a serious finding, " + other.ID
		case isNew && other.ID == UnsupportedSetting.ID:
			return nil, "had a setting that changes nothing"
		case other.ID == SettingOutOfRange.ID && !slices.ContainsFunc(before.Findings, func(b result.Finding) bool { return b.Cause == other.Cause }):
			return nil, "was outside the broker's limits"
		case isNew && f.ID == longWait.ID && slices.Contains(alsoExplainWaits, Lookup(other.ID)):
			return other, "still had long waits"
		}
	}
	if total(after, "", lostMetric) > total(before, "", lostMetric) || after.ConfirmedLost > before.ConfirmedLost {
		return nil, "lost more messages"
	}
	return nil, ""
}

// count returns how many findings of a result have the id, group and severity of like.
func count(r *result.Result, like *result.Finding) (n int) {
	for _, f := range r.Findings {
		if f.ID == like.ID && f.Group == like.Group && f.Severity == like.Severity {
			n++
		}
	}
	return n
}
