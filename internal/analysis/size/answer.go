package size

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/findings"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/plan"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
)

func (s *search) answer() (Answer, error) {
	base := s.space.base
	whole := goal(slices.Repeat([]bool{true}, len(base.Expect)))
	t := s.find(whole)
	if t == nil && s.err == nil {
		return Answer{}, diag.List{{Pos: base.Pos("groups"), What: "on " + base.Broker + ": no set-up is within the broker's limits", Remedy: "see its findings with brokerlab run"}}
	} else if t == nil {
		return Answer{}, s.err
	}
	a := Answer{Broker: base.Broker, Met: t.met().covers(whole), Result: t.result, Scenario: t.scenario, Setup: s.space.describe(t.setup)}
	a.Set = append([]string{}, scenario.Strings(slices.Concat(s.space.fixed, s.space.changes(t.setup)))...)
	if err := simulator.Verify(s.brokers, t.scenario, t.result, simulator.Options{Progress: func(float64) bool { return s.report(s.index, 0) }}); err != nil {
		return a, err
	}
	if a.Met {
		a.Limit = s.whatLimits(t, whole)
	} else {
		a.Limit = s.whyNot(t)
	}
	p, err := plan.New(s.brokers, t.scenario)
	if s.err != nil || err != nil {
		return a, cmp.Or(s.err, err)
	}
	a.Runs, a.Ignored = s.runs, append([]string{}, objections(p)...)
	for _, f := range t.result.Findings {
		if f.ID == findings.OwnBroker.ID {
			a.Ignored = append(a.Ignored, f.Group+": "+f.Cause)
		}
	}
	return a, nil
}

// whatLimits says what fails with one worker fewer in each group.
func (s *search) whatLimits(t *trial, whole goal) string {
	var sentences []string
	for _, i := range s.capacity() {
		k, fewer := s.space.knobs[i], t.setup.with(i, t.setup[i]-1)
		if j := s.space.find(partitions, k.group); j >= 0 && k.role == workers && fewer[j]%t.setup[i] == 0 {
			fewer[j] = max(fewer[j]/t.setup[i]*fewer[i], 1) // so that the partitions still divide evenly
		}
		if t.setup[i] == k.least || k.role == workers && isScaled(k.group, k.spec) && t.setup[i] == t.setup[i+1] || s.passes(fewer, whole) || s.err != nil || s.lookUp(fewer).scenario == nil {
			continue
		}
		with := words.Plural(fewer[i], "worker")
		if isScaled(k.group, k.spec) {
			with = "a " + map[role]string{floor: "min", workers: "max"}[k.role] + " of " + with
		}
		sentences = append(sentences, "With "+with+" in "+k.group.Name+", "+failures(s.lookUp(fewer))+".")
	}
	if sentences == nil {
		return "Fewer workers are not possible, or would not lower the cost."
	}
	return strings.Join(sentences, " ")
}

// whyNot says what the nearest set-up misses, and what its run blames.
func (s *search) whyNot(t *trial) string {
	most := 0
	for _, tried := range s.order {
		for _, i := range s.capacity() {
			most = max(most, tried.setup[i])
		}
	}
	text := "In the nearest set-up, " + failures(t) + "."
	if most > 0 {
		text += " No set-up with up to " + words.Plural(most, "worker") + " in a group met the goal."
	}
	for _, k := range s.space.knobs {
		if times := k.group.Handler.Time; k.role == workers && len(times.Values) > 0 && missesLatency(t, k.group.Name) && times.Values[0] > 0 {
			text += " The handler of " + k.group.Name + " alone takes " + times.String() + "."
		}
	}
	blames := func(f result.Finding) bool {
		return f.Severity != findings.Note && !findings.Lookup(f.ID).IsAboutSettings()
	}
	if i := slices.IndexFunc(t.result.Findings, blames); i >= 0 {
		text += " " + t.result.Findings[i].Text
	}
	return text
}

func missesLatency(t *trial, group string) bool {
	return slices.ContainsFunc(t.verdicts[0], func(v simulator.Verdict) bool {
		return !v.Met && result.IsTime(v.Figure) && strings.HasPrefix(strings.TrimPrefix(v.Figure, "groups."), group+".")
	})
}

// failures words the unmet expectations of the first seed that has any.
func failures(t *trial) string {
	for seed, verdicts := range t.verdicts {
		var parts []string
		for _, v := range verdicts {
			if !v.Met {
				parts = append(parts, v.Figure+" is "+v.Shown+" (the goal is "+v.Wanted()+")")
			}
		}
		if parts != nil && seed > 0 {
			return words.List(parts) + " on seed " + strconv.FormatUint(t.scenario.Seed+uint64(seed), 10)
		} else if parts != nil {
			return words.List(parts)
		}
	}
	return ""
}
