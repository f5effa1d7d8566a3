package scenario

import (
	"math"
	"math/bits"
	"strconv"
	"strings"
	"unicode"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// decimal is digits divided by scale, a power of ten. Floating point would make
// 0.1 s a nanosecond short.
type decimal struct{ digits, scale int64 }

// cutDecimal reads the number at the start of text.
func cutDecimal(text string) (d decimal, rest string, ok bool) {
	text = yamlfile.CloseGaps(text)
	rest = strings.TrimLeft(text, "0123456789.,_")
	number := yamlfile.Ungroup(text[:len(text)-len(rest)])
	if exponent, found := strings.CutPrefix(rest, "e"); found {
		after := strings.TrimLeft(exponent, "+-0123456789")
		if v, valid := yamlfile.ParseNumber(text[:len(text)-len(after)]); valid {
			number, rest = strconv.FormatFloat(v, 'f', -1, 64), after
		}
	}
	whole, fraction, _ := strings.Cut(number, ".")
	if whole+fraction == "" || strings.Trim(whole+fraction, "0123456789") != "" {
		return d, rest, false
	}
	const places = 9
	fraction = strings.TrimRight(fraction[:min(places, len(fraction))], "0")
	d.scale = 1
	for range fraction {
		d.scale *= 10
	}
	// On overflow ParseInt gives the largest number, which is above every limit.
	if d.digits, _ = strconv.ParseInt("0"+whole+fraction, 10, 64); d.digits == math.MaxInt64 {
		d.scale = 1
	}
	return d, strings.TrimSpace(rest), true
}

// times returns d × unit, rounded down, unless that overflows.
func (d decimal) times(unit int64) (int64, bool) {
	high, low := bits.Mul64(uint64(d.digits), uint64(unit))
	if high >= uint64(d.scale) {
		return 0, false
	}
	product, _ := bits.Div64(high, low, uint64(d.scale))
	return int64(product), product <= math.MaxInt64
}

// cutWord reads the letters at the start of text.
func cutWord(text string) (word, rest string) {
	rest = strings.TrimLeftFunc(text, unicode.IsLetter)
	return text[:len(text)-len(rest)], strings.TrimSpace(rest)
}

func clean(text string) string { return strings.ToLower(strings.TrimSpace(text)) }

func isUnlimited(word string) bool {
	return word == "unlimited" || word == "never" || word == "forever" || word == "infinite"
}

func itoa[T ~int | ~int64](n T) string { return strconv.FormatInt(int64(n), 10) }

// fault describes a value that cannot be read. A misplaced comma or point is the likelier cause, so it comes first.
func fault(text, what, remedy string) error {
	if mark := yamlfile.MisplacedMark(text); mark != nil {
		return *mark
	}
	return diag.Problem{What: yamlfile.Quote(strings.TrimSpace(text)) + " " + what, Remedy: remedy}
}
