package playground

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
	"github.com/brokerlab-dev/brokerlab/internal/text/csvtext"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/ui/picture"
)

// ExportRequest asks for a file: result.json, figures.csv or series.csv.
type ExportRequest struct {
	Source string `json:"source"`
	File   string `json:"file"`
}

// Export writes a run's results as a file.
func (s *Session) Export(request ExportRequest) (string, error) {
	r, err := s.recording(request.Source)
	if err != nil {
		return "", err
	}
	switch request.File {
	case "result.json":
		var text strings.Builder
		encoder := json.NewEncoder(&text)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		err := encoder.Encode(r.Result)
		return text.String(), err
	case "figures.csv":
		return string(figuresCSV(r.Result)), nil
	case "series.csv":
		return string(r.seriesCSV()), nil
	}
	return "", diag.Problem{What: "there is no export " + strconv.Quote(request.File), Remedy: "ask for result.json, figures.csv or series.csv"}
}

func cell(v float64) string {
	if math.IsNaN(v) {
		return ""
	}
	return strconv.FormatFloat(math.Round(v*1e6)/1e6, 'f', -1, 64)
}

// figuresCSV has a row for each group, with the metrics of the run and then the group's own.
func figuresCSV(r *result.Result) []byte {
	readings := func(g result.Group) []simulator.Reading {
		alone := *r
		g.Name = ""
		alone.Groups = []result.Group{g}
		return simulator.Readings(&alone)
	}
	head := []string{"group"}
	for _, reading := range readings(result.Group{}) {
		head = append(head, strings.TrimPrefix(reading.Name, "."))
	}
	out := csvtext.Append(nil, head)
	for _, g := range r.Groups {
		row := []string{g.Name}
		for _, reading := range readings(g) {
			row = append(row, cell(reading.Value))
		}
		out = csvtext.Append(out, row)
	}
	return out
}

func (r *recording) seriesCSV() []byte {
	columns := slices.Concat(picture.BacklogChart.Columns, picture.ThroughputChart.Columns, picture.LatencyChart.Columns, picture.WorkersChart.Columns)
	head := []string{"group", "from_ms"}
	for _, c := range columns {
		head = append(head, c.Name)
	}
	out := csvtext.Append(nil, head)
	for g, s := range r.Series {
		values := make([][]float64, len(columns))
		for n, c := range columns {
			values[n] = c.Values(s)
		}
		for i := range s.Intervals {
			row := []string{r.Result.Groups[g].Name, cell(float64(i) * s.StepMS)}
			for _, column := range values {
				row = append(row, cell(column[i]))
			}
			out = csvtext.Append(out, row)
		}
	}
	return out
}
