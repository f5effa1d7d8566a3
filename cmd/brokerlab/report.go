package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// runReport returns the paragraphs that describe one run.
func runReport(brokers *catalog.Catalog, s *scenario.Scenario, r *result.Result, unmet int) []string {
	paragraphs := []string{strings.TrimLeft(s.Title+"\n"+summary(brokers, r), "\n")}
	if len(r.Groups) > 0 {
		outcomes := [][]string{append([]string{"group"}, outcomeHeads...)}
		latencies := [][]string{{"latency", "mean", "p50", "p95", "p99", "max"}}
		for _, g := range r.Groups {
			outcomes = append(outcomes, append([]string{g.Name}, outcomeCells(g)...))
			l := g.LatencyMS
			latencies = append(latencies, []string{
				g.Name, latency(g, l.Mean), latency(g, l.P50), latency(g, l.P95), latency(g, l.P99), latency(g, l.Max),
			})
		}
		paragraphs = append(paragraphs, table(1, outcomes), table(1, latencies), details(r.Groups))
	}
	for _, f := range r.Findings {
		paragraphs = append(paragraphs, finding(f))
	}
	if len(r.Findings) == 0 {
		paragraphs = append(paragraphs, "No findings.")
	}
	if len(s.Expect) > 0 {
		paragraphs = append(paragraphs, fmt.Sprintf("Expectations met: %d of %d.", len(s.Expect)-unmet, len(s.Expect)))
	}
	return paragraphs
}

func summary(brokers *catalog.Catalog, r *result.Result) string {
	name := r.Broker
	if b := brokers.Get(r.Broker); b != nil {
		name = b.Name
	}
	text := fmt.Sprintf("%s, seed %d: %s published", name, r.Seed, number(r.Published))
	for i, n := range []int{r.Refused, r.Deduplicated, r.Unrouted} {
		if n > 0 {
			text += ", " + number(n) + " " + []string{"refused", "deduplicated", "unrouted"}[i]
		}
	}
	if r.Drained {
		return text + "; drained after " + span(r.ElapsedMS) + "."
	}
	return text + "; not drained after " + span(r.ElapsedMS) + "."
}

var outcomeHeads = []string{"copies", "acked", "dead-lettered", "lost", "held", "deliveries", "duplicates", "out of order", "idle"}

func outcomeCells(g result.Group) []string {
	var cells []string
	for _, n := range []int{g.Copies, g.Acked, g.DeadLettered, g.Lost, g.Held, g.Deliveries, g.Duplicates, g.OutOfOrder, g.IdleWorkers} {
		cells = append(cells, number(n))
	}
	return cells
}

// latency reads "none" where no run succeeded, and so nothing was measured.
func latency(g result.Group, ms float64) string {
	if !g.HasSuccess() {
		return "none"
	}
	return span(ms)
}

// details says why copies were lost or held, and how the workers shared the work.
func details(groups []result.Group) string {
	const listed = 16
	var out strings.Builder
	for _, g := range groups {
		out.WriteString(causes(g.Name+", lost: ", g.LostBy) + causes(g.Name+", held: ", g.HeldBy))
		shares := make([]int, len(g.Workers))
		words := make([]string, len(g.Workers))
		for i, w := range g.Workers {
			shares[i], words[i] = w.Deliveries, number(w.Deliveries)
		}
		if len(shares) > listed {
			fmt.Fprintf(&out, "%s, deliveries to each of %s workers: %s to %s\n",
				g.Name, number(len(shares)), number(slices.Min(shares)), number(slices.Max(shares)))
		} else if len(shares) > 1 {
			fmt.Fprintf(&out, "%s, deliveries by worker: %s\n", g.Name, strings.Join(words, "  "))
		}
	}
	return out.String()
}

func causes(lead string, counts map[string]int) string {
	if len(counts) == 0 {
		return ""
	}
	var parts []string
	for _, cause := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, number(counts[cause])+" "+cause)
	}
	return lead + strings.Join(parts, ", ") + "\n"
}

func finding(f result.Finding) string {
	text := f.Severity + ": " + f.ID
	if f.Group != "" {
		text += " (" + f.Group + ")"
	}
	text += "\n" + wrap("  ", f.Text)
	if len(f.Mend) > 0 {
		text += "  Try:"
		for _, change := range f.Mend {
			text += " --set " + shellWord(change)
		}
		text += "\n"
	}
	if f.Guide != "" {
		text += "  Read: " + f.Guide + "\n"
	}
	return text
}
