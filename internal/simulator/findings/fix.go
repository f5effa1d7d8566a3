package findings

import (
	"fmt"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/broker"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
)

// finding is a finding that is being written.
type finding struct{ *draft }

type draft struct {
	result.Finding
	// said is the sentence that say added last, until fix takes it.
	said string
}

// say adds a sentence to the cause.
func (f finding) say(format string, args ...any) finding {
	f.said = fmt.Sprintf(format, args...)
	f.Cause += " " + f.said
	return f
}

// fix turns the sentence that was said last into a step of the current candidate. A value
// belongs only in such a sentence, because verification may replace or withdraw the step.
func (f finding) fix(changes ...scenario.Change) finding {
	if f.said == "" {
		return f.change(changes...)
	}
	f.Cause = strings.TrimSuffix(f.Cause, " "+f.said)
	return f.addStep(f.said, changes)
}

// change adds a step that needs no words but its settings and their values.
func (f finding) change(changes ...scenario.Change) finding {
	return f.addStep("Set "+spell(changes)+".", changes)
}

func (f finding) addStep(text string, changes []scenario.Change) finding {
	if f.said = ""; len(changes) == 0 {
		return f
	}
	if f.Candidates == nil {
		f.or()
	}
	last := &f.Candidates[len(f.Candidates)-1]
	*last = merge(*last, result.Candidate{{Text: text, Changes: changes}})
	return f
}

// costs gives the last step a price that no metric shows, as a clause without a full stop.
func (f finding) costs(price string) finding {
	last := f.Candidates[len(f.Candidates)-1]
	last[len(last)-1].Price = price
	return f
}

// or starts another candidate, to be tried if those before it do not work.
func (f finding) or() finding {
	f.Candidates = append(f.Candidates, nil)
	return f
}

// advise adds a broker model's advice.
func (f finding) advise(a broker.Advice) {
	if a.Text != "" {
		f.say("%s", a.Text)
	}
	f.change(a.Changes...)
}

// finish offers the first candidate, unverified. It drops those that the scenario
// refuses, such as one that removes a worker which an event names.
func (f finding) finish(s *scenario.Scenario) result.Finding {
	f.Candidates = slices.DeleteFunc(f.Candidates, func(c result.Candidate) bool { return len(c) == 0 })
	for f.Text = f.Cause; len(f.Candidates) > 0; f.Candidates = f.Candidates[1:] {
		if _, err := s.With(changesOf(f.Candidates[0])...); err == nil {
			offer(&f.Finding, f.Candidates[0], result.Unverified)
			break
		}
	}
	return f.Finding
}

// offer makes a candidate the finding's fix.
func offer(f *result.Finding, c result.Candidate, status result.FixStatus) {
	sentences := make([]string, len(c))
	for i, step := range c {
		sentences[i] = step.Text
	}
	f.Changes = changesOf(c)
	f.Mend, f.Fix = scenario.Strings(f.Changes), &result.Fix{Status: status, Advice: strings.Join(sentences, " ")}
	f.Text = f.Cause + " " + f.Fix.Advice
}

func changesOf(c result.Candidate) (changes []scenario.Change) {
	for _, step := range c {
		changes = append(changes, step.Changes...)
	}
	return changes
}

// merge returns the steps of both, with each path changed once. A later step wins, and an
// earlier one that loses only some of its changes is reworded, so that no stale value shows.
func merge(earlier, later result.Candidate) (merged result.Candidate) {
	overriding := changesOf(later)
	for _, step := range earlier {
		kept := slices.DeleteFunc(slices.Clone(step.Changes), func(c scenario.Change) bool {
			return slices.ContainsFunc(overriding, func(other scenario.Change) bool { return other.Path == c.Path })
		})
		if len(kept) == len(step.Changes) {
			merged = append(merged, step)
		} else if len(kept) > 0 {
			merged = append(merged, result.Step{Text: "Set " + spell(kept) + ".", Changes: kept})
		}
	}
	return append(merged, later...)
}

// spell words changes by their keys alone: "workers to 4 and prefetch to 1".
func spell(changes []scenario.Change) string {
	parts := make([]string, len(changes))
	for i, c := range changes {
		steps := strings.SplitN(c.Path, ".", 3) // a list, an item and the key
		parts[i] = strings.TrimPrefix(steps[len(steps)-1], "native.") + " to " + c.Text()
	}
	return words.List(slices.Compact(parts))
}
