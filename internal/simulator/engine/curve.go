package engine

import (
	"math"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// curve turns a number of messages into the time by which a changing rate has sent that many.
//
// Invariant: sent is the area under the segments that have been left behind.
type curve struct {
	segments []scenario.Segment
	sent     float64
}

// timeOf must be asked in increasing order. It returns false past the end of the curve.
func (c *curve) timeOf(messages float64) (offset Time, within bool) {
	const roundingError = 1e-7
	for ; len(c.segments) > 0; c.segments = c.segments[1:] {
		s := &c.segments[0]
		if area := s.Messages(); messages+roundingError >= c.sent+area {
			c.sent += area
			continue
		}
		left := messages - c.sent
		if left <= 0 {
			return s.Start, true
		}
		// This solves From·t + slope·t²/2 = left, in the form that holds for a slope of 0 too.
		slope := (s.To - s.From) / (s.End - s.Start).Seconds()
		seconds := 2 * left / (s.From + math.Sqrt(max(0, float64(s.From*s.From)+float64(2*slope*left))))
		return min(s.Start+Time(math.Round(float64(seconds*float64(time.Second)))), s.End), true
	}
	return 0, false
}
