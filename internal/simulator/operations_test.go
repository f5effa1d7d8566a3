package simulator_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog/catalogtest"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
)

// operate adds traffic curves, autoscalers, deploys and the like to a drawn scenario.
func (d drawing) operate(s fields) fields {
	events := s["events"].([]fields)
	for _, p := range s["producers"].([]fields) {
		if d.IntN(2) == 0 {
			delete(p, "count")
			p["rate"], p["ramp"] = fields{"0s": d.oneOf("0/s", "1/s"), "10s": "3/s", "20s": "0/s"}, d.IntN(2) == 0
		}
	}
	groups := s["groups"].([]fields)
	for _, g := range groups[:len(groups)-1] {
		d.maybe(g, "startup", 2, d.seconds(20))
		d.maybe(g, "grace", 2, d.oneOf("0s", "500ms", "30s"))
		d.maybe(g, "static_membership", 3, true)
		d.maybe(g, "retry", 3, fields{"tiers": []string{"2s", "10s"}})
		d.maybe(g, "autoscale", 2, fields{
			"min": d.IntN(3), "max": 2 + d.IntN(5), "target": 1 + d.IntN(4), "every": d.oneOf("2s", "30s"),
			"cooldown": d.oneOf("5s", "5m"), "stabilization": d.oneOf("0s", "5m"), "count_in_flight": d.IntN(2) == 0,
		})
		for range d.IntN(3) {
			e := d.oneOf(
				fields{"deploy": g["name"]}, fields{"deploy": g["name"], "max_unavailable": "100%", "max_surge": d.IntN(2)},
				fields{"degrade": g["name"], "for": "5s", "fail_rate": "50%", "time": "2s"},
			).(fields)
			e["at"] = d.seconds(20)
			events = append(events, e)
		}
	}
	if d.IntN(3) == 0 {
		events = append(events, fields{"at": d.seconds(15), "add_partitions": "in", "to": 6})
	}
	s["events"] = events
	return s
}

func TestScalingAndDeploysAccountForEveryCopy(t *testing.T) {
	forSeeds(t, nil, func(d drawing, broker string) fields { return d.operate(d.wild(broker)) }, func(t *testing.T, text string) {
		books, traced := newLedger(), short
		traced.Observe = books.observe
		_, first := play(t, text, traced)
		for _, fault := range books.audit(first) {
			t.Error(fault)
		}
		if _, again := play(t, text, short); !reflect.DeepEqual(first, again) {
			t.Errorf("one run gave %+v, the next %+v", first, again)
		}
	})
}

func TestScalingAndDeploysLoseNothingAndDrain(t *testing.T) {
	draw := func(d drawing, broker string) fields {
		s := d.operate(d.tame(broker))
		for _, g := range s["groups"].([]fields) {
			g["start_from"] = "earliest"
			// A job that outlasts the cool-down and the grace period would be killed on every try.
			if autoscale, has := g["autoscale"].(fields); has {
				autoscale["count_in_flight"] = true
			}
		}
		return s
	}
	forSeeds(t, losesOnCrash, draw, func(t *testing.T, text string) {
		_, r := play(t, text, short)
		for _, g := range r.Groups {
			if g.Lost > 0 || g.Held > 0 || !r.Drained {
				t.Errorf("%s lost %v and holds %v; drained: %v", g.Name, g.LostBy, g.HeldBy, r.Drained)
			}
			if g.WorstMinuteP99MS > g.LatencyMS.Max || g.WorstMinuteP99MS < g.LatencyMS.P50 || g.EndToEndMS.Max < g.LatencyMS.Max {
				t.Errorf("%s: the latencies disagree: %+v", g.Name, g)
			}
		}
	})
}

