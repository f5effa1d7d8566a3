package playground

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/analysis/size"
	"github.com/brokerlab-dev/brokerlab/internal/model/cost"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/ui/picture"
	"github.com/brokerlab-dev/brokerlab/internal/ui/playground/widget"
)

// SizeRequest asks for the cheapest set-up that meets a goal.
type SizeRequest struct {
	Source string `json:"source"`
	// Brokers is nil until the reader has picked.
	Brokers []string `json:"brokers"`
	// Latency is the limit on each group's p99. It is the goal of a scenario that has no expect.
	Latency string `json:"latency"`
}

// SizeForm is what the reader can choose before a search, which may take long.
type SizeForm struct {
	Parts   Parts    `json:"parts"`
	Brokers []string `json:"brokers"`
}

// sizing is a scenario with a goal.
type sizing struct {
	*scenario.Scenario
	brokers []string
	latency string
	// goal has the changes that gave the scenario its expect, if it had none.
	goal []string
	// invalid says what is wrong with the latency.
	invalid string
}

func (s *Session) sizing(request SizeRequest) (*sizing, error) {
	parsed, err := scenario.Parse(fileName, []byte(request.Source))
	if err != nil {
		return nil, err
	}
	if request.Brokers == nil {
		request.Brokers = []string{parsed.Broker}
	}
	z := &sizing{Scenario: parsed, brokers: s.pickedBrokers(parsed.Broker, request.Brokers)}
	if len(parsed.Expect) > 0 {
		return z, nil
	}
	z.latency = cmp.Or(strings.TrimSpace(request.Latency), suggestedLatency(parsed).String())
	limit, err := scenario.ParseDuration(z.latency)
	if err != nil {
		z.invalid = firstProblem(err)
		return z, nil
	}
	tests := []string{"drained: true"}
	for _, g := range parsed.Groups {
		tests = append(tests, strconv.Quote(g.Name+".latency_ms.p99")+`: "< `+limit.String()+`"`)
	}
	z.goal = []string{"expect={" + strings.Join(tests, ", ") + "}"}
	z.Scenario, err = scenario.Parse(fileName, []byte(request.Source), z.goal...)
	return z, err
}

// suggestedLatency leaves a message time to wait for a handler or two before its own.
func suggestedLatency(s *scenario.Scenario) scenario.Duration {
	slowest := time.Duration(0)
	for _, g := range s.Groups {
		slowest = slices.Max(append([]time.Duration{slowest}, g.Handler.Time.Values...))
	}
	return scenario.Duration(picture.RoundUp(max(3*slowest.Seconds(), 1)) * float64(time.Second))
}

// SizeForm draws the goal and the choice of brokers.
func (s *Session) SizeForm(request SizeRequest) (*SizeForm, error) {
	z, err := s.sizing(request)
	if err != nil {
		return nil, err
	}
	goal := markup.E("label", "Every message is finished, and 99% of them within ",
		markup.E("input", markup.A("name", "latency"), markup.A("value", z.latency), markup.A("spellcheck", false), markup.A("aria-invalid", z.invalid != "")))
	if z.latency == "" {
		goal = markup.E("span", "The scenario's ", markup.E("code", "expect"), ":", markup.Each(z.Expect, func(_ int, e scenario.Expect) markup.HTML {
			return " " + markup.E("code.pg-test", e.Figure+" "+e.Op+" "+e.Value)
		})) + widget.ChangeButton("Set another goal", []string{"expect=null"})
	}
	return &SizeForm{Parts{"goal": goal, "sized": s.brokerPicker(z.brokers)}, z.brokers}, nil
}

// Size searches for the cheapest set-up on each broker.
func (s *Session) Size(request SizeRequest) (Parts, error) {
	z, err := s.sizing(request)
	switch {
	case err != nil:
		return nil, err
	case z.invalid != "":
		return Parts{"size": alert(z.invalid)}, nil
	case len(z.brokers) == 0:
		return Parts{"size": `<p class="pg-aside">Pick one to four brokers.</p>`}, nil
	}
	var answers []size.Answer
	var refusals markup.HTML
	// Each broker has its own search, so that one which cannot run the scenario does not stop the others.
	for i, id := range z.brokers {
		found, err := size.Search(s.Brokers, z.Scenario, []string{id}, size.Options{Workers: 1, Progress: s.share(i, len(z.brokers))})
		if err != nil {
			refusals += markup.E("li", markup.A("data-broker", id), s.sizedBroker(id), markup.E("p.pg-harm", "It cannot be sized: ", firstProblem(err), "."))
		}
		answers = append(answers, found...)
	}
	cheapest, verdict := size.Cheapest(answers), markup.HTML("No set-up meets the goal.")
	if cheapest >= 0 {
		a := answers[cheapest]
		verdict = markup.F("The cheapest set-up that meets the goal is <b>%s</b> with %s, at <b>%s</b> for 30 days.", s.Brokers.Get(a.Broker).Name, a.Setup, cost.Dollars(a.Result.Cost.Total))
	}
	return Parts{"size": markup.E("p.pg-size-verdict", verdict) +
		markup.E("ul.pg-sizes", markup.Each(answers, func(_ int, a size.Answer) markup.HTML { return s.sizeAnswer(a, z.goal) }), refusals)}, nil
}

func (s *Session) sizedBroker(id string) markup.HTML {
	broker := s.Brokers.Get(id)
	return markup.E("h3", markup.Glyph(broker.Glyph), " ", broker.Name)
}

func (s *Session) sizeAnswer(a size.Answer, goal []string) markup.HTML {
	bill := a.Result.Cost
	status := markup.E("p.pg-met", picture.Acked.Icon(), "Meets the goal on each of ", words.Plural(size.DefaultSeeds, "seed"))
	if !a.Met {
		status = markup.E("p.pg-harm", picture.Lost.Icon(), "Misses the goal. This is the nearest.")
	}
	use := markup.F(`Use this set-up<span class="visually-hidden"> on %s</span>`, s.Brokers.Get(a.Broker).Name)
	return markup.E("li", markup.A("data-broker", a.Broker), s.sizedBroker(a.Broker), status,
		markup.E("p.pg-price", markup.E("b", cost.Dollars(bill.Total)), " for 30 days: ", cost.Dollars(bill.Broker), " for the broker and ", cost.Dollars(bill.Workers), " for workers"),
		markup.E("p", markup.E("b", a.Setup)), markup.E("p", markup.Inline(a.Limit)),
		markup.Each(a.Ignored, func(_ int, ignored string) markup.HTML {
			return markup.E("p.pg-ignored", "Not applied as written: ", markup.Inline(ignored))
		}),
		priceNotes(a.Result), widget.ChangeButton(use, slices.Concat([]string{"broker=" + a.Broker}, a.Set, goal)))
}
