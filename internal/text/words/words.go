// Package words writes numbers, spans of time and lists as people read them.
package words

import (
	"math"
	"strconv"
	"strings"
)

// Fixed writes a number with commas and this many decimals: 1,234.50.
func Fixed(x float64, decimals int) string {
	whole, fraction, found := strings.Cut(strconv.FormatFloat(x, 'f', decimals, 64), ".")
	for i := len(whole) - 3; i > 0 && whole[i-1] != '-'; i -= 3 {
		whole = whole[:i] + "," + whole[i:]
	}
	if found {
		return whole + "." + fraction
	}
	return whole
}

// Count writes a whole number with commas.
func Count(n int) string { return Fixed(float64(n), 0) }

// Round writes a number to three figures, or whole if it has more: 0.0123, 9, 12.3, 1,234.
func Round(x float64) string {
	if x == 0 || math.Abs(x) >= 100 {
		return Fixed(x, 0)
	}
	decimals := min(2-int(math.Floor(math.Log10(math.Abs(x)))), 9)
	return strings.TrimSuffix(strings.TrimRight(Fixed(x, decimals), "0"), ".")
}

// Plural writes a count and its noun: 1 copy, 2 copies.
func Plural(n int, noun string) string {
	switch {
	case n == 1:
	case noun == "person":
		noun = "people"
	case strings.HasSuffix(noun, "y") && !strings.HasSuffix(noun, "ey"):
		noun = strings.TrimSuffix(noun, "y") + "ies"
	default:
		noun += "s"
	}
	return Count(n) + " " + noun
}

// Milliseconds writes a span of time in the units that suit it, joined by spaces
// that do not break: 0.5 ms, 90 s, 3 min 39 s.
func Milliseconds(ms float64) string {
	units := []struct {
		from, size float64
		name       string
	}{{48 * 3600e3, 24 * 3600e3, "d"}, {2 * 3600e3, 3600e3, "h"}, {120e3, 60e3, "min"}, {999.5, 1e3, "s"}}
	for i, unit := range units {
		if ms < unit.from {
			continue
		}
		if i == len(units)-1 {
			return Round(ms/unit.size) + "\u00a0" + unit.name
		}
		lesser := units[i+1]
		all, each := math.Round(ms/lesser.size), unit.size/lesser.size
		text := Fixed(math.Floor(all/each), 0) + "\u00a0" + unit.name
		if rest := math.Mod(all, each); rest > 0 {
			text += "\u00a0" + Fixed(rest, 0) + "\u00a0" + lesser.name
		}
		return text
	}
	return Round(ms) + "\u00a0ms"
}

// List joins words as prose does: a, b and c.
func List(words []string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " and " + words[last]
}
