package compat_test

import (
	"context"
	"embed"
	"io/fs"
	"testing"
	"time"

	root "github.com/brokerlab-dev/brokerlab"
	"github.com/brokerlab-dev/brokerlab/generator"
	"github.com/brokerlab-dev/brokerlab/sim"
)

// This file is a program written against the release, so it imports nothing from internal/.

// is compiles only if its arguments have the type that was released.
func is[T any](...T) {}

func TestReleasedGoNames(t *testing.T) {
	brokers := must(root.Brokers())
	src := []byte("{broker: sqs, producers: [{count: 3}], groups: [{name: a, handler: {time: 1s}}]}")
	batch := sim.Batch{Changes: []string{"seed=2"}, Workers: 1, Progress: func(float64) bool { return true }}

	r := must(sim.Compare(brokers, "s.yaml", src, []string{must(sim.BrokerID(brokers, "SQS"))}, batch))[0]
	if acked := must(sim.Figure(r, "a.acked")); acked != 3 || r.ElapsedMS != 3000 {
		t.Errorf("3 messages of 1 s each: %v were acknowledged in %v ms", acked, r.ElapsedMS)
	}
	g := r.Groups[0]
	is[string](r.Broker, g.Name, sim.BrokerIDs(brokers)[0], brokers.Get("sqs").Name)
	is[uint64](r.Seed)
	is[bool](r.Drained, sim.IsTopology(src), must(sim.Match(brokers, "nats", "a.*", `{"subject": "a.b"}`)))
	is[int](r.Published, r.Refused, r.Deduplicated, r.Unrouted, g.Copies, g.Acked, g.DeadLettered, g.Lost, g.Held, g.Deliveries,
		g.Runs, g.Duplicates, g.RepeatedEffects, g.Failures, g.Timeouts, g.OutOfOrder, g.IdleWorkers, g.LostBy[""], g.HeldBy[""],
		g.Workers[0].Deliveries, g.Workers[0].Runs, must(sim.Partition(brokers, "kafka", "key", 3)), sim.MaxImportBytes, sim.MaxSweepRuns)
	is[float64](g.LatencyMS.Mean, g.LatencyMS.P50, g.LatencyMS.P95, g.LatencyMS.P99, g.LatencyMS.Max)
	is[[]sim.Reading](sim.Readings(r), []sim.Reading{{Name: "", Value: 0.5}})
	for _, f := range r.Findings {
		is[string](f.ID, f.Group, f.Text, f.Guide, f.Severity)
		is[[]string](f.Mend)
	}
	for _, k := range sim.FindingKinds() {
		is[string](k.ID, k.Severity, k.Guide, k.Summary)
	}

	axes := []sim.Axis{must(sim.ParseAxis("seed=1,2")), {Path: "groups.a.workers", Values: []string{"1"}}}
	points := must(sim.Sweep(brokers, "s.yaml", src, axes, 1, batch))
	is[[]byte](sim.SweepCSV(axes, points))
	is[sim.Point](points[0], sim.Point{
		Settings: map[string]string{}, Seeds: 1, Findings: map[string]int{},
		Figures: map[string]sim.Spread{"": {Mean: 0.5, Min: 0.5, Max: 0.5, SD: 0.5}},
	})

	imported := must(sim.Import(brokers, "d.json", []byte(`{"queues": [{"name": "q", "vhost": "/"}]}`), sim.ImportOptions{VHost: "/"}))
	is[*sim.Imported](imported)
	is[string](imported.Format, imported.Scenario, imported.VHost)
	is[[]string](imported.VHosts)
	for _, n := range imported.Notes {
		is[string](n.File, n.What, n.Remedy, n.Error())
		is[int](n.Line, n.Column)
		is[bool](n.Warning)
	}

	report := must(sim.Audit(brokers, "s.yaml", src, sim.AuditOptions{VHost: "", Progress: batch.Progress}))
	is[*sim.AuditReport](report)
	is[string](report.Format)
	is[bool](report.Serious(), report.Notes == nil)
	is[[]sim.AuditGroup](report.Groups, []sim.AuditGroup{{Name: "", Broker: "", Skipped: "", Trials: []sim.Trial{
		{Fault: "", Lost: 0, Repeated: 0, Stuck: 0, DeadLettered: 0, Changes: []string{}},
	}}})
	is[[]sim.AuditFinding](report.Findings)
	for _, f := range report.Findings {
		is[string](f.File, f.ID, f.Group, f.Severity, f.Fault, f.Text, f.Fix, f.Guide)
		is[int](f.Line, f.Column)
		is[[]string](f.Mend)
	}
}

// The release had no way to make a scenario from outside, so the calls that take one are only compiled.
var _ = func() {
	brokers := must(root.Brokers())
	r := must(sim.Run(brokers, nil, sim.Options{Observe: nil, Progress: func(float64) bool { return true }, MaxEvents: 1}))
	is[error](sim.Check(nil, r).Err(), must(sim.Unmet(nil, r)).Err())
	is[*sim.Layout](must(sim.Describe(brokers, nil)), &sim.Layout{
		Topics: []sim.TopicLayout{{Name: "", Broker: "", Log: true, Partitions: 1}},
		Groups: []sim.GroupLayout{{Name: "", Broker: "", Shape: "", Workers: 1, Partitions: 1, Settings: map[string]sim.Setting{
			"": {Name: "", Value: "", Given: true},
		}}},
	})
	is[any](sim.RetrySchedule)
	is[time.Duration](sim.Wait{}.Least, sim.Wait{}.Most)

	is[embed.FS](root.Files)
	is[generator.Options](generator.Options{Dir: "", BuiltIn: fs.FS(root.Files), BaseURL: ""})
	is[generator.Update](generator.Update{URL: "", Changed: []string{}, Failed: true, Summary: generator.Summary{Pages: 1, Problems: []string{}}})
	is[func(string) error](generator.Init)
	is[func(context.Context, generator.Options, string, func(generator.Update)) error](generator.Serve)
	is[func(context.Context, generator.Options, string) (generator.Summary, error)](generator.Build)
	is[func(context.Context, generator.Options) (generator.Summary, error)](generator.Check)
}
