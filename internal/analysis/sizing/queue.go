// Package sizing holds the formulas behind the tools: queues and partition counts.
// It knows no broker; limits are passed in.
package sizing

import "math"

// Queue is an M/M/c queue: Poisson arrivals, exponential handler times, and
// workers that share one line. Rates are per second, and times in seconds.
type Queue struct {
	Arrivals float64
	// Service is what one worker handles while it is busy.
	Service float64
	Workers int
}

// Busy is the share of their time that the workers are busy. From 1 up the
// backlog grows without end, and the other figures mean nothing.
func (q Queue) Busy() float64 { return q.Arrivals / (q.Service * float64(q.Workers)) }

// FewestWorkers is the least number that keeps up.
func (q Queue) FewestWorkers() int { return int(math.Floor(q.Arrivals/q.Service+slack)) + 1 }

// KeepsUp reports whether the backlog stays bounded.
func (q Queue) KeepsUp() bool { return q.Workers >= q.FewestWorkers() }

// slack keeps rounding error from moving a whole number across a floor or a ceiling.
const slack = 1e-9

// MustWait is the share of messages that find every worker busy: Erlang's C.
func (q Queue) MustWait() float64 {
	// By the recurrence for Erlang's B, as the closed form overflows at 171 workers.
	load, blocked := q.Arrivals/q.Service, 1.0
	for n := 1; n <= q.Workers; n++ {
		blocked = load * blocked / (float64(n) + load*blocked)
	}
	return blocked / (1 - q.Busy()*(1-blocked))
}

// spare is the rate at which a backlog drains.
func (q Queue) spare() float64 { return q.Service*float64(q.Workers) - q.Arrivals }

// Wait is the mean time before a handler starts.
func (q Queue) Wait() float64 { return q.MustWait() / q.spare() }

// Latency is the mean time from publish to the handler's end.
func (q Queue) Latency() float64 { return q.Wait() + 1/q.Service }

// InSystem is the mean number waiting or running, by Little's law.
func (q Queue) InSystem() float64 { return q.Arrivals * q.Latency() }

// Percentile is the latency that this share of messages stays within.
func (q Queue) Percentile(share float64) float64 {
	waits, service, spare := q.MustWait(), q.Service, q.spare()
	// A latency is one exponential time, or for those that wait the sum of two.
	longer := func(t float64) float64 {
		sum := (1 + service*t) * math.Exp(-service*t)
		if math.Abs(spare-service) > service*1e-6 {
			sum = (spare*math.Exp(-service*t) - service*math.Exp(-spare*t)) / (spare - service)
		}
		return (1-waits)*math.Exp(-service*t) + waits*sum
	}
	low, high := 0.0, 100/min(service, spare)
	for range 60 {
		if middle := (low + high) / 2; longer(middle) > 1-share {
			low = middle
		} else {
			high = middle
		}
	}
	return high
}
