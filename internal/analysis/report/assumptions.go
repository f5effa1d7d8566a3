package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
	"github.com/brokerlab-dev/brokerlab/internal/text/mdtext"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
)

// decisive lists the settings whose defaults are worth stating, as they decide most results.
var decisive = []string{"prefetch", "batch", "ack", "ack_timeout", "max_deliveries", "retry_delay", "max_in_flight", "retention", "session_timeout"}

func (d *document) assumptions() error {
	s := d.runs[0].scenario
	var items []string
	for i, p := range s.Producers {
		items = append(items, mdtext.Escape(describeProducer(i, p)))
	}
	for _, g := range s.Groups {
		items = append(items, mdtext.Escape(describeHandler(g)))
	}
	for _, e := range s.Events {
		items = append(items, mdtext.Escape(describeEvent(e)))
	}
	if s.Until != nil {
		items = append(items, "The run ends at "+s.Until.String()+".")
	}
	if d.Changes != nil {
		items = append(items, "These changes were made to the file: "+codes(d.Changes)+".")
	}
	d.list(append(items, fmt.Sprintf("This is a simulation with seed %d. Nothing takes time unless the scenario says so, and a broker is never short of CPU, disk or network.", s.Seed)))

	rows := [][]string{{"Group", "Broker", "Settings given", "Defaults in force"}}
	var prices []string
	for _, r := range d.runs {
		layout, err := simulator.Describe(d.Brokers, r.scenario)
		if err != nil {
			return err
		}
		for i, g := range layout.Groups {
			given, defaults := settingsOf(g, r.scenario.Groups[i])
			rows = append(rows, []string{mdtext.Escape(g.Name), d.name(g.Broker), codes(given), codes(defaults)})
		}
		for _, note := range r.result.Prices.Notes {
			if len(d.runs) > 1 && strings.HasPrefix(note, "The ") {
				note = "On " + d.Brokers.Get(r.result.Broker).Name + ", t" + note[1:]
			}
			note = mdtext.Escape(note)
			prices = append(slices.DeleteFunc(prices, func(earlier string) bool { return earlier == note }), note)
		}
	}
	if len(rows) > 1 {
		d.add("%s", mdtext.Table(len(rows[0]), rows))
	}
	d.add("Costs are for 30 days of such runs, one after another. They leave out storage, data transfer, empty polls and people's time.")
	d.list(prices)
	return nil
}

func settingsOf(g simulator.GroupLayout, spec scenario.Group) (given, defaults []string) {
	if a := spec.Autoscale; a != nil {
		given = append(given, fmt.Sprintf("autoscale: %d to %d", a.Min, a.Most()))
	}
	if spec.Startup > 0 {
		given = append(given, "startup: "+spec.Startup.String())
	}
	for _, key := range slices.Sorted(maps.Keys(g.Settings)) {
		s := g.Settings[key]
		if s.Own == "" && slices.Contains([]string{"ack", "dead_letter"}, key) || key == "max_deliveries" && !s.Given {
			s.Name = key // the value is in the shared vocabulary, and the broker's own setting does not take it
		}
		if s.Given {
			given = append(given, s.Name+": "+cmp.Or(s.Own, s.Value))
		} else if s.Value != "" && slices.Contains(decisive, key) {
			defaults = append(defaults, s.Name+": "+cmp.Or(s.Own, s.Value))
		}
	}
	return given, defaults
}

func producerName(i int, p scenario.Producer) string {
	return cmp.Or(p.Name, "producer "+strconv.Itoa(i+1))
}

func describeProducer(i int, p scenario.Producer) string {
	text := "Traffic from " + producerName(i, p) + ": " + words.Plural(p.Count, "message")
	if p.Size != nil {
		text += " of " + p.Size.String()
	}
	switch text += " to " + p.Topic; {
	case p.Rate == nil:
		text += ", all at once"
	case p.Rate.Curve == nil:
		text += " at " + p.Rate.String()
	default:
		link := " from "
		if p.Ramp {
			text, link = text+", ramping", " at "
		}
		for j, point := range p.Rate.Curve {
			text += agree(j+1, ", starting with ", ", then ") + point.Rate.String() + link + point.At.String()
		}
	}
	if p.Arrivals == "poisson" {
		text += ", with random (Poisson) arrivals"
	}
	if p.Start > 0 {
		text += ", beginning at " + p.Start.String()
	}
	return text + "."
}

func describeHandler(g scenario.Group) string {
	h := g.Handler
	text := "The handler of " + g.Name + " takes " + h.Time.String()
	if h.FailRate > 0 {
		text += ", and fails " + h.FailRate.String() + " of its runs"
	}
	if len(h.Poison) > 0 {
		text += ", and always fails on " + words.Plural(len(h.Poison), "message")
	}
	if h.Capacity != nil {
		text += ", and its dependency takes at most " + h.Capacity.String()
	}
	return text + "."
}

func describeEvent(e scenario.Event) string {
	text := "Event at " + e.At.String() + ": " + strings.TrimSpace(strings.ReplaceAll(string(e.Kind), "_", " ")+" "+e.Group+e.Topic)
	if e.Worker > 0 {
		text += ", worker " + strconv.Itoa(e.Worker)
	}
	if e.Kind == scenario.Scale || e.Kind == scenario.AddPartitions {
		text += " to " + strconv.Itoa(e.To)
	}
	if rate := e.Degradation.FailRate; rate != nil {
		text += ", which fails " + rate.String() + " of its runs"
	}
	if time := e.Degradation.Time; time != nil {
		text += ", taking " + time.String()
	}
	if e.For != nil {
		text += ", for " + e.For.String()
	}
	return text + "."
}
