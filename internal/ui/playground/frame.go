package playground

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/ui/figure"
)

// hopsPerFrame keeps a busy run from burying the wires.
const hopsPerFrame = 6

// FrameRequest asks for the system at a moment.
type FrameRequest struct {
	Source string  `json:"source"`
	AtMS   float64 `json:"at_ms"`
	// Step, if 1 or -1, asks instead for the nearest later or earlier moment at which something happens.
	Step int `json:"step"`
	// SinceMS, if set, asks for the journeys made after it.
	SinceMS *float64 `json:"since_ms"`
}

// Frame is the system at a moment.
type Frame struct {
	AtMS  float64 `json:"at_ms"`
	Clock string  `json:"clock"`
	Parts Parts   `json:"parts"`
	Hops  []Hop   `json:"hops"`
}

// Hop is a journey along a wire, between two data-node names.
type Hop struct {
	From   string      `json:"from"`
	To     string      `json:"to"`
	Back   bool        `json:"back"`
	Sprite markup.HTML `json:"sprite"`
}

// Frame draws a moment of a run.
func (s *Session) Frame(request FrameRequest) (*Frame, error) {
	r, err := s.recording(request.Source)
	if err != nil {
		return nil, err
	}
	at := min(max(r.step(request.AtMS, request.Step), 0), r.spanMS)
	f := &Frame{AtMS: at, Clock: r.clock(at), Parts: Parts{
		"stage":   stage{s.Brokers, r, r.momentAt(at)}.draw(),
		"caption": r.caption(at),
	}}
	if request.SinceMS != nil && r.marked {
		f.Hops = r.hops(*request.SinceMS, at)
	}
	return f, nil
}

// through counts the events up to and at a time.
func (r *recording) through(atMS float64) int {
	return sort.Search(len(r.events), func(i int) bool { return r.events[i].AtMS > atMS })
}

func (r *recording) stillAt(atMS float64) int {
	const slack = 1e-6 // a time that stillTime gave must find its own still
	return int(atMS/r.spanMS*stillCount + slack)
}

func (r *recording) step(atMS float64, by int) float64 {
	switch {
	case by == 0:
		return atMS
	case r.stills != nil:
		return r.stillTime(r.stillAt(atMS) + by)
	case by > 0:
		if next := r.through(atMS); next < len(r.events) {
			return r.events[next].AtMS
		}
		return r.spanMS
	}
	if earlier := r.through(math.Nextafter(atMS, -1)); earlier > 0 {
		return r.events[earlier-1].AtMS
	}
	return 0
}

func (r *recording) momentAt(atMS float64) moment {
	if r.stills != nil {
		return r.stills[r.stillAt(atMS)]
	}
	end := r.through(atMS)
	if atMS == r.spanMS {
		end = len(r.events)
	}
	if r.replay == nil || r.played > end {
		r.replay, r.played = newWorld(r), 0
	}
	for ; r.played < end; r.played++ {
		r.replay.apply(&r.events[r.played])
	}
	return r.replay.moment()
}

// clock writes a time in the unit of the whole run, so that it keeps its width while it ticks.
func (r *recording) clock(atMS float64) string {
	size, unit := 1.0, "ms"
	switch {
	case r.spanMS >= 5*3600e3:
		size, unit = 3600e3, "h"
	case r.spanMS >= 1000e3:
		size, unit = 60e3, "min"
	case r.spanMS >= 1000:
		size, unit = 1000, "s"
	}
	decimals := 1
	if r.spanMS/size < 20 {
		decimals = 2
	}
	return words.Fixed(atMS/size, decimals) + " of " + words.Fixed(r.spanMS/size, decimals) + " " + unit
}

// caption tells the most telling of the last things to have happened.
func (r *recording) caption(atMS float64) markup.HTML {
	if r.stills != nil {
		return markup.F("This run is too long to follow event by event, so it is shown at %d even steps.", stillCount)
	}
	end := r.through(atMS)
	if end == 0 {
		return "Nothing has happened yet."
	}
	start := r.through(math.Nextafter(r.events[end-1].AtMS, -1))
	e := slices.MaxFunc(r.events[start:end], func(a, b result.Event) int { return cmp.Compare(weight(&a), weight(&b)) })
	var who []string
	if e.Group != "" {
		who = append(who, e.Group)
	}
	if e.Message > 0 {
		who = append(who, "message "+strconv.Itoa(e.Message))
	}
	_, words := tell(&e)
	return markup.F(`<b>%s</b> %s%s%s`, instant(e.AtMS), strings.Join(who, ", "), markup.If(who != nil, ": "), words)
}

func (r *recording) hops(sinceMS, atMS float64) []Hop {
	var hops []Hop
	for i, end := r.through(sinceMS), r.through(atMS); i < end && len(hops) < hopsPerFrame; i++ {
		e := &r.events[i]
		hop := Hop{From: groupNode(e.Group), To: workerNode(e.Group, e.Worker), Sprite: figure.Icon("running")}
		switch e.Kind {
		case "publish":
			hop.From, hop.To = sourceNode(e.Topic), topicNode(e.Topic)
		case "copy":
			hop.From, hop.To = topicNode(r.home(e.Group)), groupNode(e.Group)
		case "deliver":
		case "fail", "timeout", "abort":
			hop.Back, hop.Sprite = true, figure.Icon("failed")
		default:
			continue
		}
		if !slices.Contains(hops, hop) {
			hops = append(hops, hop)
		}
	}
	return hops
}

// home is the topic beside which a group is drawn.
func (r *recording) home(group string) string {
	for i := range r.scenario.Groups {
		if g := &r.scenario.Groups[i]; g.Name == group {
			return g.Topic
		}
	}
	return ""
}
