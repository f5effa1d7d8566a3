package simulator

import (
	"strconv"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// Check returns every expectation that a result does not meet, or that makes no sense.
func Check(s *scenario.Scenario, r *result.Result) diag.List {
	unmet, err := Unmet(s, r)
	return append(diag.From(err), unmet...)
}

// Unmet is Check with the two kept apart: the error lists the expectations that
// name no metric or cannot be read.
func Unmet(s *scenario.Scenario, r *result.Result) (diag.List, error) {
	var unmet, faults diag.List
	for _, e := range s.Expect {
		met, got, err := judge(e, r)
		if problems := diag.From(err); problems != nil {
			faults.Add(e.Pos, problems[0].What, problems[0].Remedy)
		} else if !met {
			want := strings.TrimPrefix(e.Op+" "+e.Value, "== ")
			unmet.Add(e.Pos, "expected "+e.Figure+" to be "+want+", but it is "+got, "change the settings or the expectation")
		}
	}
	return unmet, faults.Err()
}

func judge(e scenario.Expect, r *result.Result) (met bool, got string, err error) {
	metric := yamlfile.Fold(e.Figure)
	if metric == "broker" && (e.Op == "==" || e.Op == "!=") {
		return strings.EqualFold(r.Broker, e.Value) == (e.Op == "=="), r.Broker, nil
	}
	value, err := Metric(r, e.Figure)
	if err != nil {
		return false, "", err
	}
	if got = strconv.FormatFloat(value, 'f', -1, 64); metric == "drained" {
		got = strconv.FormatBool(r.Drained)
	}
	if !HasSamples(r, e.Figure) {
		_, err = operand(e, r)
		return false, "none, as no message succeeded", err
	}
	if on, ok := yamlfile.ParseBool(e.Value); ok && (e.Op == "==" || e.Op == "!=") {
		return (value != 0) == on == (e.Op == "=="), got, nil
	}
	want, err := operand(e, r)
	if _, notMetric := Metric(r, e.Value); notMetric == nil && !HasSamples(r, e.Value) {
		return false, got + ", and " + e.Value + " is none, as no message succeeded", err
	}
	holds := map[string]bool{
		"==": value == want, "!=": value != want,
		"<": value < want, "<=": value <= want,
		">": value > want, ">=": value >= want,
	}
	return holds[e.Op], got, err
}

// operand reads a number, a duration for a metric in milliseconds, or another metric.
func operand(e scenario.Expect, r *result.Result) (float64, error) {
	if v, ok := yamlfile.ParseNumber(e.Value); ok {
		return v, nil
	}
	if d, err := scenario.ParseDuration(e.Value); err == nil && strings.Contains(yamlfile.Fold(e.Figure), "_ms") {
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
