package editor

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
	"github.com/brokerlab-dev/brokerlab/internal/ui/picture"
	"github.com/brokerlab-dev/brokerlab/internal/ui/replay"
)

// mostPoints is the longest curve that gets a field for each point.
const mostPoints = 48

// preset is a shape of traffic, as multiples of the producer's usual rate from each time on.
type preset struct {
	name      string
	ramp      bool
	seconds   []int
	multiples []int64
}

var presets = []preset{
	{"Steady", false, []int{0, 600}, []int64{1, 0}},
	{"Tenfold peak", false, []int{0, 180, 300, 600}, []int64{1, 10, 1, 0}},
	{"Short burst", false, []int{0, 60, 70, 300}, []int64{1, 50, 1, 0}},
	{"Ramp up", true, []int{0, 540, 600}, []int64{1, 10, 0}},
	{"A day in 24 min", true, []int{0, 360, 600, 840, 1140, 1440}, []int64{1, 1, 5, 4, 8, 0}},
}

// point is one entry of a curve, as it is written.
type point struct{ at, rate string }

func (d *document) points(producer int) (points []point) {
	for at, rate := range yamlfile.Pairs(d.lookUp(itemPath("producers", producer) + ".rate")) {
		points = append(points, point{at.Value, yamlfile.String(rate)})
	}
	return points
}

func (d *document) setCurve(producer int, points []point) []string {
	entries := make([]string, len(points))
	for i, p := range points {
		entries[i] = curveText(p.at) + ": " + curveText(p.rate)
	}
	return []string{d.set(itemPath("producers", producer)+".rate", "{"+strings.Join(entries, ", ")+"}")}
}

// curveText quotes a typed time or rate only if it could be taken for part of the mapping around it.
func curveText(text string) string {
	if text == "" || strings.ContainsAny(text, `,:{}[]#&*!|>'"%@`) {
		return strconv.Quote(text)
	}
	return text
}

// movePoint changes one point. The key is N.at or N.rate for a typed value, and N alone for a
// dragged point, whose value is its time in seconds and its rate a second.
func (d *document) movePoint(producer int, key, value string) []string {
	number, field, _ := strings.Cut(key, ".")
	points := d.points(producer)
	n, err := strconv.Atoi(number)
	if err != nil || n < 1 || n > len(points) {
		return nil
	}
	switch p := &points[n-1]; field {
	case "at":
		p.at = value
	case "rate":
		if p.rate = value; strings.Trim(value, "0123456789.") == "" && value != "" {
			p.rate += "/s"
		}
	default:
		*p = dragged(d.Producers[producer].Rate, n-1, value)
	}
	return d.setCurve(producer, points)
}

// dragged rounds a point's new position, and keeps it between its neighbours. A final rate of 0 stays, as it ends the traffic.
func dragged(traffic *scenario.Traffic, i int, position string) point {
	var seconds, rate float64
	_, _ = fmt.Sscan(position, &seconds, &rate) // The page writes two numbers, and anything else leaves zeros.
	curve := traffic.Curve
	last := len(curve) - 1
	step := replay.RoundStep(float64(curve[last].At)/1e6, 100) * 1e6
	at := scenario.Duration(math.Round(max(seconds, 0)*1e9/step) * step)
	if i == 0 || at <= curve[i-1].At || i < last && at >= curve[i+1].At {
		at = curve[i].At
	}
	if rate < traffic.PerSecond()/100 || i == last && curve[i].Rate.Count == 0 {
		rate = 0
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(rate, 'g', 2, 64), 64) // It reads what it has just written.
	return point{at.String(), strconv.FormatFloat(rounded, 'f', -1, 64) + "/s"}
}

// addPoint splits the longest stretch of the curve.
func (d *document) addPoint(producer int) []string {
	points := d.points(producer)
	if len(points) == 0 {
		return nil
	}
	curve := d.Producers[producer].Rate.Curve
	after, gap := len(curve)-1, scenario.Duration(0)
	for i := range len(curve) - 1 {
		if length := curve[i+1].At - curve[i].At; length > gap {
			after, gap = i, length
		}
	}
	if gap == 0 {
		gap = scenario.Duration(2 * time.Minute)
	}
	return d.setCurve(producer, slices.Insert(points, after+1, point{(curve[after].At + gap/2).String(), points[after].rate}))
}

func (d *document) removePoint(producer int, number string) []string {
	points := d.points(producer)
	n, err := strconv.Atoi(number)
	if err != nil || n < 1 || n > len(points) {
		return nil
	}
	return d.setCurve(producer, slices.Delete(points, n-1, n))
}

