package playground

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/ui/picture"
)

// hopsPerFrame keeps a busy run from burying the wires.
const hopsPerFrame = 6

// FrameRequest asks for the system at a moment.
type FrameRequest struct {
	Source string  `json:"source"`
	AtMS   float64 `json:"at_ms"`
	// Step, if 1 or -1, asks instead for the nearest later or earlier moment at which something happens.
	Step int `json:"step"`
	// SinceMS, if set, asks for the hops made after it.
	SinceMS *float64 `json:"since_ms"`
}

// Frame is the system at a moment.
type Frame struct {
	AtMS  float64       `json:"at_ms"`
	Clock string        `json:"clock"`
	Parts Parts         `json:"parts"`
	Hops  []picture.Hop `json:"hops,omitempty"`
}

// Frame draws a moment of a run.
func (s *Session) Frame(request FrameRequest) (*Frame, error) {
	r, err := s.recording(request.Source)
	if err != nil {
		return nil, err
	}
	at := min(max(r.Step(request.AtMS, request.Step), 0), r.SpanMS)
	f := &Frame{AtMS: at, Clock: r.clock(at), Parts: Parts{
		"stage":   r.nodes(at) + picture.Moment(r.Run, at),
		"caption": picture.Caption(r.Run, at),
	}}
	if request.SinceMS != nil && r.Detailed && !r.Sampled() {
		f.Hops = r.hops(*request.SinceMS, at)
	}
	return f, nil
}

func (r *recording) nodes(atMS float64) markup.HTML {
	return markup.If(r.HasCluster(), markup.E("div.pg-cluster", picture.Cluster(r.Run, atMS, r.followed), picture.ClusterKey(r.Run)))
}

// clock writes a time in the unit of the whole run, so that it keeps its width while it ticks.
func (r *recording) clock(atMS float64) string {
	size, unit := 1.0, "ms"
	switch {
	case r.SpanMS >= 5*3600e3:
		size, unit = 3600e3, "h"
	case r.SpanMS >= 1000e3:
		size, unit = 60e3, "min"
	case r.SpanMS >= 1000:
		size, unit = 1000, "s"
	}
	decimals := 1
	if r.SpanMS/size < 20 {
		decimals = 2
	}
	return words.Fixed(atMS/size, decimals) + " of " + words.Fixed(r.SpanMS/size, decimals) + " " + unit
}

func (r *recording) hops(sinceMS, atMS float64) (hops []picture.Hop) {
	for _, e := range r.Between(sinceMS, atMS) {
		if hop, ok := picture.HopOf(r.Run, &e); ok && !slices.Contains(hops, hop) {
			if hops = append(hops, hop); len(hops) == hopsPerFrame {
				break
			}
		}
	}
	return hops
}
