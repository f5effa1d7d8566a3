package scenario

import (
	"math"
	"math/bits"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// Traffic is how fast a producer sends: at one rate, or along a curve.
type Traffic struct {
	// Rate is the one rate, or the highest of the curve.
	Rate
	// Curve is in order of time, and is empty for one rate.
	Curve []RatePoint
}

// RatePoint is the rate from a time on, counted from the producer's start. Its Rate may be zero.
type RatePoint struct {
	At   Duration
	Rate Rate
}

// UnmarshalNode reads a rate, or a mapping from times to rates.
func (t *Traffic) UnmarshalNode(f *yamlfile.File, n *yamlfile.Node) {
	before := len(f.Problems)
	if !yamlfile.IsMap(n) {
		f.Decode(n, "rate", &t.Rate)
		return
	}
	t.Rate = noRate
	for key, value := range yamlfile.Pairs(n) {
		point := RatePoint{Rate: noRate}
		f.Decode(key, "the time of a rate", &point.At)
		if yamlfile.IsNull(value) {
			f.Fail(key, "there is no rate for "+yamlfile.Quote(key.Value), "write one such as 20/s, or 0/s to stop")
		} else if !isZeroRate(yamlfile.String(value)) {
			f.Decode(value, "rate", &point.Rate)
		}
		switch last := len(t.Curve) - 1; {
		case len(f.Problems) > before:
			return
		case point.At == Forever:
			f.Fail(key, "the time of a rate cannot be unlimited", "write a duration such as 30m")
		case last >= 0 && point.At <= t.Curve[last].At:
			f.Fail(key, "the rate for "+point.At.String()+" comes after the one for "+t.Curve[last].At.String(),
				"list the times in increasing order, each once")
		}
		if t.Curve = append(t.Curve, point); point.Rate.PerSecond() > t.PerSecond() {
			t.Rate = point.Rate
		}
	}
	if t.Count == 0 && len(f.Problems) == before {
		f.Fail(n, "this rate never rises above 0", "write it like {0s: 20/s, 30m: 200/s, 40m: 0/s}")
	}
}

var noRate = Rate{Per: time.Second}

// isZeroRate accepts 0 with any unit or none. Only a curve may hold it.
func isZeroRate(text string) bool {
	number, rest, ok := cutDecimal(clean(text))
	if !ok || number.digits != 0 {
		return false
	}
	_, err := ParseRate("1 " + rest)
	return rest == "" || err == nil
}

// String writes the traffic as a scenario does.
func (t Traffic) String() string {
	if t.Curve == nil {
		return t.Rate.String()
	}
	points := make([]string, len(t.Curve))
	for i, p := range t.Curve {
		points[i] = p.At.String() + ": " + p.Rate.String()
	}
	return "{" + strings.Join(points, ", ") + "}"
}

// Segment is a span of a producer's traffic in which the rate moves in a straight line.
type Segment struct {
	// Start and End count from the producer's start.
	Start, End time.Duration
	// From and To are the rates at the two ends, in messages a second.
	From, To float64
}

// Messages is the area under the segment.
func (s Segment) Messages() float64 {
	return float64((s.From + s.To) / 2 * (s.End - s.Start).Seconds()) // The conversion forbids a fused multiply-add.
}

// Segments returns the producer's traffic in order. It is empty without a rate.
// Where count ends the traffic, the last segment runs on to MaxSpan.
func (p *Producer) Segments() (segments []Segment) {
	if p.Rate == nil {
		return nil
	}
	curve, end := p.Rate.Curve, min(p.Span(), MaxSpan)
	if curve == nil {
		curve = []RatePoint{{Rate: p.Rate.Rate}}
	}
	for i, point := range curve {
		rate := point.Rate.PerSecond()
		s := Segment{Start: time.Duration(point.At), End: MaxSpan, From: rate, To: rate}
		if i+1 < len(curve) {
			if s.End = time.Duration(curve[i+1].At); p.Ramp {
				s.To = curve[i+1].Rate.PerSecond()
			}
		}
		if s.Start >= end {
			break
		}
		if s.End > end {
			s.End, s.To = end, s.From+(s.To-s.From)*float64(end-s.Start)/float64(s.End-s.Start)
		}
		segments = append(segments, s)
	}
	return segments
}

// Span is how long the producer sends for. It is Forever if count ends the traffic instead.
func (p *Producer) Span() time.Duration {
	if !p.timed {
		return time.Duration(Forever)
	}
	return p.span
}

// checkTraffic works out when a producer stops. If a time ends its traffic, Count
// becomes the number of messages due by then, which Poisson arrivals meet on average.
func (c *checker) checkTraffic(p *Producer, path string) {
	c.finite(path+".for", p.For)
	curved := p.Rate != nil && p.Rate.Curve != nil
	if p.timed = !p.counted && (p.For != nil || curved); !p.counted {
		p.Count = 1
	}
	switch {
	case p.counted && p.For != nil:
		c.fail(path+".for", "this producer has both count and for", "keep count to send that many messages, or for to send that long")
	case p.Rate == nil && p.For != nil:
		c.fail(path+".for", "for needs a rate", "add one, as in rate: 10/s")
	case p.Rate == nil && p.Arrivals == "poisson":
		c.fail(path+".arrivals", "poisson arrivals need a rate", "add one, as in rate: 10/s")
	case p.Ramp && !curved:
		c.fail(path+".ramp", "ramp needs rates to move between", "write rate like {0s: 20/s, 30m: 200/s, 40m: 0/s}")
	case p.timed:
		c.countInSpan(p, path)
	case curved && p.Count > messagesIn(p.Segments()):
		c.fail(path+".count", "this rate sends only "+itoa(messagesIn(p.Segments()))+" messages", "remove count, or raise the rates")
	case p.Rate != nil && float64(p.Count)/p.Rate.PerSecond() > MaxSpan.Seconds():
		c.fail(path+".rate", "sending would take longer than the limit of "+Duration(MaxSpan).String(), "raise rate or lower count")
	}
}

func (c *checker) countInSpan(p *Producer, path string) {
	curve := p.Rate.Curve
	switch {
	case p.For != nil:
		p.span = time.Duration(*p.For)
	case curve[len(curve)-1].Rate.Count == 0:
		p.span = time.Duration(curve[len(curve)-1].At)
	case c.Until != nil && *c.Until != Forever:
		p.span = max(time.Duration(*c.Until-p.Start), 0)
	default:
		c.fail(path+".rate", "this producer never stops", "end its rates with 0/s, or add for")
		return
	}
	if p.Count = messagesIn(p.Segments()); curve == nil && p.Count <= MaxMessages {
		// One rate is counted in whole numbers, as the engine sends it.
		high, low := bits.Mul64(uint64(p.span), uint64(p.Rate.Count))
		whole, rest := bits.Div64(high, low, uint64(p.Rate.Per))
		p.Count = int(whole + min(rest, 1))
	}
	if p.Count > MaxMessages {
		p.Count = 0
		c.fail(path+".rate", "this producer would send more than the limit of "+itoa(MaxMessages)+" messages", "lower the rate, or send for less time")
	}
}

// messagesIn rounds up, because the first message is sent at the start.
func messagesIn(segments []Segment) int {
	const roundingError = 1e-6
	total := 0.0
	for _, s := range segments {
		total += s.Messages()
	}
	return int(math.Ceil(min(total-roundingError, MaxMessages+1)))
}
