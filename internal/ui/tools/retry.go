package tools

import (
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
)

// schedule is a retry policy as a broker's limits see it. Times are in
// nanoseconds, at their worst, and floating so that their sum cannot overflow.
type schedule struct {
	tries          int
	longest, total float64
}

// retrySchedule lists the waits of a retry policy, and holds them against each broker's limits.
func retrySchedule(f *form) writer {
	all := f.brokersWith()
	broker := f.broker(ask{name: "broker", label: "Broker", first: "sqs"}, all)
	tries := f.count(ask{name: "tries", label: "Tries in all", first: "8", hint: "The first included"}, 2, 1000)
	delay := scenario.Duration(f.duration(ask{name: "delay", label: "First wait", first: "10s"}))
	multiplier := f.number(ask{name: "multiplier", label: "Multiplier", first: "2"}, 1, 1000)
	limit := scenario.Duration(f.duration(ask{name: "max_delay", label: "Longest wait", first: "15m", hint: "Or unlimited"}))
	jitter := f.choice(ask{name: "jitter", label: "Jitter", first: "none"}, menu,
		option{"none", "None"}, option{"full", "Full"}, option{"equal", "Equal"}, option{"decorrelated", "Decorrelated"})

	return func(r *report) {
		waits := simulator.RetrySchedule(scenario.Retry{Delay: &delay, Multiplier: &multiplier, MaxDelay: &limit, Jitter: jitter}, tries)
		s, least := schedule{tries: tries}, 0.0
		for _, w := range waits {
			s.longest = max(s.longest, float64(w.Most))
		}
		var rows []row
		for i, w := range waits {
			least, s.total = least+float64(w.Least), s.total+float64(w.Most)
			rows = append(rows, row{
				i + 2, span(nanoseconds(float64(w.Least)), nanoseconds(float64(w.Most))), span(nanoseconds(least), nanoseconds(s.total)),
				bar(float64(w.Least)/max(s.longest, 1), float64(w.Most)/max(s.longest, 1)),
			})
		}
		r.say("%d tries wait <b>%s</b> in all. %s", tries, span(nanoseconds(least), nanoseconds(s.total)), r.fit(broker, s).sentence(broker))
		r.table("The wait before each try", row{"Try", "#Wait", "#Waited so far", "Against the longest"}, rows[:min(len(rows), listedRows)])
		if len(rows) > listedRows {
			r.note("The table shows the first %d waits.", listedRows)
		}

		rows = nil
		for _, b := range all {
			fit := r.fit(b, s)
			rows = append(rows, row{r.name(b), tag(fit.answer, fitWords[fit.answer]), fit.reasons})
		}
		r.table("Whether it fits each broker", row{"Broker", "Result", "Why"}, rows)
	}
}

func nanoseconds(ns float64) string { return words.Milliseconds(ns / 1e6) }
