package scenario

import (
	"strings"
	"testing"
	"time"
)

func TestDurationsAsTyped(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"30s": 30 * time.Second, " 30 S ": 30 * time.Second, "30\u00a0s": 30 * time.Second, "0.1s": 100 * time.Millisecond, ".5s": 500 * time.Millisecond,
		"1.5h": 90 * time.Minute, "1h30m": 90 * time.Minute, "1 hour 30 min": 90 * time.Minute, "4d": 96 * time.Hour, "2 weeks": 336 * time.Hour,
		"1,500 ms": 1500 * time.Millisecond, "1e3ms": time.Second, "250µs": 250 * time.Microsecond, "0": 0, "Never": time.Duration(Forever),
	} {
		got, err := ParseDuration(text)
		if again, _ := ParseDuration(got.String()); err != nil || time.Duration(got) != want || again != got {
			t.Errorf("%q is %v (%v), and reads back as %v; want %v", text, got, err, again, want)
		}
	}
}

func TestRatesAsTyped(t *testing.T) {
	for text, want := range map[string]float64{
		"10/s": 10, "600/min": 10, "600 / Minute": 10, "0.5 per second": 0.5, "2k/s": 2000, "10 msg/s": 10, "1/5s": 0.2, "3,600/h": 1, "1/100ms": 10,
	} {
		got, err := ParseRate(text)
		if again, _ := ParseRate(got.String()); err != nil || got.PerSecond() != want || again.PerSecond() != want {
			t.Errorf("%q is %v (%v), and reads back as %v; want %v/s", text, got, err, again, want)
		}
	}
}

func TestSizesAsTyped(t *testing.T) {
	for text, want := range map[string]Size{"512": 512, "512 bytes": 512, "1.5KB": 1500, "256 kib": 262144, "1MiB": 1048576} {
		if got, err := ParseSize(text); err != nil || got != want {
			t.Errorf("%q is %d (%v), want %d", text, got, err, want)
		}
	}
}

func TestDoubtfulAmountsAreRefused(t *testing.T) {
	parsers := map[string]interface{ UnmarshalText([]byte) error }{
		"duration": new(Duration), "rate": new(Rate), "size": new(Size), "count": new(Count), "share": new(Share),
	}
	for _, c := range [][3]string{
		{"duration", "30", "write 30s or 30ms"}, {"duration", "1,5s", "decimal comma"}, {"duration", "-1s", "is negative"},
		{"duration", "1h30", "not a duration"}, {"duration", "1 month", "not a duration"}, {"duration", "00:30", "not a duration"},
		{"duration", "3651d", "above the limit"}, {"duration", "99999999999999999999s", "above the limit"},
		{"rate", "10", "write 10/s or 10/min"}, {"rate", "0/s", "no rate at all"}, {"rate", "1/0s", "not a rate"},
		{"rate", "5 MB/s", "not a rate"}, {"rate", "2e9/s", "above the limit"},
		{"size", "64K", "not a size"}, {"count", "1.5", "not a count"}, {"count", "-1", "not a count"}, {"share", "5", "not a share"},
	} {
		if err := parsers[c[0]].UnmarshalText([]byte(c[1])); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("the %s %q: got %v, want %s", c[0], c[1], err, c[2])
		}
	}
}

func TestValuesReadAsPeopleTypeThem(t *testing.T) {
	s, err := Parse("s.yaml", []byte("broker: sqs\nuntil: 1 500 ms\nproducers: [{count: 10k, rate: 1.2M/min, size: 1 000 KB}, {rate: 86.4 thousand a day}]"))
	if err != nil {
		t.Fatal(err)
	}
	if p := s.Producers[0]; *s.Until != Duration(1500*time.Millisecond) || p.Count != 10_000 || p.Rate.PerSecond() != 20_000 || *p.Size != 1e6 || s.Producers[1].Rate.PerSecond() != 1 {
		t.Errorf("got %+v", s)
	}
	for _, line := range []string{"until: 0,25 s", `producers: [{count: "1,5"}]`, `producers: [{rate: "2,5/s"}]`, `groups: [{name: g, prefetch: "1,5"}]`} {
		if _, err := Parse("s.yaml", []byte("broker: sqs\n"+line)); err == nil || !strings.Contains(err.Error(), "decimal comma") {
			t.Errorf("%s: got %v, want a word on the comma", line, err)
		}
	}
}
