package simulator

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/cost"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/plan"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
)

// What a bill assumes where a scenario does not say.
const (
	assumedSize   = 1000 // bytes in a message
	assumedMemory = 0.5  // GB in a function
)

// bill prices 30 days of one run, repeated back to back.
type bill struct {
	brokers *catalog.Catalog
	plan    *plan.Plan
	*engine.Outcome
	result.Prices
	// repeats is how many such runs fit into the 30 days, and size is the mean size of a message.
	repeats, size float64
}

func priceRun(brokers *catalog.Catalog, p *plan.Plan, o *engine.Outcome) (result.Cost, *result.Prices) {
	b := &bill{brokers: brokers, plan: p, Outcome: o, Prices: result.Prices{WorkerHour: cost.MachineHour, NodeHour: cost.MachineHour}, size: assumedSize}
	given := p.Scenario.Prices
	if given.WorkerHour != nil {
		b.WorkerHour = *given.WorkerHour
	}
	if given.NodeHour != nil {
		b.NodeHour = *given.NodeHour
	}
	// A run that takes no time would be repeated without end.
	b.repeats = float64(cost.Hours*time.Hour) / float64(max(o.Span, time.Second))
	var bytes, messages float64
	for _, producer := range p.Scenario.Producers {
		size := float64(assumedSize)
		if producer.Size != nil {
			size = max(float64(*producer.Size), 1)
		}
		bytes, messages = bytes+float64(size*float64(producer.Count)), messages+float64(producer.Count)
	}
	if messages > 0 {
		b.size = bytes / messages
	}
	cents := func(dollars float64) float64 { return math.Round(dollars*100) / 100 }
	c := result.Cost{Broker: cents(b.priceBrokers()), Workers: cents(b.priceWorkers())}
	c.Total = cents(c.Broker + c.Workers)
	if given.WorkerHour == nil || given.NodeHour == nil {
		b.note("Unless prices sets them, worker_hour and node_hour are %s, the price of %s.", price(cost.MachineHour), cost.Machine)
	}
	return c, &b.Prices
}

func (b *bill) note(format string, args ...any) {
	b.Notes = append(b.Notes, fmt.Sprintf(format, args...))
}

func price(dollars float64) string { return "$" + strconv.FormatFloat(dollars, 'f', -1, 64) }

// listed words a price of the broker data with its source and date.
func listed(f *catalog.Fact) string {
	if f.Cited == nil {
		return f.Display()
	}
	return f.Display() + " (" + f.Cited.Title + ", " + f.Cited.Version + ")"
}

// priceBrokers bills each service by its use, and each other system by its nodes.
func (b *bill) priceBrokers() (total float64) {
	var used []*catalog.Broker
	for _, t := range b.plan.Topics {
		used = append(used, t.Set.Broker)
	}
	for _, g := range b.plan.Groups {
		used = append(used, g.Set.Broker)
	}
	var billed []string
	for _, broker := range used {
		service, system := cost.ServiceOf(b.brokers, broker.ID), broker
		if service == nil && broker.VariantOf != "" {
			system = b.brokers.Get(broker.VariantOf) // its variants share its nodes
		}
		if slices.Contains(billed, system.ID) {
			continue
		}
		if billed = append(billed, system.ID); service == nil {
			total += b.priceNodes(system)
			continue
		}
		dollars, units := service.Bill(b.usageOf(service))
		b.note("%s costs %s for %s, at %s, after any free tier.", broker.Name, cost.Dollars(dollars), units, listed(service.Listed))
		total += dollars
	}
	return total
}

func (b *bill) priceNodes(system *catalog.Broker) float64 {
	nodes := b.plan.Scenario.Nodes()
	hours := float64(nodes * cost.Hours)
	dollars := float64(hours * b.NodeHour)
	b.note("%s costs %s for %s of your own, at %s an hour each.", system.Name, cost.Dollars(dollars), words.Plural(nodes, "node"), price(b.NodeHour))
	if nodeHour, fact := cost.HostedOf(b.brokers, system.ID); fact != nil {
		b.note("%s would cost %s instead, at %s.", fact.Label, cost.Dollars(hours*nodeHour), listed(fact))
	}
	return dollars
}

func (b *bill) monthly(messages, batch float64) cost.Traffic {
	return cost.Traffic{Messages: math.Round(messages * b.repeats), Size: b.size, Batch: batch}
}

// usageOf takes producers to send singly, and workers to acknowledge in the batches that they really received.
func (b *bill) usageOf(service *cost.Service) cost.Usage {
	var published, fromHandlers, planned, plannedHere float64
	var u cost.Usage
	for i, g := range b.plan.Groups {
		tally, r := b.Tallies[i], &b.Result.Groups[i]
		if successes := float64(tally.Events.Of(engine.Succeed)); g.PublishTo >= 0 {
			if fromHandlers += successes; b.plan.Topics[g.PublishTo].Set.Broker == service.Broker {
				published += successes
			}
		}
		// A function that the broker invokes directly has no queue.
		if g.Set.Broker == service.Broker && (g.Function == nil || g.Set.Text(settings.Invoke) != "async") {
			batch := float64(r.Deliveries) / float64(max(tally.Receives, 1))
			u.Groups = append(u.Groups, cost.GroupUsage{
				Count: 1, Copies: b.monthly(float64(r.Copies), 1), Delivered: b.monthly(float64(r.Deliveries), batch), Acked: b.monthly(float64(r.Acked), batch),
			})
		}
	}
	for _, p := range b.plan.Engine.Producers {
		if planned += float64(p.Count); b.plan.Topics[p.Topic].Set.Broker == service.Broker {
			plannedHere += float64(p.Count)
		}
	}
	published += max(float64(b.Result.Published)-fromHandlers, 0) * plannedHere / max(planned, 1)
	u.Published = b.monthly(published, 1)
	return u
}

func (b *bill) priceWorkers() float64 {
	var hours, invocations, seconds float64
	var runner string
	for i, g := range b.plan.Groups {
		switch r := &b.Result.Groups[i]; {
		case g.Function != nil:
			runner = g.Set.Owner(settings.FunctionTimeout)
			invocations += float64(float64(min(b.Tallies[i].Receives, r.Runs)) * b.repeats)
			seconds += float64(b.Tallies[i].WorkTime / float64(time.Second) * b.repeats)
		case b.Span < time.Second:
			hours += float64(r.PeakWorkers * cost.Hours)
		default:
			hours += float64(r.WorkerHours * b.repeats)
		}
	}
	dollars := float64(hours * b.WorkerHour)
	b.note("The workers cost %s: %s on average, at %s an hour each.", cost.Dollars(dollars), words.Round(hours/cost.Hours), price(b.WorkerHour))
	if f := cost.FunctionOf(b.brokers, runner); f != nil && invocations > 0 {
		own := f.Invocations.Charge(invocations) + f.GBSeconds.Charge(seconds*assumedMemory)
		b.note("The functions cost %s for %s invocations with %g GB of memory, at %s, after the free tier.", cost.Dollars(own), cost.InWords(invocations), assumedMemory, listed(f.Listed))
		dollars += own
	}
	return dollars
}
