package engine

import (
	"math/bits"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/chance"
)

// arrivals is a producer's schedule: it says when each message is due.
//
// Invariant: the times never decrease, and depend on the plan and the seed alone.
type arrivals struct {
	spec  *scenario.Producer
	gaps  chance.Stream
	ahead [16]Time // a gap for each message, drawn ahead
}

// next returns when the message after the first sent is due, if there is one.
// previous is when the last was due, or the producer's start.
func (a *arrivals) next(sent int, previous Time) (at Time, more bool) {
	switch spec := a.spec; {
	case sent >= spec.Count:
		return 0, false
	case spec.Rate == nil:
		return previous, true
	case spec.Arrivals == "poisson":
		return add(previous, a.gap(sent)), true
	default:
		return add(Time(spec.Start), evenOffset(sent, spec.Rate.Count, spec.Rate.Per)), true
	}
}

// gap draws several gaps at a time. One is a long chain of steps, each
// waiting for the last, and a processor can overlap those of several.
func (a *arrivals) gap(sent int) Time {
	i := sent % len(a.ahead)
	if i == 0 {
		var draws [len(a.ahead)]float64
		a.gaps.Exponentials(draws[:])
		for j, draw := range draws {
			a.ahead[j] = scale(a.spec.Rate.Per, draw/float64(a.spec.Rate.Count))
		}
	}
	return a.ahead[i]
}

// evenOffset is n·per/count without rounding errors that add up.
func evenOffset(n int, count int64, per Time) Time {
	high, low := bits.Mul64(uint64(n), uint64(per))
	if high >= uint64(count) {
		return Never
	}
	offset, _ := bits.Div64(high, low, uint64(count))
	return Time(min(offset, uint64(Never)))
}

// scale multiplies a span, and stays within what converts alike on every processor.
func scale(span Time, by float64) Time {
	scaled := float64(float64(span) * by)
	if scaled > float64(Horizon) {
		return Horizon + 1
	}
	return Time(scaled)
}
