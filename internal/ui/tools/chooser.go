package tools

import (
	"cmp"
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
)

// firstNeeds opens the chooser on a common case, background jobs. None is a must, so that no broker starts out ruled out.
var firstNeeds = map[string]string{"durable": "nice", "message_retry": "nice", "dead_letters": "nice"}

// need is a trait that the reader asks for.
type need struct {
	catalog.Row
	must bool
}

// weight counts a must double.
func (n need) weight() int {
	if n.must {
		return 2
	}
	return 1
}

// candidate is how one broker meets the needs.
type candidate struct {
	*catalog.Broker
	score int
	// capped says that the traffic is above a documented limit of the broker.
	capped bool
	// reasons has a line for each need, and bars those that rule the broker out.
	reasons, bars markup.HTML
}

// chooser ranks the brokers by the reader's needs.
func chooser(f *form) writer {
	var needs []need
	for _, trait := range catalog.TraitRows {
		answer := f.choice(ask{name: trait.Key, label: trait.Label, first: cmp.Or(firstNeeds[trait.Key], "no")}, buttons,
			option{"no", "No need"}, option{"nice", "Nice"}, option{"must", "Must"})
		if answer != "no" {
			needs = append(needs, need{trait, answer == "must"})
		}
	}
	size := f.size(ask{name: "size", label: "Largest message", first: "64KB"})
	rate := f.rate(ask{name: "rate", label: "Messages at the peak", first: "100/s"}).PerSecond()
	all := f.brokersWith()

	return func(r *report) {
		var in []candidate
		var out []row
		for _, b := range all {
			c := r.judge(b, needs, size)
			if caps := r.capsPassed(b, needs, rate, size); caps != "" {
				c.reasons, c.capped = caps+c.reasons, true
			}
			if c.bars == "" {
				in = append(in, c)
			} else {
				out = append(out, row{r.name(b), reasonList(c.bars)})
			}
		}
		slices.SortStableFunc(in, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
		r.ranking(in, needs, len(all))
		r.table("Ruled out", row{"Broker", "Why"}, out)
		r.note("A full answer scores 2 and a partial one 1; a must counts double. Equal scores share a place. Only documented limits on throughput are checked: what a broker that you run can take depends on your machines.")
	}
}

// points is 2, 1 or 0 for a trait that a broker has, partly has or lacks.
func points(b *catalog.Broker, trait string) int {
	return max(slices.Index([]string{"no", "partly", "yes"}, b.Traits[trait].Answer), 0)
}

func (r *report) trait(b *catalog.Broker, key string) markup.HTML {
	cell := b.Traits[key]
	return tag(cell.Answer, cell.Answer) + " " + r.cell(b, cell)
}

func reason(answer, need string, why markup.HTML) markup.HTML {
	return markup.F(`<li>%s<span>%s. <span class="tool-why">%s</span></span></li>`, tag(answer, answer), need, why)
}

func reasonList(items markup.HTML) markup.HTML { return `<ul class="tool-reasons">` + items + `</ul>` }

func (r *report) judge(b *catalog.Broker, needs []need, size float64) candidate {
	c := candidate{Broker: b}
	for _, n := range needs {
		cell := b.Traits[n.Key]
		line := reason(cell.Answer, n.Label, r.cell(b, cell))
		c.score += n.weight() * points(b, n.Key)
		c.reasons += line
		c.bars += markup.If(n.must && points(b, n.Key) == 0, line)
	}
	const fits = "Takes your largest message"
	switch limit := b.Settings["max_size"]; {
	case limit == nil || size <= amount(limit, limit.Value):
	case limit.Name != "" && size <= amount(limit, limit.Max):
		c.reasons += reason("partly", fits, markup.F("Raise %s from %s", ownName(limit), limit.Display()))
	default:
		c.bars += reason("no", fits, markup.F("The limit is %s", limit.Show(cmp.Or(limit.Max, limit.Value))))
	}
	return c
}

// throughputCaps lists the facts of the broker data that limit traffic.
var throughputCaps = []struct {
	fact string
	// batched limits calls, each of which can carry a batch. ordered holds only where keys are kept in order.
	batched, ordered bool
}{{fact: "call_rate", batched: true}, {fact: "publish_rate", batched: true}, {fact: "fifo_rate", ordered: true}, {fact: "key_throughput", ordered: true}}

// capsPassed has a line for each documented limit that the traffic is above.
func (r *report) capsPassed(b *catalog.Broker, needs []need, rate, size float64) (lines markup.HTML) {
	ordered := slices.ContainsFunc(needs, func(n need) bool { return n.Key == "key_order" })
	for _, c := range throughputCaps {
		limit, traffic := b.Facts[c.fact], rate
		if limit == nil || c.ordered && !ordered {
			continue
		}
		if limit.Type == "size" {
			traffic *= size
		}
		most := amount(limit, limit.Value)
		if traffic <= most {
			continue
		}
		why := markup.F("%s: %s. ", limit.Label, limit.Display())
		if batch := r.brokers.Fact(b.ID, "max_batch"); c.batched && batch != nil {
			why += markup.F("Full batches of %s carry %s messages a second. ", batch.Display(), words.Round(most*amount(batch, batch.Value)))
		}
		lines += reason("partly", "Takes your peak traffic", why+r.text(b, limit.Note))
	}
	return lines
}

func (r *report) ranking(in []candidate, needs []need, all int) {
	best := 0
	for _, n := range needs {
		best += 2 * n.weight()
	}
	var rows []row
	var first, capped []string
	for _, c := range in {
		place := 1 + slices.IndexFunc(in, func(other candidate) bool { return other.score == c.score })
		if place == 1 {
			first = append(first, c.Name)
		}
		if c.capped {
			capped = append(capped, c.Name)
		}
		rows = append(rows, row{
			markup.F(`<span class="tool-place">%d</span>%s%s`, place, r.name(c.Broker), markup.If(best > 0, aside(markup.F("%d of %d points", c.score, best)))),
			markup.If(c.reasons != "", reasonList(c.reasons)) + aside("Avoid: "+r.text(c.Broker, c.Card.Avoid)),
		})
	}
	switch {
	case len(in) == 0:
		r.say("<b>No broker</b> meets every must. Make one of them a nice-to-have, or use two brokers.")
	case len(needs) == 0:
		r.say("%d of %d brokers would do. Say what you need to rank them.", len(in), all)
	default:
		r.say("Closest to your needs: <b>%s</b>. In all, %d of %d brokers meet every must.", words.List(first), len(in), all)
	}
	if capped != nil {
		r.say(" Check the documented limit on throughput of <b>%s</b>, which your traffic may pass.", words.List(capped))
	}
	r.table("Candidates", row{"Broker", "Why"}, rows)
}
