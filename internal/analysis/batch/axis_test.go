package batch

import (
	"strings"
	"testing"
)

func TestParseAxis(t *testing.T) {
	for list, want := range map[string]string{
		"1,2,4": "1|2|4", "100,200,300": "100|200|300", "100,200, 300": "100|200|300", "{a: 1, b: 2},[1,2]": "{a: 1, b: 2}|[1,2]",
		"1..4": "1|2|3|4", "1-3": "1|2|3", " 1 .. 3 , 8": "1|2|3|8", "0..100:40": "0|40|80", "2..6 step 2": "2|4|6", "0.1..0.3:0.1": "0.1|0.2|0.3",
		"10s..30s:10s": "10s|20s|30s", "30s..2m:30s": "30s|1m|90s|2m", "10..30/s:10": "10/s|20/s|30/s", "0%..10%:5%": "0%|5%|10%",
		"1,000, 2,000": "1000|2000", "1,500, 2,500": "1500|2500", "500,1,000,000": "500|1000000",
		`"1..3"`: `"1..3"`, "a..b": "a..b", "sqs-fifo": "sqs-fifo",
	} {
		if axis, err := ParseAxis("a.b=" + list); err != nil || strings.Join(axis.Values, "|") != want {
			t.Errorf("%s gives %q (%v), want %s", list, axis.Values, err, want)
		}
	}
	for list, want := range map[string]string{
		"8..1": "does not count up", "1..8:0": "does not count up", "1s..8/s": "mixes units", "1..1000000000": "above the limit", "1,,2": "is not PATH",
	} {
		if _, err := ParseAxis("a.b=" + list); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", list, err, want)
		}
	}
}
