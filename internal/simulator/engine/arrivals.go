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
	// curve is nil for one rate. drawn is how far along it the next message lies, in messages.
	curve *curve
	drawn float64
	ended bool
}

func newArrivals(spec *scenario.Producer, gaps chance.Stream) arrivals {
	a := arrivals{spec: spec, gaps: gaps}
	if spec.Rate != nil && spec.Rate.Curve != nil {
		a.curve = &curve{segments: spec.Segments()}
	}
	return a
}

// next returns when the message after the first sent is due, if there is one.
// previous is when the last was due, or the producer's start.
func (a *arrivals) next(sent int, previous Time) (at Time, more bool) {
	spec, start := a.spec, Time(a.spec.Start)
	random, span := spec.Arrivals == "poisson", spec.Span()
	// Random arrivals that end at a time may be more or fewer than Count.
	switch more = sent < spec.Count || random && span != Never; {
	case !more:
	case spec.Rate == nil:
		at = previous
	case a.curve != nil:
		if random {
			a.drawn += a.gaps.Exponential()
		} else {
			a.drawn = float64(sent)
		}
		at, more = a.curve.timeOf(a.drawn)
		at = max(add(start, at), previous)
	case random:
		at = add(previous, a.gap(sent))
		more = at-start < span
	default:
		at = add(start, evenOffset(sent, spec.Rate.Count, spec.Rate.Per))
	}
	a.ended = !more
	return at, more
}

// unsent estimates the messages still to come, and is exact unless they arrive at random.
func (a *arrivals) unsent(sent int) int {
	if a.ended {
		return 0
	}
	return max(a.spec.Count-sent, 1)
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
