package batch

import (
	"slices"
	"strconv"

	"github.com/brokerlab-dev/brokerlab/internal/text/csvtext"
)

// SweepCSV writes one row a point: its settings, its number of seeds, and the
// mean of each metric. With several seeds, each mean is followed by .min, .max and .sd.
func SweepCSV(axes []Axis, points []Point) []byte {
	var metrics []string
	seen := map[string]bool{}
	for _, p := range points {
		for _, name := range p.order {
			if !seen[name] {
				metrics, seen[name] = append(metrics, name), true
			}
		}
	}
	suffixes := []string{""}
	if slices.ContainsFunc(points, func(p Point) bool { return p.Seeds > 1 }) {
		suffixes = append(suffixes, ".min", ".max", ".sd")
	}
	var head []string
	for _, axis := range axes {
		head = append(head, axis.Path)
	}
	head = append(head, "seeds")
	for _, name := range metrics {
		for _, suffix := range suffixes {
			head = append(head, name+suffix)
		}
	}
	out := csvtext.Append(nil, head)
	for _, p := range points {
		var row []string
		for _, axis := range axes {
			row = append(row, p.Settings[axis.Path])
		}
		row = append(row, strconv.Itoa(p.Seeds))
		for _, name := range metrics {
			s, measured := p.Figures[name]
			for _, v := range []float64{s.Mean, s.Min, s.Max, s.SD}[:len(suffixes)] {
				if row = append(row, ""); measured {
					row[len(row)-1] = strconv.FormatFloat(v, 'f', -1, 64)
				}
			}
		}
		out = csvtext.Append(out, row)
	}
	return out
}
