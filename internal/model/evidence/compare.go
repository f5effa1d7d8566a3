package evidence

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
)

// Terms says what a broker promises in a scenario, beyond the counts that are
// always compared.
type Terms struct {
	// Order is total, for the order of all handler starts, or key, for their
	// order within each key. Empty leaves the order to chance.
	Order string `json:"order,omitempty" yaml:"order"`
	// Split is by how many deliveries a worker's share may differ, with the
	// shares sorted by size. Nil leaves the split to chance.
	Split *int `json:"split,omitempty" yaml:"split"`
	// SlackMS is how much later than usual the last handler may finish.
	SlackMS int `json:"slack_ms,omitempty" yaml:"-"`
	// Omit names figures that chance decides or that the broker does not reveal.
	Omit []string `json:"omit,omitempty" yaml:"omit"`
	// Only, if set, names all the figures to compare, by their paths in the
	// result. Within gives the tolerance of those that are not exact.
	Only   []string       `json:"only,omitempty" yaml:"only"`
	Within map[string]int `json:"within,omitempty" yaml:"within"`
}

// The orders that Terms can ask for.
const (
	TotalOrder = "total"
	KeyOrder   = "key"
)

// A real run is seldom early, but every round trip makes it later.
const (
	earlyMS   = 300
	lateMS    = 1000
	lateShare = 0.25
)

// Compare sets what a broker did beside what the simulator says.
func Compare(observed, simulated *Outcome, terms Terms) []Figure {
	if len(terms.Only) > 0 {
		return compareChosen(observed.Result, simulated.Result, terms)
	}
	c := comparison{Terms: terms}
	p, s := observed.Result, simulated.Result
	c.exact("published", p.Published, s.Published)
	c.exact("refused", p.Refused, s.Refused)
	c.exact("deduplicated", p.Deduplicated, s.Deduplicated)
	c.exact("unrouted", p.Unrouted, s.Unrouted)
	if len(p.Groups) != len(s.Groups) {
		c.exact("groups", len(p.Groups), len(s.Groups))
		return c.figures
	}
	for i := range p.Groups {
		c.prefix = p.Groups[i].Name + "."
		c.counts(&p.Groups[i], &s.Groups[i])
		if len(observed.Histories) > 0 {
			c.histories(&observed.Histories[i], &simulated.Histories[i])
		}
		c.shares(&p.Groups[i], &s.Groups[i])
	}
	return c.figures
}

type comparison struct {
	Terms
	prefix  string
	figures []Figure
}

func (c *comparison) counts(p, s *result.Group) {
	c.exact("copies", p.Copies, s.Copies)
	c.exact("acked", p.Acked, s.Acked)
	c.exact("dead_lettered", p.DeadLettered, s.DeadLettered)
	c.exact("lost", p.Lost, s.Lost)
	c.exact("held", p.Held, s.Held)
	c.exact("deliveries", p.Deliveries, s.Deliveries)
	c.exact("runs", p.Runs, s.Runs)
	c.exact("duplicates", p.Duplicates, s.Duplicates)
	if c.Order != "" {
		c.exact("out_of_order", p.OutOfOrder, s.OutOfOrder)
	}
}

func (c *comparison) histories(p, s *History) {
	c.exact("deliveries_by_message", byMessage(p.Deliveries), byMessage(s.Deliveries))
	if len(p.DeadLetters)+len(s.DeadLetters) > 0 {
		c.exact("dead_letters", list(p.DeadLetters), list(s.DeadLetters))
	}
	switch c.Order {
	case TotalOrder:
		c.exact("order", list(p.Starts), list(s.Starts))
	case KeyOrder:
		c.exact("order_by_key", byKey(p.StartsByKey), byKey(s.StartsByKey))
	}
	late := lateMS + c.SlackMS
	c.add(Figure{
		Name: "last_run_ms", Real: fmt.Sprintf("%.0f", p.LastRunMS), Simulated: fmt.Sprintf("%.0f", s.LastRunMS),
		Tolerance: fmt.Sprintf("%d ms earlier, or %d ms and %.0f%% later", earlyMS, late, 100*lateShare),
		Differs:   p.LastRunMS < s.LastRunMS-earlyMS || p.LastRunMS > s.LastRunMS*(1+lateShare)+float64(late),
	})
}

// shares sorts the workers, as no broker knows them by the scenario's numbers.
func (c *comparison) shares(p, s *result.Group) {
	if c.Split == nil {
		return
	}
	c.exact("idle_workers", p.IdleWorkers, s.IdleWorkers)
	observed, simulated := sortedShares(p), sortedShares(s)
	f := Figure{Name: "split", Real: list(observed), Simulated: list(simulated)}
	f.Differs = !slices.EqualFunc(observed, simulated, func(a, b int) bool { return max(a-b, b-a) <= *c.Split })
	if *c.Split > 0 {
		f.Tolerance = fmt.Sprintf("±%d for each worker", *c.Split)
	}
	c.add(f)
}

func (c *comparison) exact(name string, observed, simulated any) {
	c.add(Figure{Name: name, Real: fmt.Sprint(observed), Simulated: fmt.Sprint(simulated), Differs: observed != simulated})
}

func (c *comparison) add(f Figure) {
	if !slices.Contains(c.Omit, f.Name) {
		f.Name = c.prefix + f.Name
		c.figures = append(c.figures, f)
	}
}

func sortedShares(g *result.Group) []int {
	shares := make([]int, len(g.Workers))
	for i, w := range g.Workers {
		shares[i] = w.Deliveries
	}
	slices.Sort(shares)
	return shares
}

func list(numbers []int) string {
	if len(numbers) == 0 {
		return "none"
	}
	return strings.Trim(fmt.Sprint(numbers), "[]")
}

// byMessage spells out deliveries as in "1–2 ×1, 3 ×4".
func byMessage(deliveries map[int]int) string {
	var spans []string
	for _, first := range slices.Sorted(maps.Keys(deliveries)) {
		times, last := deliveries[first], first
		if times == 0 || deliveries[first-1] == times {
			continue
		}
		for deliveries[last+1] == times {
			last++
		}
		span := strconv.Itoa(first)
		if last > first {
			span += "–" + strconv.Itoa(last)
		}
		spans = append(spans, span+" ×"+strconv.Itoa(times))
	}
	if spans == nil {
		return "none"
	}
	return strings.Join(spans, ", ")
}

func byKey(starts map[string][]int) string {
	var keys []string
	for _, key := range slices.Sorted(maps.Keys(starts)) {
		keys = append(keys, key+": "+list(starts[key]))
	}
	return strings.Join(keys, "; ")
}

// String is a figure as a failing check prints it.
func (f Figure) String() string {
	text := fmt.Sprintf("%s: the broker gave %s, the simulator %s", f.Name, f.Real, f.Simulated)
	if f.Tolerance != "" {
		text += " (allowed: " + f.Tolerance + ")"
	}
	return text
}
