package simulator

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// Check returns every expectation that a result does not meet, or that makes no sense.
func Check(s *scenario.Scenario, r *result.Result) diag.List {
	unmet, err := Unmet(s, r)
	return append(diag.From(err), unmet...)
}

// Unmet is Check with the two kept apart: the error lists the expectations that
// name no metric or cannot be read.
func Unmet(s *scenario.Scenario, r *result.Result) (unmet diag.List, err error) {
	verdicts, err := Judge(s, r)
	for _, v := range verdicts {
		if !v.Met {
			unmet.Add(v.Pos, "expected "+v.Figure+" to be "+v.Wanted()+", but it is "+v.Exact, "change the settings or the expectation")
		}
	}
	return unmet, err
}

// Verdict says how a result fared against one expectation.
type Verdict struct {
	scenario.Expect
	Met bool
	// Exact is the metric's value in full, and Shown is rounded and has a unit.
	Exact, Shown string
	// Gap is how far the value is from the wanted one, from 0 to 1.
	Gap float64
}

// Wanted writes the test as a scenario does.
func (v Verdict) Wanted() string { return strings.TrimPrefix(v.Op+" "+v.Value, "== ") }

// Judge tests each expectation. The error lists those that name no metric or cannot be read, which get no verdict.
func Judge(s *scenario.Scenario, r *result.Result) (verdicts []Verdict, err error) {
	var faults diag.List
	for _, e := range s.Expect {
		v, err := judge(e, r)
		if problems := diag.From(err); problems != nil {
			faults.Add(e.Pos, problems[0].What, problems[0].Remedy)
		} else {
			v.Shown = cmp.Or(v.Shown, v.Exact)
			verdicts = append(verdicts, v)
		}
	}
	return verdicts, faults.Err()
}

func judge(e scenario.Expect, r *result.Result) (Verdict, error) {
	v, metric := Verdict{Expect: e, Gap: 1}, yamlfile.Fold(e.Figure)
	isEquality := e.Op == "==" || e.Op == "!="
	if metric == "broker" && isEquality {
		v.Met, v.Exact = strings.EqualFold(r.Broker, e.Value) == (e.Op == "=="), r.Broker
		return v, nil
	}
	value, err := Metric(r, e.Figure)
	if err != nil {
		return v, err
	}
	v.Exact, v.Shown = strconv.FormatFloat(value, 'f', -1, 64), words.Round(value)
	switch {
	case metric == "drained":
		v.Exact, v.Shown = strconv.FormatBool(r.Drained), ""
	case !HasSamples(r, e.Figure):
		v.Exact, v.Shown = "none, as no message succeeded", "none"
		_, err = operand(e, r)
		return v, err
	case result.IsTime(metric):
		v.Shown = strings.ReplaceAll(words.Milliseconds(value), "\u00a0", " ")
	}
	if on, ok := yamlfile.ParseBool(e.Value); ok && isEquality {
		v.Met = (value != 0) == on == (e.Op == "==")
		return v, nil
	}
	want, err := operand(e, r)
	if _, notMetric := Metric(r, e.Value); notMetric == nil && !HasSamples(r, e.Value) {
		v.Exact += ", and " + e.Value + " is none, as no message succeeded"
		return v, err
	}
	v.Met = map[string]bool{
		"==": value == want, "!=": value != want,
		"<": value < want, "<=": value <= want,
		">": value > want, ">=": value >= want,
	}[e.Op]
	distance := math.Abs(value - want)
	v.Gap = distance / (distance + max(math.Abs(want), 1))
	return v, err
}

// operand reads a number, a duration for a metric in milliseconds, or another metric.
func operand(e scenario.Expect, r *result.Result) (float64, error) {
	if v, ok := yamlfile.ParseNumber(e.Value); ok {
		return v, nil
	}
	if d, err := scenario.ParseDuration(e.Value); err == nil && result.IsTime(yamlfile.Fold(e.Figure)) {
		return float64(d) / float64(time.Millisecond), nil
	}
	if v, ok := yamlfile.ReadNumber(e.Value); ok { // It follows durations, in which 1M is a minute.
		return v, nil
	}
	if v, err := Metric(r, e.Value); err == nil {
		return v, nil
	}
	return 0, diag.Problem{
		What:   "cannot compare " + e.Figure + " with " + yamlfile.Quote(e.Value),
		Remedy: `write a number or another metric, alone or after <, <=, >, >= or !=`,
	}
}
