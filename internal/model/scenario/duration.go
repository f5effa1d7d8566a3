package scenario

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// Duration is a span of simulated time.
type Duration time.Duration

// Forever is a duration written as unlimited or never.
const Forever = Duration(math.MaxInt64)

func timeUnit(word string) time.Duration {
	switch word {
	case "ns", "nanosecond", "nanoseconds":
		return time.Nanosecond
	case "us", "µs", "μs", "microsecond", "microseconds":
		return time.Microsecond
	case "ms", "msec", "msecs", "millis", "millisecond", "milliseconds":
		return time.Millisecond
	case "s", "sec", "secs", "second", "seconds":
		return time.Second
	case "m", "min", "mins", "minute", "minutes":
		return time.Minute
	case "h", "hr", "hrs", "hour", "hours":
		return time.Hour
	case "d", "day", "days":
		return day
	case "w", "week", "weeks":
		return 7 * day
	}
	return 0
}

// ParseDuration reads 30s, 30 s, 1.5h, 1h30m, 4 days, 0 or unlimited.
func ParseDuration(text string) (Duration, error) {
	rest := clean(text)
	if isUnlimited(rest) {
		return Forever, nil
	}
	if v, ok := yamlfile.ParseNumber(rest); ok && v == 0 {
		return 0, nil
	} else if ok && v > 0 {
		return 0, fault(text, "has no unit", "write "+rest+"s or "+rest+"ms")
	}
	if strings.HasPrefix(rest, "-") {
		return 0, fault(text, "is negative", "write 0 or more")
	}
	var total time.Duration
	for more := true; more; more = rest != "" {
		number, after, ok := cutDecimal(rest)
		word, after := cutWord(after)
		unit := timeUnit(word)
		if !ok || unit == 0 {
			return 0, fault(text, "is not a duration", "write one like 250ms, 30s, 5m, 1.5h or 4d")
		}
		part, ok := number.times(int64(unit))
		if !ok || time.Duration(part) > MaxSpan-total {
			return 0, fault(text, "is above the limit of "+Duration(MaxSpan).String(), "write less, or unlimited")
		}
		total += time.Duration(part)
		rest = after
	}
	return Duration(total), nil
}

// String writes the duration as ParseDuration reads it, in the largest unit that fits.
func (d Duration) String() string {
	span := time.Duration(d)
	switch {
	case d == Forever:
		return "unlimited"
	case d == 0:
		return "0s"
	case span%day == 0:
		return itoa(span/day) + "d"
	case span%time.Hour == 0:
		return itoa(span/time.Hour) + "h"
	case span%time.Minute == 0:
		return itoa(span/time.Minute) + "m"
	case span >= time.Second:
		fraction := strings.TrimRight("."+itoa(span%time.Second + time.Second)[1:], "0")
		return itoa(span/time.Second) + strings.TrimSuffix(fraction, ".") + "s"
	}
	return strconv.FormatFloat(float64(span)/float64(time.Millisecond), 'f', -1, 64) + "ms"
}

// UnmarshalText is ParseDuration.
func (d *Duration) UnmarshalText(text []byte) (err error) {
	*d, err = ParseDuration(string(text))
	return err
}
