package evidence

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
)

// compareChosen compares only the figures that the terms name.
func compareChosen(observed, simulated *result.Result, terms Terms) []Figure {
	var figures []Figure
	for _, path := range terms.Only {
		o, s := figureAt(observed, path), figureAt(simulated, path)
		f := Figure{Name: path, Real: spell(o), Simulated: spell(s), Differs: math.IsNaN(o - s)}
		within := terms.Within[path]
		if within > 0 {
			f.Tolerance = fmt.Sprintf("±%d", within)
		}
		f.Differs = f.Differs || math.Abs(o-s) > float64(within)
		figures = append(figures, f)
	}
	return figures
}

func spell(value float64) string {
	if math.IsNaN(value) {
		return "no such figure"
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}

// figureAt reads a figure by its path in the result's JSON, such as published
// or billing.latency_ms.max. It is NaN if there is none.
func figureAt(r *result.Result, path string) float64 {
	var from any = r
	for _, g := range r.Groups {
		if rest, ok := strings.CutPrefix(path, g.Name+"."); ok {
			from, path = g, rest
			break
		}
	}
	var value any
	if text, err := json.Marshal(from); err != nil || json.Unmarshal(text, &value) != nil {
		return math.NaN()
	}
	for key := range strings.SplitSeq(path, ".") {
		fields, _ := value.(map[string]any)
		value = fields[key]
	}
	switch value := value.(type) {
	case float64:
		return value
	case bool:
		if value {
			return 1
		}
		return 0
	}
	return math.NaN()
}
