package yamlfile

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// ParseNumber reads a finite decimal number: 1500, 1_500, 1,500 or 1.5e3.
func ParseNumber(text string) (float64, bool) {
	text = Ungroup(text)
	v, err := strconv.ParseFloat(text, 64)
	return v, err == nil && !math.IsInf(v, 0) && !math.IsNaN(v) && !strings.ContainsAny(text, "xX")
}

// Ungroup removes the marks between a number's thousands. A comma that is not
// such a mark stays, so that 1,5 and 0,500 are refused and not misread.
func Ungroup(text string) string {
	text = strings.ReplaceAll(strings.TrimSpace(text), "_", "")
	whole, _, _ := strings.Cut(text, ".")
	groups := strings.Split(whole, ",")
	for i, group := range groups {
		if i > 0 && (len(group) != 3 || strings.Trim(group, digits) != "") || i == 0 && (group == "" || len(group) > 3 || group[0] == '0') {
			return text
		}
	}
	return strings.Join(groups, "") + text[len(whole):]
}

const digits = "0123456789"

// CloseGaps removes the spaces and apostrophes between the thousands of the number that starts text, as in 1 000 000/s.
func CloseGaps(text string) string {
	text = strings.TrimSpace(text)
	rest := strings.TrimLeft(text, digits)
	closed := text[:len(text)-len(rest)]
	if closed == "" || len(closed) > 3 || closed[0] == '0' {
		return text
	}
	for {
		gap, size := utf8.DecodeRuneInString(rest)
		after := strings.TrimLeft(rest[size:], digits)
		if !unicode.Is(unicode.Zs, gap) && gap != '\'' && gap != '’' || len(rest)-size-len(after) != 3 {
			return closed + rest
		}
		closed, rest = closed+rest[size:size+3], after
	}
}

// CutMagnitude reads the k, M, thousand, million or billion that may start text, as a power of ten.
// A small m is not one, because it also stands for minutes and for a thousandth.
func CutMagnitude(text string) (exponent int, rest string) {
	rest = strings.TrimLeftFunc(text, unicode.IsLetter)
	word := text[:len(text)-len(rest)]
	switch lower := strings.ToLower(word); {
	case lower == "k", lower == "thousand":
		exponent = 3
	case word == "M", lower == "million", lower == "mio":
		exponent = 6
	case lower == "billion", lower == "bn":
		exponent = 9
	default:
		return 0, text
	}
	return exponent, strings.TrimSpace(rest)
}

// ReadNumber reads a number as a person types it. Besides what ParseNumber
// reads, that is 1 000 000, 9k, 1.5M, 1 million and $0.50.
func ReadNumber(text string) (float64, bool) {
	if v, ok := ParseNumber(text); ok {
		return v, true
	}
	text = CloseGaps(strings.TrimPrefix(strings.TrimSpace(text), "$"))
	word := strings.TrimLeft(text, digits+".,_+-")
	exponent, rest := CutMagnitude(strings.TrimSpace(word))
	if rest != "" {
		return 0, false
	}
	// Multiplying by 1,000 would make 1.1k a hair more than 1,100.
	return ParseNumber(Ungroup(text[:len(text)-len(word)]) + "e" + strconv.Itoa(exponent))
}

// cutNumber splits text after the digits and marks that start it.
func cutNumber(text string) (number, rest string) {
	text = strings.TrimPrefix(strings.TrimSpace(text), "$")
	rest = strings.TrimLeft(text, digits+".,")
	return text[:len(text)-len(rest)], rest
}

// MisplacedMark explains a number that cannot be read because of its comma or its points, such as 0,25 or 1.000.000.
func MisplacedMark(text string) *diag.Problem {
	number, rest := cutNumber(text)
	if _, ok := ParseNumber(number); ok || strings.Trim(number, ".,") != number {
		return nil
	}
	switch joined := strings.ReplaceAll(number, ".", ""); {
	case strings.Count(number, ",") == 1:
		return &diag.Problem{
			What:   Quote(strings.TrimSpace(text)) + " has a comma that may be a decimal comma, or may separate two numbers",
			Remedy: "write a fraction with a point, as in " + strings.Replace(joined, ",", ".", 1) + rest,
		}
	case strings.Count(number, ".") > 1 && !strings.Contains(number, ","):
		return &diag.Problem{What: Quote(strings.TrimSpace(text)) + " has more than one point", Remedy: "write " + joined + rest + " if they separate thousands"}
	}
	return nil
}

// PointOrThousands recognises a number such as 9.000, whose point separates thousands
// in much of the world. It returns both readings, each written so that it has only one.
func PointOrThousands(text string) (fraction, thousands string, ambiguous bool) {
	number, rest := cutNumber(text)
	whole, places, _ := strings.Cut(number, ".")
	if len(whole) < 1 || len(whole) > 3 || whole[0] == '0' || len(places) != 3 || strings.Trim(whole+places, digits) != "" {
		return "", "", false
	}
	if fraction = strings.TrimSuffix(strings.TrimRight(number, "0"), "."); fraction == number {
		fraction += "0"
	}
	return fraction + rest, whole + places + rest, true
}
