package tools

import (
	"cmp"
	"math"

	"github.com/brokerlab-dev/brokerlab/internal/analysis/sizing"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
)

const (
	daysBilled = 30
	million    = 1e6
	tebibyte   = 1 << 40
)

// service is a hosted broker's tariff, at the price that the reader gave.
type service struct {
	*catalog.Broker
	sizing.Tariff
	listed *catalog.Fact
	// step is the payload billed as one request, and least what a call is billed as at least.
	step, least float64
	// batch and largest bound one call, in messages and in bytes.
	batch, largest float64
}

// service asks for a price. Its free tier is the fact named free, if there is one and it counts.
func (f *form) service(id, price, free string, per float64) service {
	number := func(key string, otherwise float64) float64 {
		if fact := f.brokers.Fact(id, key); fact != nil {
			return amount(fact, fact.Value)
		}
		return otherwise
	}
	s := service{
		Broker: f.brokers.Get(id), listed: cmp.Or(f.brokers.Fact(id, price), &catalog.Fact{}),
		step: number("billing_step", math.MaxFloat64), least: number("billing_minimum", 0),
		batch: number("max_batch", 1), largest: number("max_size", math.Inf(1)),
	}
	if limit := s.Settings["max_size"]; limit != nil && limit.Max != "" {
		s.largest = amount(limit, limit.Max)
	}
	s.Tariff = sizing.Tariff{Per: per, Free: number(free, 0)}
	s.Price = f.number(ask{name: id, label: s.Name + ", $", first: s.listed.Value, hint: s.listed.Unit}, 0, million)
	return s
}

func (s service) calls(t sizing.Traffic) sizing.Traffic { return t.Within(s.batch, s.largest) }

// reading is the requests that empty one queue: receives, which carry the payload, and deletes, which do not.
func (s service) reading(t sizing.Traffic) float64 {
	return s.calls(t).Requests(s.step) + s.calls(t).Calls()
}

// offer is a way to carry the traffic. Its bill gives dollars, and what they pay for.
type offer struct {
	service
	how  string
	bill func(sizing.Traffic) (float64, string)
}

func offers(f *form, groups, emptyReceives float64, freeTiers bool) []offer {
	free := func(key string) string {
		if freeTiers {
			return key
		}
		return ""
	}
	sqs := f.service("sqs", "price_requests", free("free_requests"), million)
	fifo := f.service("sqs-fifo", "price_requests", free("free_requests"), million)
	sns := f.service("sns", "price_publishes", free("free_requests"), million)
	bus := f.service("eventbridge", "price_events", "", million)
	pubsub := f.service("google-pubsub", "price_throughput", free("free_throughput"), tebibyte)

	queues := func(q service) offer {
		return offer{q, "A send, a receive and a delete for each group", func(t sizing.Traffic) (float64, string) {
			requests := groups*(q.calls(t).Requests(q.step)+q.reading(t)) + emptyReceives
			return q.Charge(requests), inWords(requests) + " requests"
		}}
	}
	// A topic or a bus sends each message to each queue singly, whatever the producer does.
	inFront := func(s service, how string, published func(sizing.Traffic) sizing.Traffic) offer {
		return offer{s, how, func(t sizing.Traffic) (float64, string) {
			own := published(t).Requests(s.step)
			behind := groups*(t.Singly().Requests(sqs.step)+sqs.reading(t)) + emptyReceives
			return s.Charge(own) + sqs.Charge(behind), inWords(own) + ", and " + inWords(behind) + " on " + sqs.Name
		}}
	}
	return []offer{
		queues(sqs), queues(fifo),
		inFront(sns, "Publishes, and a queue for each group", sns.calls),
		inFront(bus, "Events, and a queue for each group", sizing.Traffic.Singly),
		{pubsub, "Bytes in, and out to each group", func(t sizing.Traffic) (float64, string) {
			bytes := (1 + groups) * pubsub.calls(t).Bytes(pubsub.least)
			return pubsub.Charge(bytes), words.Round(bytes/(1<<30)) + " GiB"
		}},
	}
}

