package findings

import (
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
)

var (
	number = words.Count
	plural = words.Plural
)

// span writes a time with a plain space, so that a finding can be searched for as typed.
func span(t engine.Time) string {
	if t == engine.Never {
		return "unlimited"
	}
	return strings.ReplaceAll(words.Milliseconds(float64(t)/float64(time.Millisecond)), "\u00a0", " ")
}

func amount(n int) string {
	if n >= engine.Unlimited {
		return "unlimited"
	}
	return number(n)
}

// agree picks the form of a word that goes with a count.
func agree(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

func messages(n int) string { return plural(n, "message") }

// were gives "1 message was" or "2 messages were".
func were(n int) string { return messages(n) + agree(n, " was", " were") }

// roundUp gives the next time that a person would type.
func roundUp(t engine.Time) engine.Time {
	const day = 24 * time.Hour
	for _, unit := range []struct {
		size  engine.Time
		steps []engine.Time
	}{
		{time.Millisecond, []engine.Time{10, 20, 50, 100, 200, 500}},
		{time.Second, []engine.Time{1, 2, 5, 10, 15, 20, 30}},
		{time.Minute, []engine.Time{1, 2, 3, 5, 10, 15, 20, 30}},
		{time.Hour, []engine.Time{1, 2, 3, 6, 12}},
	} {
		for _, step := range unit.steps {
			if t <= step*unit.size {
				return step * unit.size
			}
		}
	}
	return min((t-1)/day+1, 3650) * day
}

// times multiplies a span without overflow.
func times(t engine.Time, n int) engine.Time {
	return min(t, engine.Horizon/engine.Time(max(n, 1))) * engine.Time(n)
}
