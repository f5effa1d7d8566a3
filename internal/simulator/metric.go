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

// A Reading is one metric of a result, named as in its JSON.
type Reading = result.Reading

// The first release had this many metrics for the run and for each group. Later
// ones follow them all, so that the columns of a CSV file keep their places.
const firstRunMetrics, firstGroupMetrics = 6, 18

// Readings returns the metrics that every run of a scenario has: those of the
// run, and those of each group as GROUP.METRIC.
func Readings(r *result.Result) []Reading {
	all := r.Readings()
	first, later := slices.Clone(all[:firstRunMetrics]), all[firstRunMetrics:]
	for _, g := range r.Groups {
		all = g.Readings()
		for i := range all {
			all[i].Name = g.Name + "." + all[i].Name
		}
		first, later = append(first, all[:firstGroupMetrics]...), append(later, all[firstGroupMetrics:]...)
	}
	return append(first, later...)
}

// Metric returns one metric of a result: any of Readings, where drained is 1 or
// 0; GROUP.lost_by.CAUSE or GROUP.held_by.CAUSE; GROUP.workers.N.runs or
// .deliveries; or a number of findings, as [GROUP.]findings[.ID].
func Metric(r *result.Result, path string) (float64, error) {
	path = strings.TrimSpace(path)
	for _, name := range []string{path, strings.TrimPrefix(path, "groups.")} {
		if g, rest := groupOf(r, name); g != nil {
			if v, ok := groupMetric(r, g, yamlfile.Fold(rest)); ok {
				return v, nil
			}
		}
	}
	folded := yamlfile.Fold(path)
	if v, ok := result.Find(append(r.Readings(), Reading{Name: "seed", Value: float64(r.Seed)}), folded); ok {
		return v, nil
	}
	if v, ok := countFindings(r, nil, folded); ok {
		return v, nil
	}
	return 0, diag.Problem{What: "the result has no metric " + yamlfile.Quote(path), Remedy: suggestMetric(r, path)}
}

// HasSamples is false of a metric that measured nothing, such as a latency with no successes.
func HasSamples(r *result.Result, path string) bool {
	path = strings.TrimSpace(path)
	for _, name := range []string{path, strings.TrimPrefix(path, "groups.")} {
		if g, rest := groupOf(r, name); g != nil {
			return g.HasSamples(yamlfile.Fold(rest))
		}
	}
	return true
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

func groupMetric(r *result.Result, g *result.Group, name string) (float64, bool) {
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
		number, metric, _ := strings.Cut(rest, ".")
		n, err := strconv.Atoi(number)
		if err != nil || n < 1 || n > len(g.Workers) {
			return 0, false
		}
		w := g.Workers[n-1]
		return result.Find([]Reading{{Name: "deliveries", Value: float64(w.Deliveries)}, {Name: "runs", Value: float64(w.Runs)}}, metric)
	}
	return result.Find(g.Readings(), name)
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

func suggestMetric(r *result.Result, path string) string {
	readings, word := Readings(r), path
	g, rest := groupOf(r, path)
	if g != nil {
		readings, word = g.Readings(), rest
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
