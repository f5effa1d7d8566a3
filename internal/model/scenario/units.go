package scenario

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// Count is a number of messages.
type Count int

// Unlimited is a count written as unlimited.
const Unlimited = Count(math.MaxInt32)

// ParseCount reads 10, 10,000, 10k, 1e6 or unlimited.
func ParseCount(text string) (Count, error) {
	if isUnlimited(clean(text)) {
		return Unlimited, nil
	}
	v, ok := yamlfile.ReadNumber(text)
	switch {
	case !ok || v < 0 || v != math.Trunc(v):
		return 0, fault(text, "is not a count", "write a whole number, or unlimited")
	case v > float64(Unlimited):
		return 0, fault(text, "is above the limit of "+itoa(Unlimited), "write unlimited")
	}
	return Count(v), nil
}

// String writes the count as ParseCount reads it.
func (c Count) String() string {
	if c == Unlimited {
		return "unlimited"
	}
	return itoa(c)
}

// UnmarshalText is ParseCount.
func (c *Count) UnmarshalText(text []byte) (err error) {
	*c, err = ParseCount(string(text))
	return err
}

// Size is a number of bytes.
type Size int64

var sizeUnits = []struct {
	name  string
	bytes int64
}{
	{"TiB", 1 << 40}, {"TB", 1e12}, {"GiB", 1 << 30}, {"GB", 1e9},
	{"MiB", 1 << 20}, {"MB", 1e6}, {"KiB", 1 << 10}, {"KB", 1e3}, {"B", 1},
}

// ParseSize reads 512, 512 B, 1.5KB (of 1,000 bytes) or 256KiB (of 1,024).
func ParseSize(text string) (Size, error) {
	number, word, ok := cutDecimal(clean(text))
	if word == "" || word == "byte" || word == "bytes" {
		word = "b"
	}
	for _, unit := range sizeUnits {
		if ok && strings.EqualFold(word, unit.name) {
			if size, fits := number.times(unit.bytes); fits {
				return Size(size), nil
			}
		}
	}
	return 0, fault(text, "is not a size", "write one like 512B, 64KB or 1MiB")
}

// String writes the size as ParseSize reads it, in the largest unit that fits.
func (s Size) String() string {
	for _, unit := range sizeUnits {
		if s != 0 && int64(s)%unit.bytes == 0 {
			return itoa(int64(s)/unit.bytes) + unit.name
		}
	}
	return "0B"
}

// UnmarshalText is ParseSize.
func (s *Size) UnmarshalText(text []byte) (err error) {
	*s, err = ParseSize(string(text))
	return err
}

// Share is a probability from 0 to 1, written 5% or 0.05.
type Share float64

// String writes the share as a percentage.
func (s Share) String() string { return strconv.FormatFloat(float64(s)*100, 'g', 12, 64) + "%" }

// UnmarshalText reads 5% or 0.05.
func (s *Share) UnmarshalText(text []byte) error {
	number, percent := strings.CutSuffix(clean(string(text)), "%")
	v, ok := yamlfile.ParseNumber(number)
	if percent {
		v /= 100
	}
	if !ok || v < 0 || v > 1 {
		return fault(string(text), "is not a share", "write from 0% to 100%, or from 0 to 1")
	}
	*s = Share(v)
	return nil
}

// Rate is Count messages every Per, kept in whole numbers so that even
// arrivals do not drift: 0.8/s is 8 every 10 s.
type Rate struct {
	Count int64
	Per   time.Duration
}

// ParseRate reads 10/s, 600/min, 0.5 per second, 2k/s, 1 million a day, 10 msg/s or 1/5s.
func ParseRate(text string) (Rate, error) {
	amount, span, found := strings.Cut(strings.NewReplacer(" per ", "/", " a ", "/", " an ", "/").Replace(clean(text)), "/")
	number, word, ok := cutDecimal(amount)
	if strings.HasPrefix(strings.TrimLeft(text, "0123456789.,_ "), "M") {
		word = "M" + word[min(1, len(word)):] // Only a capital M means million.
	}
	exponent, word := yamlfile.CutMagnitude(strings.Replace(word, "km", "k m", 1))
	if ok && !found && word == "" {
		return Rate{}, fault(text, "has no unit", "write "+amount+"/s or "+amount+"/min")
	}
	switch strings.ToLower(word) {
	case "", "msg", "msgs", "message", "messages":
	default:
		ok = false
	}
	if span = strings.TrimSpace(span); timeUnit(span) != 0 {
		span = "1" + span
	}
	per, err := ParseDuration(span)
	if !ok || err != nil || per == 0 || per == Forever {
		return Rate{}, fault(text, "is not a rate", "write one like 10/s, 600/min or 1/5s")
	}
	for range exponent {
		number.digits = min(number.digits, math.MaxInt64/10) * 10
	}
	every, fits := decimal{number.scale, 1}.times(int64(per))
	rate := Rate{Count: number.digits, Per: time.Duration(every)}
	switch {
	case rate.Count == 0:
		return Rate{}, fault(text, "is no rate at all", "write more than 0, or leave the key out")
	case !fits:
		return Rate{}, fault(text, "has too many decimal places", "write it like 1/90m")
	case rate.PerSecond() > maxRate:
		return Rate{}, fault(text, "is above the limit of "+itoa(int64(maxRate))+"/s", "write less, or leave the key out")
	}
	return rate, nil
}

// PerSecond returns the rate as a plain number.
func (r Rate) PerSecond() float64 { return float64(r.Count) / r.Per.Seconds() }

// String writes the rate as ParseRate reads it.
func (r Rate) String() string {
	units := []struct {
		name string
		span time.Duration
	}{{"s", time.Second}, {"min", time.Minute}, {"h", time.Hour}, {"d", day}}
	for _, unit := range units {
		for scale := 1; scale <= 1000; scale *= 10 {
			if r.Per == unit.span*time.Duration(scale) {
				return strconv.FormatFloat(float64(r.Count)/float64(scale), 'f', -1, 64) + "/" + unit.name
			}
		}
	}
	return itoa(r.Count) + "/" + Duration(r.Per).String()
}

// UnmarshalText is ParseRate.
func (r *Rate) UnmarshalText(text []byte) (err error) {
	*r, err = ParseRate(string(text))
	return err
}
