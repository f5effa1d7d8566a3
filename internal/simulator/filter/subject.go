package filter

import (
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// Direct passes the messages whose subject is key.
func Direct(key string) Filter {
	return func(m Message) bool { return m.Subject == key }
}

// Topic is an AMQP topic binding: * is one word and # any number of words.
func Topic(pattern string) Filter {
	if pattern == "#" {
		return everything
	}
	want := words(pattern)
	return func(m Message) bool {
		have := words(m.Subject)
		return matchRuns(len(want), len(have),
			func(i int) bool { return want[i] == "#" },
			func(i, j int) bool { return want[i] == "*" || want[i] == have[j] })
	}
}

// Overlap reports whether some subject matches both Topic patterns.
func Overlap(a, b string) bool {
	x, y := words(a), words(b)
	// row[j] says whether x[i:] and y[j:] overlap; below is the row for i+1.
	row, below := make([]bool, len(y)+2), make([]bool, len(y)+2)
	for i := len(x); i >= 0; i-- {
		row, below = below, row
		for j := len(y); j >= 0; j-- {
			moreX, moreY := i < len(x), j < len(y)
			switch {
			case moreX && x[i] == "#", moreY && y[j] == "#":
				// The # ends here, or takes in the other side's next word.
				row[j] = below[j] || row[j+1]
			case moreX && moreY:
				row[j] = below[j+1] && (x[i] == y[j] || x[i] == "*" || y[j] == "*")
			default:
				row[j] = !moreX && !moreY
			}
		}
	}
	return row[0]
}

// NATS is a subscription subject: * is one token, and a final > one or more.
func NATS(source any) (Filter, error) {
	pattern, err := asText(source, "a NATS subject", "orders.>")
	if err != nil {
		return nil, err
	}
	want := strings.Split(pattern, ".")
	last := len(want) - 1
	switch {
	case slices.Contains(want, ""):
		return nil, diag.Errorf("the subject %q has an empty token", pattern).WithRemedy("put a word or * between the dots, or use > for everything")
	case strings.ContainsAny(pattern, " \t\r\n"):
		return nil, diag.Errorf("the subject %q holds white space", pattern).WithRemedy("separate tokens with dots")
	case slices.Contains(want[:last], ">"):
		return nil, diag.Errorf("> is not the last token of %q", pattern).WithRemedy("move it to the end, or use * for one token")
	}
	return func(m Message) bool {
		have := words(m.Subject)
		if want[last] == ">" && len(have) > len(want) {
			have = have[:len(want)]
		}
		return slices.EqualFunc(want, have, func(w, h string) bool { return w == h || w == "*" || w == ">" })
	}, nil
}

// words splits on dots. As in RabbitMQ, an empty key has no words at all.
func words(s string) []string {
	if s == "" {
		return nil
	}
	return strings.Split(s, ".")
}

// matchRuns matches a pattern of n items against an input of m. An item that
// isRun takes any number of inputs; any other takes one that fits. Only the
// latest run ever has to grow, so the time is at most n times m.
func matchRuns(n, m int, isRun func(i int) bool, fits func(i, j int) bool) bool {
	i, j, run, runEnd := 0, 0, -1, 0
	for j < m {
		switch {
		case i < n && isRun(i):
			run, runEnd = i, j
			i++
		case i < n && fits(i, j):
			i, j = i+1, j+1
		case run >= 0:
			runEnd++
			i, j = run+1, runEnd
		default:
			return false
		}
	}
	for i < n && isRun(i) {
		i++
	}
	return i == n
}
