package batch

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// Axis is a setting that a sweep varies, with its values as YAML.
type Axis struct {
	Path   string   `json:"path"`
	Values []string `json:"values"`
}

// ParseAxis reads PATH=V1,V2. A comma inside brackets or quotes belongs to its value.
// A value may be a range: 1..8 or 1-8, or with a step, 10s..1m:10s.
func ParseAxis(text string) (Axis, error) {
	path, list, _ := strings.Cut(text, "=")
	axis, items := Axis{Path: strings.TrimSpace(path)}, splitValues(list)
	if axis.Path == "" || slices.Contains(items, "") {
		return axis, diag.Problem{What: yamlfile.Quote(text) + " is not PATH=V1,V2", Remedy: "write it like groups.billing.workers=1,2,4 or groups.billing.workers=1..8"}
	}
	for _, item := range items {
		values, err := expandRange(item)
		if err != nil {
			return axis, err
		}
		if axis.Values = append(axis.Values, values...); len(axis.Values) > MaxSweepRuns {
			return axis, errTooManyRuns
		}
	}
	return axis, nil
}

var (
	groupedNumber = regexp.MustCompile(`^[1-9]\d{0,2}(,\d{3})+\D*$`)
	// A value cannot start with 0 and have three digits, so the comma before such a group marks thousands.
	thousands  = regexp.MustCompile(`(\d),(0\d\d)(\D|$)`)
	wholeRange = regexp.MustCompile(`^(0|[1-9]\d*) *[-–] *([1-9]\d*)$`)
	anyRange   = regexp.MustCompile(`^(\d.*?) *\.\. *(\d.*?)(?: *(?::|step) *(\d.*))?$`)
	quantity   = regexp.MustCompile(`^([\d_]+(?:\.\d+)?) *(.*)$`)
)

func splitValues(list string) (values []string) {
	spaced := strings.Split(strings.TrimSpace(list), ", ")
	if len(spaced) > 1 && !slices.ContainsFunc(spaced, func(v string) bool { return !groupedNumber.MatchString(v) }) {
		return strings.Split(strings.ReplaceAll(strings.Join(spaced, "\n"), ",", ""), "\n")
	}
	for !strings.ContainsAny(list, `[{"'`) && thousands.MatchString(list) {
		list = thousands.ReplaceAllString(list, "$1$2$3")
	}
	var depth, start int
	var quote rune
	for i, r := range list {
		switch {
		case quote != 0:
			if r == quote {
				quote = 0
			}
		case r == '"' || r == '\'':
			quote = r
		case r == '[' || r == '{':
			depth++
		case r == ']' || r == '}':
			depth--
		case r == ',' && depth == 0:
			values, start = append(values, strings.TrimSpace(list[start:i])), i+1
		}
	}
	return append(values, strings.TrimSpace(list[start:]))
}

// expandRange returns the values of a range, or else the text alone.
func expandRange(text string) (values []string, err error) {
	match := anyRange.FindStringSubmatch(text)
	if dashed := wholeRange.FindStringSubmatch(text); dashed != nil {
		match = []string{text, dashed[1], dashed[2], ""}
	}
	if match == nil {
		return []string{text}, nil
	}
	numbers, write, ok := readQuantities(match[1:])
	from, to, step := numbers[0], numbers[1], numbers[2]
	switch problem := diag.Errorf("the range %s", yamlfile.Quote(text)); {
	case !ok:
		problem.What += " mixes units"
		return nil, problem.WithRemedy("write it like 1..8, 10s..1m:10s or 50/s..200/s:50/s")
	case from > to || step <= 0:
		problem.What += " does not count up"
		return nil, problem.WithRemedy("write the lower end first, and a step above 0")
	case (to-from)/step >= MaxSweepRuns:
		return nil, errTooManyRuns
	}
	const roundingError = 1e-9
	for i := range int((to-from)/step+roundingError) + 1 {
		values = append(values, write(from+float64(float64(i)*step)))
	}
	return values, nil
}

// readQuantities reads the two ends and the step of a range. They are durations, or else numbers with
// one unit, which may be left off all but the upper end. Without a step it is 1 of the lower end's unit.
func readQuantities(texts []string) (numbers [3]float64, write func(float64) string, ok bool) {
	units := make([]string, 3)
	for i, text := range texts {
		if parts := quantity.FindStringSubmatch(text); parts != nil {
			numbers[i], _ = yamlfile.ParseNumber(parts[1])
			units[i] = parts[2]
		}
	}
	for _, i := range []int{0, 2} {
		if units[i] == "" && (i == 0 || texts[2] != "") {
			units[i] = units[1]
		}
	}
	if texts[2] == "" {
		numbers[2], units[2] = 1, units[0]
	}
	if units[0] == units[1] && units[1] == units[2] {
		return numbers, func(v float64) string { return strconv.FormatFloat(math.Round(v*1e9)/1e9, 'f', -1, 64) + units[0] }, true
	}
	for i := range numbers {
		d, err := scenario.ParseDuration(strconv.FormatFloat(numbers[i], 'f', -1, 64) + units[i])
		if err != nil {
			return numbers, nil, false
		}
		numbers[i] = float64(d)
	}
	return numbers, func(v float64) string { return scenario.Duration(v).String() }, true
}
