package simulator_test

import (
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
)

// loaded is a scenario with no fault but its load: peaks, slow handlers and small buffers.
func (d drawing) loaded(broker string) fields {
	s := d.tame(broker)
	s["producers"] = []fields{
		{"topic": "in", "count": 20 + d.IntN(200), "rate": d.oneOf("1/s", "5/s", "10/min"), "keys": d.oneOf(nil, fields{"count": 20})},
		{"topic": "in", "count": 1 + d.IntN(300), "start": d.seconds(60), "rate": d.oneOf(nil, "30/s")},
	}
	g := s["groups"].([]fields)[0]
	g["handler"] = fields{"time": d.oneOf("50ms", "1s", "20s", []string{"3m", "1s", "1s", "1s", "1s"}, fields{"p50": "200ms", "p99": "20s"})}
	d.maybe(g, "ack_timeout", 2, d.oneOf("30s", "2m"))
	d.maybe(s, "events", 2, nil)
	return s
}

func (d drawing) wildOrLoaded(broker string) fields {
	if d.IntN(3) == 0 {
		return d.loaded(broker)
	}
	return d.wild(broker)
}

var (
	explainsLoss = []string{
		"discarded", "dead-letter-unrouted", "dead-letter-cycle", "retention-overtook-reader", "offset-reset-skipped", "overflow", "expired", "auto-ack-loss",
		"failure-skipped", "failure-not-reported", "not-stored", "slow-consumer", "lost-in-restart", "group-removed", "replayed",
		"dead-letters-expired", "dead-letter-refused", "offsets-expired", "lost-in-failover", "compacted", "function-disabled",
	}
	explainsDuplicates = []string{"timeout-below-handler-time", "timeout-in-buffer", "batch-retried-whole", "handled-twice", "replayed", "evicted", "redelivered-all"}
	explainsWaits      = []string{
		"long-wait", "prefetch-hoarding", "backlog-never-drains", "head-of-line-blocking", "rebalance-pause", "timeout-below-handler-time", "timeout-in-buffer", "throttled",
		"event-limit", // A run that was cut short does not judge its backlog.
	}
)

func TestNoBadRunIsSilent(t *testing.T) {
	forSeeds(t, nil, drawing.wildOrLoaded, func(t *testing.T, text string) {
		// The harm is read from the trace, apart from the tallies that findings are drawn from.
		type copyOf struct {
			group string
			copy  int
		}
		started, longestRun, evictions := map[copyOf]float64{}, map[string]float64{}, map[string]int{}
		traced := short
		traced.Observe = func(e *result.Event) {
			switch c := (copyOf{e.Group, e.Copy}); e.Kind {
			case result.Start:
				started[c] = e.AtMS
			case result.Succeed, result.Fail:
				longestRun[e.Group] = max(longestRun[e.Group], e.AtMS-started[c])
			case result.Evict:
				evictions[e.Group]++
			}
		}
		s, r := play(t, text, traced)
		for i, g := range r.Groups {
			need := func(harmed bool, harm string, ids []string) {
				if harmed && !slices.ContainsFunc(r.Findings, func(f result.Finding) bool {
					return f.Group == g.Name && (slices.Contains(ids, f.ID) || ids == nil && !strings.Contains(f.Guide, "settings-that")) ||
						f.ID == "event-limit" && (ids == nil || slices.Contains(ids, f.ID))
				}) {
					t.Errorf("no finding explains the %s of %+v", harm, g)
				}
			}
			for _, handlerTime := range s.Groups[i].Handler.Time.Values {
				longestRun[g.Name] = max(longestRun[g.Name], float64(handlerTime.Milliseconds()))
			}
			need(g.Lost > 0, "loss", explainsLoss)
			need(g.Duplicates > 0, "duplicates", explainsDuplicates)
			need(evictions[g.Name] > 0, "evictions", []string{"evicted"})
			need(g.LatencyMS.Max > 10_000+11*longestRun[g.Name], "waits", explainsWaits)
			need(g.OutOfOrder > 0, "order", []string{"out-of-order"})
			need(g.DeadLettered > 0 || g.Held > 0 && g.Name != "morgue", "backlog or dead letters", nil)
		}
		checkWording(t, r)
	})
}

func checkWording(t *testing.T, r *result.Result) {
	t.Helper()
	for _, f := range r.Findings {
		garbled := slices.ContainsFunc([]string{"%!", " -", "NaN", "Inf", "  ", "()", " 0 messages", ".."}, func(s string) bool { return strings.Contains(" "+f.Text, s) })
		if garbled || !strings.HasSuffix(f.Text, ".") {
			t.Errorf("garbled: %s", f.Text)
		}
	}
}

// Verification takes many reruns, so this test takes a fifth of the seeds. With -seeds 625 that is 2,000 scenarios.
func TestEveryVerifiedFixWorks(t *testing.T) {
	var scenarios, verified, withdrawn atomic.Int64
	t.Cleanup(func() {
		t.Logf("%d scenarios: %d fixes verified, and %d findings with none that works", scenarios.Load(), verified.Load(), withdrawn.Load())
	})
	forSomeSeeds(t, max(*seeds/5, 1), nil, drawing.wildOrLoaded, func(t *testing.T, text string) {
		_, r := playVerified(t, text, short)
		scenarios.Add(1)
		for _, f := range r.Findings {
			if f.Mend != nil {
				verified.Add(1)
			} else if f.Fix != nil {
				withdrawn.Add(1)
			}
		}
		checkWording(t, r)
		checkFixes(t, text, r, short)
	})
}

// checkFixes applies each fix as a user would, through its text.
func checkFixes(t *testing.T, text string, r *result.Result, o simulator.Options) {
	t.Helper()
	for _, f := range r.Findings {
		if f.Mend == nil {
			continue
		}
		if f.Fix.Status != result.Verified || f.Fix.Achieved == "" {
			t.Errorf("a small run offers a fix that is not verified: %s", f.Text)
		}
		_, after := play(t, text, o, f.Mend...)
		for _, left := range after.Findings {
			isNew := !slices.ContainsFunc(r.Findings, func(old result.Finding) bool {
				return old.ID == left.ID && old.Group == left.Group && old.Severity == left.Severity
			})
			stays := left.ID == f.ID && left.Group == f.Group && (left.Severity != "note" || f.Severity == "note")
			if stays || isNew && (left.Severity == "serious" || left.ID == "unsupported-setting") {
				t.Errorf("%q for %s leaves: %s", f.Mend, f.ID, left.Text)
			}
		}
	}
}