// presetChanges shapes a producer's traffic around the first rate that it has now.
func (d *document) presetChanges(producer int, shape preset) []string {
	p, usual := d.Producers[producer], scenario.Rate{Count: 10, Per: time.Second}
	if p.Rate != nil {
		usual = p.Rate.Rate
		if i := slices.IndexFunc(p.Rate.Curve, func(point scenario.RatePoint) bool { return point.Rate.Count > 0 }); i >= 0 {
			usual = p.Rate.Curve[i].Rate
		}
	}
	var points []point
	var end scenario.Duration
	for i, seconds := range shape.seconds {
		end = scenario.Duration(time.Duration(seconds) * time.Second)
		points = append(points, point{end.String(), scenario.Rate{Count: usual.Count * shape.multiples[i], Per: usual.Per}.String()})
	}
	path, ramp := itemPath("producers", producer), "null"
	if shape.ramp {
		ramp = "true"
	}
	changes := append(d.setCurve(producer, points), d.set(path+".ramp", ramp), d.set(path+".count", "null"), d.set(path+".for", "null"))
	// A run that stopped earlier would never reach the peak.
	if d.Until != nil && *d.Until < p.Start+end {
		changes = append(changes, "until="+(p.Start+end+*d.Until).String())
	}
	return changes
}

// traffic draws a producer's presets and, if it has a curve, the curve with a field for each point.
func (d *document) traffic(producer int) markup.HTML {
	path := itemPath("producers", producer) + ".curve"
	buttons := markup.E("div.pg-presets", markup.A("role", "group"), markup.A("aria-label", "Shapes of traffic"), markup.Each(presets, func(_ int, shape preset) markup.HTML {
		changes, _ := json.Marshal(d.presetChanges(producer, shape)) // Strings always encode.
		return markup.E("button", markup.A("type", "button"), markup.A("data-changes", string(changes)), shape.name)
	}))
	points := d.points(producer)
	switch {
	case len(points) == 0:
		return buttons
	case len(points) > mostPoints:
		return buttons + markup.E("p.flow-note", "This curve has too many points to edit here. They are in the YAML.")
	}
	rows := markup.Each(points, func(i int, p point) markup.HTML {
		name := itemPath(path, i)
		field := func(key, label, value string) markup.HTML {
			return markup.E("input", markup.A("id", "pg-field-"+name+key), markup.A("name", name+key), markup.A("value", value), markup.A("aria-label", label+" of point "+strconv.Itoa(i+1)))
		}
		return markup.E("div.pg-point-row", markup.A("id", "pg-field-"+name), field(".at", "Time", p.at), field(".rate", "Rate", p.rate),
			markup.E("button.quiet", markup.A("type", "button"), markup.A("data-remove", name), markup.A("aria-label", "Remove point "+strconv.Itoa(i+1)), "×"))
	})
	return buttons + drawCurve(&d.Producers[producer], path) +
		markup.E("div.pg-points", markup.E("div.pg-point-row", markup.A("aria-hidden", true), markup.E("span", "From"), markup.E("span", "Rate")), rows) +
		markup.E("button.quiet", markup.A("type", "button"), markup.A("data-add", path), "Add point")
}

// drawCurve plots a producer's rate, with a handle on each point. It leaves room above and to the right for dragging into.
func drawCurve(p *scenario.Producer, path string) markup.HTML {
	curve := p.Rate.Curve
	endMS := float64(curve[len(curve)-1].At) / 1e6
	if p.For != nil {
		endMS = max(endMS, float64(*p.For)/1e6)
	}
	axis, top := picture.Axis{SpanMS: max(1.1*endMS, 1000)}, picture.RoundUp(1.1*p.Rate.PerSecond())
	y := func(rate float64) float64 { return 100 - 100*rate/top }
	line := ""
	for _, s := range p.Segments() {
		line += fmt.Sprintf("L%.1f %.1fL%.1f %.1f", axis.X(float64(s.Start)/1e6), y(s.From), axis.X(float64(s.End)/1e6), y(s.To))
	}
	handles := markup.Each(curve, func(i int, point scenario.RatePoint) markup.HTML {
		return markup.F(`<circle class="pg-handle" data-point="%s" cx="%.1f%%" cy="%.1f%%" r="5"/>`, itemPath(path, i), axis.X(float64(point.At)/1e6), y(point.Rate.PerSecond()))
	})
	shape := markup.F(`<svg viewBox="0 0 100 100" preserveAspectRatio="none"><path class="chart-area pg-rate" d="M%.1f 100%sV100"/></svg>`, axis.X(float64(curve[0].At)/1e6), line)
	return markup.E("div.pg-curve", markup.A("data-seconds", axis.SpanMS/1000), markup.A("data-rate", top),
		picture.Plot("The rate over time, up to "+p.Rate.Rate.String(), top, func(v float64) string { return words.Round(v) + "/s" }, axis.Labels()+shape+handles))
}