func TestBadTrafficAndScalingAreRefusedAtTheirLine(t *testing.T) {
	for _, c := range []struct{ line, want string }{
		{"producers: [{rate: {0s: 1/s, 10m: 5/s, 5m: 0/s}}]", "the rate for 5m comes after the one for 10m"},
		{"producers: [{rate: {0s: 1/s, 60s: 5/s, 1m: 0/s}}]", "each once"},
		{"producers: [{rate: {0s: 0/s}}]", "never rises above 0"},
		{"producers: [{rate: {0s: 5, 1m: 0}}]", "has no unit"},
		{"producers: [{rate: {10: 5/s, 1m: 0}}]", "the time of a rate"},
		{"producers: [{rate: {0s: 5/s}}]", "never stops"},
		{"producers: [{rate: 5/s, count: 1, for: 1m}]", "both count and for"},
		{"producers: [{for: 1m}]", "for needs a rate"},
		{"producers: [{rate: 5/s, ramp: true}]", "ramp needs rates"},
		{"producers: [{rate: 1000000000/s, for: 3000d}]", "more than the limit"},
		{"producers: [{count: 99, rate: {0s: 1/s, 10s: 0/s}}]", "sends only 10 messages"},
		{"groups: [{name: g, autoscale: {min: 5, max: 2}}]", "above the max of 2"},
		{"groups: [{name: g, autoscale: {target: 0}}]", "target"},
		{"groups: [{name: g, autoscale: {every: 0s}}]", "below the limit of 1s"},
		{"events: [{deploy: g, max_surge: 0, max_unavailable: 0%}]", "no worker could be replaced"},
		{"events: [{deploy: g, max_surge: 1.5}]", "not a number of workers"},
		{"events: [{deploy: h}]", `"h"`},
		{"events: [{crash: g, max_surge: 1}]", "only deploy takes it"},
		{"events: [{degrade: g}]", "add fail_rate or time"},
		{"events: [{add_partitions: t}]", "needs the new number"},
		{"events: [{add_partitions: u, to: 9}]", `"u"`},
		{"events: [{add_partitions: t, to: 2}]", "cannot lose any"},
	} {
		text := "broker: kafka\ntopics: [{name: t, partitions: 3}]\n" + c.line + "\n"
		if !strings.HasPrefix(c.line, "groups") {
			text += "groups: [{name: g}]\n"
		}
		s, err := scenario.Parse("s.yaml", []byte(text))
		if err == nil {
			_, err = simulator.Run(catalogtest.BuiltIn(t), s, simulator.Options{})
		}
		if err == nil || !strings.HasPrefix(err.Error(), "s.yaml:3:") || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q at line 3", c.line, err, c.want)
		}
	}
}

func TestAChangeRecountsTimedTraffic(t *testing.T) {
	s, _ := play(t, "{broker: sqs, producers: [{rate: 10/s, for: 1m}]}", simulator.Options{})
	for want, changes := range map[int][]scenario.Change{
		1200: {{Path: "producers.1.rate", Value: "20/s"}},
		7:    {{Path: "producers.1.for"}, {Path: "producers.1.count", Value: 7}},
		1:    {{Path: "producers.1.for"}},
	} {
		if changed, err := s.With(changes...); err != nil || changed.Producers[0].Count != want {
			t.Errorf("%v: got %+v, %v; want a count of %d", changes, changed, err, want)
		}
	}
}

func TestScalingFaultsAreNamedWithAVerifiedFix(t *testing.T) {
	const steady = "broker: sqs, producers: [{rate: 4/s, for: 5m}], groups: [{name: g, prefetch: 1, handler: {time: 2s}, "
	for id, text := range map[string]string{
		"autoscaler-late":   steady + "startup: 1m, autoscale: {min: 1, target: 1}}]",
		"autoscaler-at-max": steady + "autoscale: {min: 1, max: 3}}]",
		"autoscaler-flapped": "broker: sqs, producers: [{rate: 2.2/s, for: 30m}], " +
			"groups: [{name: g, prefetch: 1, handler: {time: 2s}, autoscale: {min: 1}}]",
		"autoscaler-missed-backlog": "broker: rabbitmq, producers: [{rate: 4/s, for: 5m}], groups: [{name: g, handler: {time: 1s}, autoscale: {min: 1}}]",
		"partitions-cap-scaling": "broker: kafka, topics: [{partitions: 2}], producers: [{rate: 4/s, for: 2m}], " +
			"groups: [{name: g, prefetch: 1, handler: {time: 1s}, autoscale: {min: 1}}]",
		"autoscaler-removed-busy-worker": "broker: sqs, producers: [{count: 1}], " +
			"groups: [{name: g, extend: true, max_deliveries: 2, grace: 30s, handler: {time: 10m}, autoscale: {count_in_flight: false}}]",
		"grace-too-short":      steady + "workers: 10, grace: 500ms}], events: [{at: 10s, deploy: g}]",
		"deploy-stopped-group": steady + "workers: 12, startup: 20s}], events: [{at: 10s, deploy: g, max_unavailable: 100%}]",
		"new-partitions-skipped": "broker: kafka, topics: [t], producers: [{rate: 1/s, for: 1m}], groups: [{name: g}], " +
			"events: [{at: 10s, add_partitions: t, to: 2}]",
		"healthy-dead-lettered": steady + "workers: 12, dead_letter: true, retry: {tiers: [5s]}}], events: [{at: 10s, for: 1m, degrade: g, fail_rate: 90%}]",
	} {
		s, r := play(t, "{"+text+"}", simulator.Options{})
		if err := simulator.Verify(catalogtest.BuiltIn(t), s, r, simulator.Options{}); err != nil {
			t.Fatal(err)
		}
		found := findingsOf(r, id)
		if len(found) != 1 || found[0].Fix == nil || found[0].Fix.Status != result.Verified {
			t.Errorf("want one %s with a verified fix, got %+v", id, r.Findings)
		} else if _, after := play(t, "{"+text+"}", simulator.Options{}, found[0].Mend...); findingsOf(after, id) != nil {
			t.Errorf("%q leaves %s", found[0].Mend, id)
		}
	}
}
