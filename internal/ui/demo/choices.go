package demo

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// maxStops is the most positions that a slider may have.
const maxStops = 1001

const (
	upToTwelve = "1 2 3 4 5 6 7 8 9 10 11 12"
	limits     = "1 2 5 10 20 50 100 500 unlimited"
	shortTimes = "100ms 200ms 500ms 1s 2s 3s 4s 5s 7s 10s 15s 20s 30s 45s 1m 2m 5m"
	rates      = "1/s 2/s 5/s 10/s 20/s 50/s 100/s 200/s"
	onOrOff    = "false true"
)

// commonControls holds a label and values for the controls that an author names by path alone.
var commonControls = map[string]struct{ label, values string }{
	"workers":              {"Workers", upToTwelve},
	"partitions":           {"Partitions", upToTwelve},
	"concurrency":          {"Handlers in a worker", upToTwelve},
	"reserved_concurrency": {"Reserved concurrency", upToTwelve},
	"seed":                 {"Seed", upToTwelve},
	"batch":                {"Batch size", "1 2 3 4 5 6 7 8 9 10"},
	"max_deliveries":       {"Delivery limit", "1 2 3 4 5 6 7 8 9 10 unlimited"},
	"prefetch":             {"Prefetch", limits},
	"max_in_flight":        {"Most in flight", limits},
	"max_length":           {"Longest backlog", limits},
	"count":                {"Messages", "10 20 50 100 200 500 1000"},
	"keys.count":           {"Keys", "1 2 3 5 10 20 50 100"},
	"keys.skew":            {"Key skew", "0 0.5 1 1.5 2"},
	"rate":                 {"Publish rate", rates},
	"capacity":             {"Dependency's capacity", rates},
	"fail_rate":            {"Failure rate", "0% 1% 2% 5% 10% 20% 30% 50%"},
	"time":                 {"Handler time", "10ms 20ms 50ms " + shortTimes},
	"ack_timeout":          {"Timeout", shortTimes},
	"function_timeout":     {"Function timeout", shortTimes},
	"ttl":                  {"Time to live", shortTimes},
	"delay":                {"Delay", shortTimes},
	"retention":            {"Retention", shortTimes},
	"dedup_window":         {"Deduplication window", shortTimes},
	"join_at":              {"Joins at", shortTimes},
	"retry.delay":          {"Retry delay", shortTimes},
	"retry.max_delay":      {"Longest retry delay", shortTimes},
	"retry.multiplier":     {"Backoff multiplier", "1 1.5 2 3 4"},
	"retry.jitter":         {"Jitter", "none full equal decorrelated"},
	"routing":              {"Routing", "fanout direct topic headers"},
	"arrivals":             {"Arrivals", "even poisson"},
	"ack":                  {"Acknowledgement", "manual auto"},
	"late_ack":             {"A late ack is", "honoured refused"},
	"on_failure":           {"On failure", "retry ignore reject"},
	"start_from":           {"Start from", "earliest latest"},
	"subscription":         {"Subscription", "exclusive failover shared key_shared"},
	"overflow":             {"Overflow", "drop-head reject-publish"},
	"dead_letter":          {"Dead letters", onOrOff},
	"extend":               {"Renew while running", onOrOff},
	"idempotent":           {"Idempotent handler", onOrOff},
	"ordered":              {"Ordered", onOrOff},
	"ephemeral":            {"Ephemeral", onOrOff},
	"confirm":              {"Producer waits for", "none leader all"},
	"resend":               {"Resend", onOrOff},
	"replicas":             {"Replicas", "1 2 3"},
	"min_in_sync":          {"Fewest in sync", "1 2 3"},
	"unclean_election":     {"Unclean election", onOrOff},
	"isolation":            {"Isolation", "read_uncommitted read_committed"},
	"partial_failures":     {"Report partial failures", onOrOff},
}

// choices lists what a control can be set to. The current value is always among them.
func (c Control) choices(current string) ([]string, error) {
	values := slices.Clone(c.Values)
	if len(values) == 0 && c.Min+c.Max != "" {
		var err error
		if values, err = c.stops(); err != nil {
			return nil, err
		}
	}
	if len(values) == 0 {
		values = strings.Fields(commonControls[c.key()].values)
	}
	if len(values) == 0 {
		return nil, diag.Problem{What: "the control " + yamlfile.Quote(c.Path) + " has no values", Remedy: "give it values, or min and max"}
	}
	same := slices.IndexFunc(values, func(v string) bool {
		return v == current || isAmount(v) && magnitude(v) == magnitude(current) || squeezed(v) == squeezed(current)
	})
	if same >= 0 {
		values[same] = current
		return values, nil
	}
	values = slices.Insert(values, 0, current)
	if areAmounts(values) {
		slices.SortStableFunc(values, func(a, b string) int { return cmp.Compare(magnitude(a), magnitude(b)) })
	}
	return values, nil
}

func squeezed(value string) string { return strings.NewReplacer(" ", "", `"`, "").Replace(value) }

// stops lists the values from Min to Max, in the unit of Step.
func (c Control) stops() ([]string, error) {
	step := c.Step
	if step == "" {
		step = "1" + unitOf(c.Min)
	}
	from, to, by := magnitude(cmp.Or(c.Min, "1"+unitOf(step))), magnitude(c.Max), magnitude(step)
	count := math.Floor((to-from)/by+1e-9) + 1
	if !(from >= 0 && by > 0 && count >= 2 && count <= maxStops) {
		return nil, diag.Problem{
			What:   "the control " + yamlfile.Quote(c.Path) + " has no usable range",
			Remedy: fmt.Sprintf("give a min below max, and a step that makes at most %d values", maxStops),
		}
	}
	values := make([]string, int(count))
	for i := range values {
		amount := (from + float64(i)*by) / magnitude("1"+unitOf(step))
		values[i] = strconv.FormatFloat(math.Round(amount*1e6)/1e6, 'f', -1, 64) + unitOf(step)
	}
	return values, nil
}

func unitOf(amount string) string { return strings.TrimLeft(amount, "0123456789. ") }

func isAmount(value string) bool { return !math.IsNaN(magnitude(value)) }

func areAmounts(values []string) bool {
	return !slices.ContainsFunc(values, func(v string) bool { return !isAmount(v) })
}

// magnitude puts the values of one setting in order. A setting left out comes
// first, and a value that is no amount is NaN.
func magnitude(value string) float64 {
	switch value {
	case "":
		return math.Inf(-1)
	case "unlimited":
		return math.Inf(1)
	}
	if n, ok := yamlfile.ParseNumber(strings.TrimSuffix(value, "%")); ok {
		return n
	}
	if d, err := scenario.ParseDuration(value); err == nil {
		return float64(d)
	}
	if r, err := scenario.ParseRate(value); err == nil {
		return float64(r.Count) / r.Per.Seconds()
	}
	if s, err := scenario.ParseSize(value); err == nil {
		return float64(s)
	}
	return math.NaN()
}
