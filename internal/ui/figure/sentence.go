package figure

import (
	"fmt"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
)

// sentence says in numbers what the picture shows.
func sentence(r *run) markup.HTML {
	var b markup.Builder
	b.F("%s", opening(r))
	for _, g := range r.groups {
		b.F(" <b>%s</b> %s.", g.Name, g.outcome())
	}
	return b.HTML()
}

func opening(r *run) string {
	text := words.Plural(r.result.Published, "message")
	copies, cursors := 0, 0
	for _, g := range r.groups {
		copies += g.result.Copies
		if g.shape == "log" {
			cursors++
		}
	}
	switch {
	case len(r.groups) == 1 && copies == r.result.Published:
		text += " in " + words.Milliseconds(r.result.ElapsedMS)
	case cursors == len(r.groups):
		text += fmt.Sprintf(", stored once, gave %s %s to read", words.Plural(cursors, "group"), words.Count(copies))
	default:
		text += " became " + words.Plural(copies, "copy")
	}
	if turnedAway := counted(
		count{r.result.Unrouted, "unrouted"}, count{r.result.Refused, "refused"}, count{r.result.Deduplicated, "dropped as repeats"},
	); turnedAway != "" {
		text += ", with " + turnedAway
	}
	return text + "."
}

type count struct {
	n    int
	what string
}

// counted lists the counts that are not zero.
func counted(counts ...count) string {
	var parts []string
	for _, c := range counts {
		if c.n > 0 {
			parts = append(parts, words.Count(c.n)+" "+c.what)
		}
	}
	return words.List(parts)
}

func (g *group) outcome() string {
	res := g.result
	if res.Copies == 0 {
		return "got none"
	}
	text := "ended with " + counted(
		count{res.Acked, "acked"}, count{res.DeadLettered, "dead-lettered"}, count{res.Lost, "lost"}, count{res.Held, "still held"})
	if res.Acked == res.Copies {
		text = "acked " + words.Count(res.Acked)
	}
	if res.Runs > res.Copies {
		text += " after " + words.Plural(res.Runs, "run")
	}
	if res.Duplicates > 0 {
		text += ", with " + words.Plural(res.Duplicates, "duplicate")
		if res.RepeatedEffects == 0 {
			text += " that had no effect"
		}
	}
	if res.OutOfOrder > 0 {
		text += ", " + words.Count(res.OutOfOrder) + " out of order"
	}
	if len(res.Workers) > 1 && res.Deliveries > 0 {
		text += "; " + g.split()
	}
	return text
}

// split says how the deliveries were shared among the workers.
func (g *group) split() string {
	busy, least, most := 0, g.result.Deliveries, 0
	for _, w := range g.result.Workers {
		if w.Deliveries > 0 {
			busy, least, most = busy+1, min(least, w.Deliveries), max(most, w.Deliveries)
		}
	}
	phrases := []string{words.Plural(busy, g.noun()), "took", words.Count(least)}
	if most > least {
		phrases = append(phrases, "to", words.Count(most))
	}
	if busy > 1 {
		phrases = append(phrases, "each")
	}
	if idle := g.result.IdleWorkers; idle > 0 {
		phrases = append(phrases, "and", words.Count(idle), "sat idle")
	}
	return strings.Join(phrases, " ")
}
