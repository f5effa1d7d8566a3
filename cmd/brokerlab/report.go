package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/cost"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// runReport returns the paragraphs that describe one run.
func runReport(brokers *catalog.Catalog, s *scenario.Scenario, r *result.Result, unmet int) []string {
	paragraphs := []string{strings.TrimLeft(s.Title+"\n"+summary(brokers, r), "\n")}
	if s.Cluster != nil || r.SendsWereDisturbed() {
		paragraphs = append(paragraphs, sends(r))
	}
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
		paragraphs = append(paragraphs, table(1, outcomes), table(1, latencies), loads(r.Groups), details(r.Groups))
	}
	paragraphs = append(paragraphs, fmt.Sprintf("Cost for 30 days of such runs: %s (broker %s, workers %s).\n%s",
		cost.Dollars(r.Cost.Total), cost.Dollars(r.Cost.Broker), cost.Dollars(r.Cost.Workers), pricesLine(r)))
	for _, f := range r.Findings {
		paragraphs = append(paragraphs, finding(f))
	}
	if len(r.Findings) == 0 {
		paragraphs = append(paragraphs, "No findings.")
	} else if !strings.Contains(r.Findings[0].Guide, "://") {
		paragraphs = append(paragraphs, "Each Read line is a page of the guide, which brokerlab serve shows at http://"+serveAddress+"/.")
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

// sends gives what the producers were told, with a row for each result.
func sends(results ...*result.Result) string {
	rows := [][]string{{"sends", "confirmed", "failed", "unanswered", "resent", "stored twice", "confirmed and lost", "longest stop"}}
	for _, r := range results {
		rows = append(rows, []string{
			r.Broker, number(r.Confirmed), number(r.Failed), number(r.Unanswered), number(r.Resent), number(r.StoredTwice), number(r.ConfirmedLost), span(r.UnavailableMS),
		})
	}
	return table(1, rows)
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

func heading(f result.Finding) string {
	if f.Group == "" {
		return f.Severity + ": " + f.ID
	}
	return f.Severity + ": " + f.ID + " (" + f.Group + ")"
}

func finding(f result.Finding) string {
	text := heading(f) + "\n" + wrap("  ", f.Text)
	if len(f.Mend) > 0 {
		text += "  Try:" + setFlags(f.Mend) + "\n"
	}
	if f.Guide != "" {
		text += "  Read: " + f.Guide + "\n"
	}
	return text
}

func setFlags(changes []string) (text string) {
	for _, change := range changes {
		text += " --set " + shellWord(change)
	}
	return text
}

// pricesLine states the two prices that a scenario can set.
func pricesLine(r *result.Result) string {
	text := fmt.Sprintf("A worker is priced at $%g an hour, and a node of a broker that you run at $%g.", r.Prices.WorkerHour, r.Prices.NodeHour)
	if r.Prices.WorkerHour == cost.MachineHour || r.Prices.NodeHour == cost.MachineHour {
		text += fmt.Sprintf(" The default of $%g is the price of %s. Set your own under prices.", cost.MachineHour, cost.Machine)
	}
	return wrap("", text)
}

// loads gives each group's busiest moments.
func loads(groups []result.Group) string {
	rows := [][]string{{"load", "peak backlog", "peak workers", "worker hours", "rebalances", "worst minute's p99", "end-to-end p99"}}
	for _, g := range groups {
		rows = append(rows, []string{
			g.Name, number(g.PeakBacklog), number(g.PeakWorkers), amount(g.WorkerHours), number(g.Rebalances), latency(g, g.WorstMinuteP99MS), latency(g, g.EndToEndMS.P99),
		})
	}
	return table(1, rows)
}