// cost prices a month of traffic on the hosted brokers, and on the reader's own servers.
func cost(f *form) writer {
	daily := f.number(ask{name: "messages", label: "Messages a day", first: "1,000,000"}, 1, 1e12)
	size := f.size(ask{name: "size", label: "Message size", first: "1KB"})
	groups := f.count(ask{name: "groups", label: "Groups", first: "1", hint: "Each gets every message"}, 1, 10_000)
	batch := f.count(ask{name: "batch", label: "Messages in a batch", first: "10"}, 1, 10_000)
	empty := f.number(ask{name: "empty", label: "Empty receives a day", first: "0", hint: "An idle 20 s poller makes 4,320"}, 0, 1e12)
	freeTiers := f.choice(ask{name: "free", label: "Free tiers", first: "yes"}, menu, option{"yes", "Count them"}, option{"no", "Used up"}) == "yes"
	f.fold("Edit the prices")
	hosted := offers(f, float64(groups), empty*daysBilled, freeTiers)
	f.fold("Your own servers: replace these example figures")
	servers := f.count(ask{name: "servers", label: "Servers", first: "3"}, 0, 10_000)
	rent := f.number(ask{name: "rent", label: "A server a month, $", first: "100"}, 0, million)
	hours := f.number(ask{name: "hours", label: "Hours of upkeep a month", first: "8"}, 0, 100_000)
	wage := f.number(ask{name: "wage", label: "An hour of work, $", first: "100"}, 0, million)

	return func(r *report) {
		traffic := sizing.Traffic{Messages: math.Round(daily * daysBilled), Size: size, Batch: float64(batch)}
		r.say("%s messages in %d days", inWords(traffic.Messages), daysBilled)
		var bills, prices []row
		for i, o := range hosted {
			prices = append(prices, row{r.name(o.Broker), markup.F("%s%s%s", o.listed.Display(), markup.If(o.listed.Unconfirmed, unconfirmed), aside(r.text(o.Broker, o.listed.Note))), source(o.listed)})
			name := r.name(o.Broker) + aside(markup.F("%s", o.how))
			if size > o.largest {
				bills = append(bills, row{name, "too large", "too large"})
				r.verdict += markup.If(i == 0, markup.F(" are each <b>too large</b> for %s.", o.Name))
				continue
			}
			singly, singlyFor := o.bill(traffic.Singly())
			batched, batchedFor := o.bill(traffic)
			bills = append(bills, row{name, priced(singly, singlyFor), priced(batched, batchedFor)})
			r.verdict += markup.If(i == 0, markup.F(" cost <b>%s</b> on %s sent singly, and <b>%s</b> in batches of %s.",
				dollars(singly), o.Name, dollars(batched), words.Round(o.calls(traffic).Batch)))
		}
		own := priced(float64(servers)*rent+hours*wage, dollars(hours*wage)+" of it work")
		bills = append(bills, row{"Your own servers" + aside("By your figures, if they carry the load"), own, own})
		r.table("A month's bill", row{"Service", "#Singly", "#In batches"}, bills)
		r.note("Batches are taken to be full, up to each service's limit. Retries, storage, data transfer, volume discounts and the workers themselves are left out.")
		r.table("The list prices that this starts from", row{"Service", "Price", "Source and date"}, prices)
	}
}

func source(f *catalog.Fact) markup.HTML {
	if f.Cited == nil {
		return ""
	}
	return markup.F(`<a href="%s">%s</a>, %s`, f.Cited.URL, f.Cited.Title, f.Cited.Version)
}

func priced(amount float64, what string) markup.HTML {
	return markup.F(`<b>%s</b>%s`, dollars(amount), aside(markup.F("%s", what)))
}

func dollars(amount float64) string { return "$" + words.Fixed(amount, 2) }

func inWords(n float64) string {
	switch {
	case n >= 1e9:
		return words.Round(n/1e9) + " billion"
	case n >= million:
		return words.Round(n/million) + " million"
	}
	return words.Round(n)
}
