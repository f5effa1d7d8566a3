package simulator

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/findings"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// A Reading is one figure of a result, named as in its JSON.
type Reading struct {
	Name  string
	Value float64
}

func runReadings(r *result.Result) []Reading {
	drained := 0.0
	if r.Drained {
		drained = 1
	}
	return []Reading{
		{"elapsed_ms", r.ElapsedMS},
		{"drained", drained},
		{"published", float64(r.Published)},
		{"refused", float64(r.Refused)},
		{"deduplicated", float64(r.Deduplicated)},
		{"unrouted", float64(r.Unrouted)},
	}
}

func groupReadings(g *result.Group) []Reading {
	return []Reading{
		{"copies", float64(g.Copies)},
		{"acked", float64(g.Acked)},
		{"dead_lettered", float64(g.DeadLettered)},
		{"lost", float64(g.Lost)},
		{"held", float64(g.Held)},
		{"deliveries", float64(g.Deliveries)},
		{"runs", float64(g.Runs)},
		{"duplicates", float64(g.Duplicates)},
		{"repeated_effects", float64(g.RepeatedEffects)},
		{"failures", float64(g.Failures)},
		{"timeouts", float64(g.Timeouts)},
		{"out_of_order", float64(g.OutOfOrder)},
		{"idle_workers", float64(g.IdleWorkers)},
		{"latency_ms.mean", g.LatencyMS.Mean},
		{"latency_ms.p50", g.LatencyMS.P50},
		{"latency_ms.p95", g.LatencyMS.P95},
		{"latency_ms.p99", g.LatencyMS.P99},
		{"latency_ms.max", g.LatencyMS.Max},
	}
}

// Readings returns the figures that every run of a scenario has: those of the
// run, then those of each group, as GROUP.FIGURE.
func Readings(r *result.Result) []Reading {
	all := runReadings(r)
	for i := range r.Groups {
		for _, reading := range groupReadings(&r.Groups[i]) {
			all = append(all, Reading{r.Groups[i].Name + "." + reading.Name, reading.Value})
		}
	}
	return all
}

// Figure returns one figure of a result: any of Readings, where drained is 1 or
// 0; GROUP.lost_by.CAUSE or GROUP.held_by.CAUSE; GROUP.workers.N.runs or
// .deliveries; or a number of findings, as [GROUP.]findings[.ID].
func Figure(r *result.Result, path string) (float64, error) {
	path = strings.TrimSpace(path)
	for _, name := range []string{path, strings.TrimPrefix(path, "groups.")} {
		if g, rest := groupOf(r, name); g != nil {
			if v, ok := groupFigure(r, g, yamlfile.Fold(rest)); ok {
				return v, nil
			}
		}
	}
	folded := yamlfile.Fold(path)
	if v, ok := lookUp(append(runReadings(r), Reading{"seed", float64(r.Seed)}), folded); ok {
		return v, nil
	}
	if v, ok := countFindings(r, nil, folded); ok {
		return v, nil
	}
	return 0, diag.Problem{What: "the result has no figure " + yamlfile.Quote(path), Remedy: suggestFigure(r, path)}
}

// groupOf returns the group with the longest name that starts path.
func groupOf(r *result.Result, path string) (found *result.Group, rest string) {
	for i := range r.Groups {
		g, n := &r.Groups[i], len(r.Groups[i].Name)
		if len(path) <= n || path[n] != '.' || !strings.EqualFold(path[:n], g.Name) {
			continue
		}
		if found == nil || n > len(found.Name) || n == len(found.Name) && path[:n] == g.Name {
			found, rest = g, path[n+1:]
		}
	}
	return found, rest
}

func groupFigure(r *result.Result, g *result.Group, name string) (float64, bool) {
	switch head, rest, _ := strings.Cut(name, "."); head {
	case "lost_by":
		return countCause(g.LostBy, lossCauses(), rest)
	case "held_by":
		return countCause(g.HeldBy, engine.HeldNames(), rest)
	case "findings":
		return countFindings(r, g, name)
	case "workers":
		if rest == "" {
			return float64(len(g.Workers)), true
		}
		number, figure, _ := strings.Cut(rest, ".")
		n, err := strconv.Atoi(number)
		if err != nil || n < 1 || n > len(g.Workers) {
			return 0, false
		}
		w := g.Workers[n-1]
		return lookUp([]Reading{{"deliveries", float64(w.Deliveries)}, {"runs", float64(w.Runs)}}, figure)
	}
	return lookUp(groupReadings(g), name)
}

// lossCauses returns the keys that lost_by may have.
func lossCauses() []string {
	var names []string
	for cause := engine.NoCause + 1; cause < engine.Causes; cause++ {
		names = append(names, cause.String())
	}
	return names
}

func findingIDs() []string {
	var ids []string
	for _, k := range findings.Kinds() {
		if !k.Audit {
			ids = append(ids, k.ID)
		}
	}
	return ids
}

// isAmong keeps a mistyped name from counting as 0, which would meet an expectation.
func isAmong(known []string, name string) bool {
	return slices.ContainsFunc(known, func(k string) bool { return sameWord(k, name) })
}

func countCause(counts map[string]int, known []string, cause string) (float64, bool) {
	for _, key := range slices.Sorted(maps.Keys(counts)) {
		if sameWord(key, cause) {
			return float64(counts[key]), true
		}
	}
	return 0, isAmong(known, cause)
}

func sameWord(a, b string) bool {
	return strings.ReplaceAll(a, "_", "-") == strings.ReplaceAll(b, "_", "-")
}

// countFindings reads findings or findings.ID, for one group or, if g is nil, for all.
func countFindings(r *result.Result, g *result.Group, name string) (float64, bool) {
	head, id, _ := strings.Cut(name, ".")
	count := 0.0
	for _, f := range r.Findings {
		if (g == nil || f.Group == g.Name) && (id == "" || sameWord(f.ID, id)) {
			count++
		}
	}
	return count, head == "findings" && (id == "" || count > 0 || isAmong(findingIDs(), id))
}

func lookUp(readings []Reading, name string) (float64, bool) {
	for _, reading := range readings {
		if reading.Name == name {
			return reading.Value, true
		}
	}
	return 0, false
}

func suggestFigure(r *result.Result, path string) string {
	readings, word := Readings(r), path
	g, rest := groupOf(r, path)
	if g != nil {
		readings, word = groupReadings(g), rest
	}
	head, name, _ := strings.Cut(yamlfile.Fold(word), ".")
	if known := map[string][]string{"findings": findingIDs(), "lost_by": lossCauses(), "held_by": engine.HeldNames()}[head]; known != nil {
		return diag.Suggest(name, known)
	}
	names := make([]string, len(readings))
	for i, reading := range readings {
		names[i] = reading.Name
	}
	if near := diag.Nearest(word, names); g != nil && near != "" {
		return `did you mean "` + g.Name + "." + near + `"?`
	}
	return diag.Suggest(word, names)
}
