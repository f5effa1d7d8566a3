package yamlfile

import (
	"strings"
	"testing"
)

func TestNumbersReadAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]float64{
		"9k": 9000, "1.1K": 1100, "1M": 1e6, "1 million": 1e6, "2.5 Billion": 2.5e9, "1 000 000": 1e6, "1\u202f000\u00a0000": 1e6,
		"1'000": 1000, "12 345.5": 12345.5, "1,500k": 1.5e6, "$0.50": 0.5, "$ 1,200": 1200, " 1e3 ": 1000, "-2k": -2000,
	} {
		if got, ok := ReadNumber(text); !ok || got != want {
			t.Errorf("%q reads as %v, %v; want %v", text, got, ok, want)
		}
	}
	for _, text := range []string{"", "k", "$", "1m", "1 00", "1 0000", "0 250", "1234 567", "1 2", "0,25", "1,5", "1,5k", "5 kg", "1k5", "0x10", "inf"} {
		if got, ok := ReadNumber(text); ok {
			t.Errorf("%q reads as %v, and should be refused", text, got)
		}
	}
}

func TestAnAmbiguousNumberIsNamed(t *testing.T) {
	for text, want := range map[string]string{"0,25 s": "0.25 s", "1,5": "1.5", "1.234,5": "1234.5", "1.000.000/s": "1000000/s"} {
		if p := MisplacedMark(text); p == nil || !strings.Contains(p.Remedy, " "+want) {
			t.Errorf("%q: got %v, want a remedy with %q", text, p, want)
		}
	}
	for text, want := range map[string][2]string{"9.000": {"9", "9000"}, "500.000/s": {"500/s", "500000/s"}, "1.125": {"1.1250", "1125"}, "0.250": {}, "1,500": {}, "1.50": {}} {
		if fraction, thousands, _ := PointOrThousands(text); [2]string{fraction, thousands} != want {
			t.Errorf("%q: got %q and %q, want %q", text, fraction, thousands, want)
		}
	}
}
