package tools

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/analysis/sizing"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

const mostWorkers = 10_000

// capacity sets the M/M/c formulas beside a run of the same queue.
func capacity(f *form) writer {
	arrivals := f.rate(ask{name: "arrivals", label: "Messages arrive at", first: "9,000/s"})
	// Released links hold a worker's rate as "service", where a bare number is per second.
	first := cmp.Or(f.given["service"], "0.1 ms")
	if _, bare := yamlfile.ParseNumber(first); bare {
		first += "/s"
	}
	service := f.quantity(ask{name: "time", label: "Handler time", first: first, hint: "Or what one worker handles, such as 20/s"}).serviceRate()
	workers := f.count(ask{name: "workers", label: "Workers", first: "1"}, 1, mostWorkers)
	messages, _ := strconv.Atoi(f.choice(ask{name: "messages", label: "Messages to simulate", first: "50000"}, menu,
		option{"10000", "10,000"}, option{"50000", "50,000"}, option{"250000", "250,000"}, option{"1000000", "1,000,000"}))

	return func(r *report) {
		q := sizing.Queue{Arrivals: arrivals.PerSecond(), Service: service, Workers: workers}
		if !q.KeepsUp() {
			growth := "never drains"
			if excess := q.Arrivals - q.Service*float64(workers); excess > q.Arrivals*1e-9 {
				growth = "grows by " + words.Round(excess) + " messages a second"
			}
			r.say("The load is <b>%s</b> of capacity, so the backlog %s. You need at least <b>%s</b>.",
				percent(q.Busy()), growth, words.Plural(q.FewestWorkers(), "worker"))
		} else {
			r.say("Workers are <b>%s busy</b>. On average <b>%s in the system</b>, waiting or running, and a message takes <b>%s</b> from publish to done.",
				percent(q.Busy()), words.Round(q.InSystem()), seconds(q.Latency()))
			r.besideRun(q, arrivals, messages)
			r.latencyCurve(q)
		}
		r.otherWorkerCounts(q)
	}
}

// serviceRate reads a handler's time or a worker's rate, and returns messages a second.
func (f *Field) serviceRate() float64 {
	if _, bare := yamlfile.ReadNumber(f.Value); bare {
		number := strings.TrimSpace(f.Value)
		f.refuse("this could be a time or a rate; write " + number + " s, " + number + " ms or " + number + "/s")
	}
	d, err := scenario.ParseDuration(f.Value)
	if _, notRate := scenario.ParseRate(f.Value); notRate == nil || strings.Contains(f.Value, "/") {
		return f.rate().PerSecond()
	}
	if f.check(err); d < 100 || time.Duration(d) > 1000*time.Second {
		f.refuse("write a time from 0.1 µs to 1,000 s")
	}
	return float64(time.Second) / float64(d)
}

// oneQueue is an M/M/c queue as a scenario: with a prefetch of 1 a message goes only to a free worker.
const oneQueue = `broker: rabbitmq
until: unlimited
producers: [{count: %d, rate: %s, arrivals: poisson}]
groups: [{name: work, workers: %d, prefetch: 1, ack_timeout: unlimited, handler: {time: {exponential: %s}}}]`

// occupancy measures what the result does not hold.
type occupancy struct {
	workers, inSystem, waited  int
	lastMS, busyMS, inSystemMS float64
}

func (o *occupancy) observe(e *result.Event) {
	if e.Kind != result.Copy && e.Kind != result.Succeed {
		return
	}
	o.busyMS += float64(min(o.inSystem, o.workers)) * (e.AtMS - o.lastMS)
	o.inSystemMS += float64(o.inSystem) * (e.AtMS - o.lastMS)
	o.lastMS = e.AtMS
	if e.Kind == result.Succeed {
		o.inSystem--
	} else if o.inSystem++; o.inSystem > o.workers {
		o.waited++
	}
}

func (r *report) besideRun(q sizing.Queue, arrivals scenario.Rate, messages int) {
	handlerTime := scenario.Duration(math.Round(float64(time.Second) / q.Service))
	s, err := scenario.Parse("capacity", fmt.Appendf(nil, oneQueue, messages, arrivals, q.Workers, handlerTime))
	o := occupancy{workers: q.Workers}
	var run *result.Result
	if err == nil {
		run, err = simulator.Run(r.brokers, s, simulator.Options{Observe: o.observe})
	}
	if r.err = err; err != nil {
		return
	}
	latency := run.Groups[0].LatencyMS
	r.table("The formula beside a simulated run", row{"Figure", "#Formula", "#Simulated"}, []row{
		{"Workers busy", percent(q.Busy()), percent(o.busyMS / o.lastMS / float64(q.Workers))},
		{"Messages that wait", percent(q.MustWait()), percent(float64(o.waited) / float64(run.Published))},
		{"In the system", words.Round(q.InSystem()), words.Round(o.inSystemMS / o.lastMS)},
		{"Mean latency", seconds(q.Latency()), words.Milliseconds(latency.Mean)},
		{"Median latency", seconds(q.Percentile(0.5)), words.Milliseconds(latency.P50)},
		{"99th percentile", seconds(q.Percentile(0.99)), words.Milliseconds(latency.P99)},
	})
	r.note("The run is one sample of %s, starting from an empty queue. Near full load it takes far more to settle on the formula.",
		words.Plural(run.Published, "message"))
}

// latencyCurve charts mean latency against load, with the reader's load marked.
func (r *report) latencyCurve(q sizing.Queue) {
	const steps = 100
	top := max(2*q.Latency(), 5/q.Service)
	var path strings.Builder
	for step := 0.0; step < steps; step += 0.5 {
		at := q
		at.Arrivals = step / steps * q.Service * float64(q.Workers)
		fmt.Fprintf(&path, "%g,%.1f ", step, steps*(1-min(at.Latency()/top, 2)))
	}
	x, y := 100*q.Busy(), 100*(1-q.Latency()/top)
	var axes markup.Builder
	for _, share := range []float64{0, 0.5, 1} {
		axes.F(`<line x2="100%%" y1="%.0[1]f%%" y2="%.0[1]f%%"/><text class="tool-y" y="%.0[1]f%%" dx="-6" dy="4">%s</text>`, 100*(1-share), seconds(share*top))
	}
	for load := 0; load <= 100; load += 25 {
		axes.F(`<text x="%[1]d%%" y="100%%" dy="16">%[1]d%%</text>`, load)
	}
	label := fmt.Sprintf("Mean latency is %s with no load, %s at %s, and without bound at 100%%.", seconds(1/q.Service), seconds(q.Latency()), percent(q.Busy()))
	r.E("p.tool-caption", "Mean latency as load grows")
	r.E("svg.tool-chart", markup.A("role", "img"), markup.A("aria-label", label), axes.HTML(),
		markup.F(`<svg viewBox="0 0 100 100" preserveAspectRatio="none"><polyline points="%s"/></svg><circle cx="%.1f%%" cy="%.1f%%" r="4"/>`, path.String(), x, y))
}

func (r *report) otherWorkerCounts(q sizing.Queue) {
	if q.FewestWorkers() > mostWorkers {
		return
	}
	var rows []row
	// The benefit of spare workers grows with the square root of the load.
	step := max(int(math.Sqrt(q.Arrivals/q.Service)/2), 1)
	for i := range 5 {
		q.Workers = q.FewestWorkers() + i*step
		rows = append(rows, row{words.Count(q.Workers), percent(q.Busy()), seconds(q.Latency()), seconds(q.Percentile(0.99))})
	}
	r.table("The same arrivals on more workers", row{"Workers", "#Busy", "#Mean latency", "#99th percentile"}, rows)
}
