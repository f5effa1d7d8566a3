package tools

import (
	"cmp"
	"math"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/cost"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
)

const million = 1e6

// schemes says in a line what each way of billing pays for.
var schemes = map[cost.Scheme]string{
	cost.ByRequest: "A send, a receive and a delete for each group",
	cost.ByPublish: "Publishes, and a queue for each group",
	cost.ByEvent:   "Events, and a queue for each group",
	cost.ByVolume:  "Bytes in, and out to each group",
}

func (f *form) price(b *catalog.Broker, label string, listed *catalog.Fact) float64 {
	return f.number(ask{name: b.ID, label: label + ", $", first: listed.Value, hint: listed.Unit}, 0, million)
}

// services lists the brokers that bill by use, at the prices that the reader gave.
func (f *form) services(freeTiers bool) (list []*cost.Service) {
	byID := map[string]*cost.Service{}
	for _, b := range f.brokers.Brokers {
		if s := cost.ServiceOf(f.brokers, b.ID); s != nil && s.Listed.Owner == b.ID {
			if s.Price = f.price(b, b.Name, s.Listed); !freeTiers {
				s.Free = 0
			}
			list, byID[b.ID] = append(list, s), s
		}
	}
	for _, s := range list {
		if s.Queue != nil {
			s.Queue = cmp.Or(byID[s.Queue.Broker.ID], s.Queue)
		}
	}
	return list
}

// hostedCluster is a broker whose hosted version bills by the node.
type hostedCluster struct {
	*catalog.Broker
	listed   *catalog.Fact
	nodeHour float64
}

func (f *form) hostedClusters() (list []hostedCluster) {
	for _, b := range f.brokers.Brokers {
		if _, listed := cost.HostedOf(f.brokers, b.ID); listed != nil && listed.Owner == b.ID {
			list = append(list, hostedCluster{b, listed, f.price(b, listed.Label, listed)})
		}
	}
	return list
}

// pricedBrokers lists the brokers that have a price of their own.
func pricedBrokers(brokers *catalog.Catalog) (list []option) {
	for _, b := range brokers.Brokers {
		if s := cost.ServiceOf(brokers, b.ID); s != nil && s.Listed.Owner == b.ID {
			list = append(list, option{b.ID, b.Name})
		} else if _, listed := cost.HostedOf(brokers, b.ID); listed != nil && listed.Owner == b.ID {
			list = append(list, option{b.ID, "Hosted " + b.Name})
		}
	}
	return list
}

// monthlyBill prices a month of traffic on the hosted brokers, and on the reader's own servers.
func monthlyBill(f *form) writer {
	chosen := f.choice(ask{name: "service", label: "Service", first: "sqs"}, menu, pricedBrokers(f.brokers)...)
	daily := f.number(ask{name: "messages", label: "Messages a day", first: "1,000,000"}, 1, 1e12)
	size := f.size(ask{name: "size", label: "Message size", first: "1KB"})
	groups := f.count(ask{name: "groups", label: "Groups", first: "1", hint: "Each gets every message"}, 1, 10_000)
	batch := f.count(ask{name: "batch", label: "Messages in a batch", first: "10"}, 1, 10_000)
	empty := f.number(ask{name: "empty", label: "Empty polls a day", first: "0", hint: "An idle 20 s poller makes 4,320"}, 0, 1e12)
	freeTiers := f.choice(ask{name: "free", label: "Free tiers", first: "yes"}, menu, option{"yes", "Count them"}, option{"no", "Used up"}) == "yes"
	f.fold("Edit the prices")
	services, clusters := f.services(freeTiers), f.hostedClusters()
	f.fold("Your own servers: replace these example figures")
	servers := f.count(ask{name: "servers", label: "Servers", first: "3", hint: "Also the nodes of a hosted cluster"}, 0, 10_000)
	rent := f.number(ask{name: "rent", label: "A server a month, $", first: "100"}, 0, million)
	hours := f.number(ask{name: "hours", label: "Hours of upkeep a month", first: "8"}, 0, 100_000)
	wage := f.number(ask{name: "wage", label: "An hour of work, $", first: "100"}, 0, million)

	return func(r *report) {
		traffic := cost.Traffic{Messages: math.Round(daily * cost.Days), Size: size, Batch: float64(batch)}
		usage := func(t cost.Traffic) cost.Usage {
			return cost.Usage{Published: t, Groups: []cost.GroupUsage{{Count: float64(groups), Copies: t, Delivered: t, Acked: t}}, OtherRequests: empty * cost.Days}
		}
		r.say("%s messages in %d days", cost.InWords(traffic.Messages), cost.Days)
		var bills, prices []row
		addPrice := func(b *catalog.Broker, listed *catalog.Fact) {
			prices = append(prices, row{r.name(b), markup.F("%s%s%s", listed.Display(), markup.If(listed.Unconfirmed, unconfirmed), aside(r.text(b, listed.Note))), source(listed)})
		}
		var cheapest *catalog.Broker
		least := math.Inf(1)
		for _, s := range services {
			addPrice(s.Broker, s.Listed)
			name := r.name(s.Broker) + aside(markup.F("%s", schemes[s.Scheme]))
			if size > s.Largest {
				bills = append(bills, row{name, "too large", "too large"})
				r.verdict += markup.If(s.Broker.ID == chosen, markup.F(" are each <b>too large</b> for %s.", s.Broker.Name))
				continue
			}
			singly, singlyFor := s.Bill(usage(traffic.Singly()))
			batched, batchedFor := s.Bill(usage(traffic))
			bills = append(bills, row{name, priced(singly, singlyFor), priced(batched, batchedFor)})
			if batched < least {
				cheapest, least = s.Broker, batched
			}
			r.verdict += markup.If(s.Broker.ID == chosen, markup.F(" cost <b>%s</b> on %s sent singly, and <b>%s</b> in batches of %s.",
				dollars(singly), s.Broker.Name, dollars(batched), words.Round(s.Calls(traffic).Batch)))
		}
		for _, c := range clusters {
			addPrice(c.Broker, c.listed)
			amount, nodes := float64(servers*cost.Hours)*c.nodeHour, words.Plural(servers, "node")
			bill := priced(amount, nodes)
			r.verdict += markup.If(c.ID == chosen, markup.F(" cost <b>%s</b> on hosted %s with %s, if that carries the load.", dollars(amount), c.Name, nodes))
			bills = append(bills, row{r.name(c.Broker) + aside(markup.F("%s, if that carries the load", c.listed.Label)), bill, bill})
		}
		if cheapest != nil && cheapest.ID != chosen {
			r.say(" Of the services that bill by use, <b>%s</b> is the cheapest, at %s in batches.", cheapest.Name, dollars(least))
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

var dollars = cost.Dollars
