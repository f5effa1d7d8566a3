package scenario

import (
	"math"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// Autoscale sizes a group by its backlog, as KEDA does through a Kubernetes HPA.
type Autoscale struct {
	Min           int       `yaml:"min" range:"0..100_000"`
	Max           *int      `yaml:"max" range:"1..100_000"`
	Target        *float64  `yaml:"target" range:"0.001..1_000_000_000"`
	Every         *Duration `yaml:"every"`
	Cooldown      *Duration `yaml:"cooldown"`
	CountInFlight *bool     `yaml:"count_in_flight"`
	Sync          *Duration `yaml:"sync"`
	Stabilization *Duration `yaml:"stabilization"`
}

// Most is max, or KEDA's default for maxReplicaCount.
func (a *Autoscale) Most() int {
	if a.Max == nil {
		return 100
	}
	return *a.Max
}

// MaxTiers bounds a group's retry tiers.
const MaxTiers = 100

func (c *checker) checkScaling(g *Group, path string) {
	c.finite(path+".startup", &g.Startup)
	if g.Retry != nil {
		for i := range g.Retry.Tiers {
			c.finite(path+".retry.tiers", &g.Retry.Tiers[i])
		}
		c.atMost(path+".retry.tiers", "tiers", len(g.Retry.Tiers), MaxTiers)
	}
	a := g.Autoscale
	if a == nil {
		return
	}
	path += ".autoscale"
	if a.Min > a.Most() {
		c.fail(path+".min", "min is "+itoa(a.Min)+", which is above the max of "+itoa(a.Most()), "lower min or raise max")
	}
	for i, period := range []*Duration{a.Every, a.Sync} {
		key := []string{"every", "sync"}[i]
		if c.finite(path+"."+key, period); period != nil && *period < Duration(time.Second) {
			c.fail(path+"."+key, key+" is below the limit of 1s", "write 1s or more")
		}
	}
}

// Portion is a number of workers, or a percentage of the group's.
type Portion struct {
	N       int
	Percent bool
}

// UnmarshalText reads 2 or 25%.
func (p *Portion) UnmarshalText(text []byte) error {
	number, percent := strings.CutSuffix(clean(string(text)), "%")
	v, ok := yamlfile.ParseNumber(number)
	if !ok || v < 0 || v > MaxWorkers || v != math.Trunc(v) {
		return fault(string(text), "is not a number of workers", "write a whole number such as 1, or a percentage such as 25%")
	}
	*p = Portion{int(v), percent}
	return nil
}

// String writes the portion as a scenario does.
func (p Portion) String() string {
	if p.Percent {
		return itoa(p.N) + "%"
	}
	return itoa(p.N)
}

// Rollout is how a deploy replaces workers. A nil portion is Kubernetes' default of 25%.
type Rollout struct{ MaxUnavailable, MaxSurge *Portion }

// Bounds rounds as a Kubernetes Deployment does: the surge up, and the
// unavailable workers down. If both come to 0, one worker may be unavailable.
func (r Rollout) Bounds(workers int) (unavailable, surge int) {
	resolve := func(p *Portion, roundUp int) int {
		if p == nil {
			p = &Portion{25, true}
		}
		if !p.Percent {
			return p.N
		}
		return (p.N*workers + roundUp) / 100
	}
	unavailable, surge = resolve(r.MaxUnavailable, 0), resolve(r.MaxSurge, 99)
	if surge == 0 {
		unavailable = max(unavailable, 1)
	}
	return unavailable, surge
}

// Degradation is what a degrade event changes in a handler. A nil field stays as it was.
type Degradation struct {
	FailRate *Share
	Time     *HandlerTime
}

// readOperation reads the keys that only deploy, degrade and add_partitions take.
func (e *Event) readOperation(f *yamlfile.File, n *yamlfile.Node, form *eventForm) {
	for _, own := range []struct {
		key  string
		kind Fault
	}{{"max_unavailable", Deploy}, {"max_surge", Deploy}, {"fail_rate", Degrade}, {"time", Degrade}} {
		if value := yamlfile.Get(n, own.key); e.Kind != own.kind && !yamlfile.IsNull(value) {
			f.Fail(value, own.key+" has no meaning with "+string(e.Kind), "remove it; only "+string(own.kind)+" takes it")
		}
	}
	e.Rollout, e.Degradation = Rollout{form.MaxUnavailable, form.MaxSurge}, Degradation{form.FailRate, form.Time}
	isZero := func(p *Portion) bool { return p != nil && p.N == 0 }
	switch to := yamlfile.Get(n, "to"); {
	case isZero(form.MaxUnavailable) && isZero(form.MaxSurge):
		f.Fail(yamlfile.Get(n, "max_surge"), "with max_unavailable and max_surge both 0, no worker could be replaced", "raise one of them to 1")
	case e.Kind == Degrade && e.Degradation == Degradation{}:
		f.Fail(n, "this degrade changes nothing", "add fail_rate or time, as in {degrade: billing, fail_rate: 30%, time: 2s}")
	case e.Kind != AddPartitions:
	case yamlfile.IsNull(to):
		f.Fail(n, "add_partitions needs the new number of partitions", "add to, as in {add_partitions: orders, to: 12}")
	default:
		before := len(f.Problems)
		e.Topic, e.Group = e.Group, ""
		if f.Decode(to, "to", &e.To); len(f.Problems) == before && (e.To < 2 || e.To > MaxPartitions) {
			f.Fail(to, "to is outside the limits on partitions", "write from 2 to "+itoa(MaxPartitions))
		}
	}
}

// MostPartitions is the largest number of partitions that an event gives a topic, or 0.
func (s *Scenario) MostPartitions(topic string) (most int) {
	for _, e := range s.Events {
		if e.Kind == AddPartitions && e.Topic == topic {
			most = max(most, e.To)
		}
	}
	return most
}

// checkAddedPartitions holds the limit on partitions over the events too.
func (c *checker) checkAddedPartitions() {
	added := 0
	for _, t := range c.Topics {
		added += c.MostPartitions(t.Name)
	}
	c.atMost("events", "partitions", added, MaxPartitions)
}
