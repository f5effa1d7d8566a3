package picture

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/ui/replay"
)

// Sentence says in numbers what happened to each group.
func Sentence(r *replay.Run) markup.HTML {
	return markup.F("%s", opening(r)) + markup.Each(r.Result.Groups, func(i int, g result.Group) markup.HTML {
		text := outcome(&g)
		if len(g.Workers) > 1 && g.Deliveries > 0 {
			text += "; " + split(&g, workerNoun(&r.Scenario.Groups[i]))
		}
		return markup.F(" <b>%s</b> %s.", g.Name, text)
	})
}

// ShortSentence is Sentence with the longest latency in place of the workers' shares.
func ShortSentence(r *replay.Run) markup.HTML {
	return markup.F("%s", opening(r)) + markup.Each(r.Result.Groups, func(_ int, g result.Group) markup.HTML {
		return markup.F(" <b>%s</b> %s%s.", g.Name, outcome(&g), markup.If(g.LatencyMS.Max > 0, markup.F("; the slowest took %s", words.Milliseconds(g.LatencyMS.Max))))
	})
}

func opening(r *replay.Run) string {
	text := words.Plural(r.Result.Published, "message")
	copies, cursors := 0, 0
	for i, g := range r.Layout.Groups {
		copies += r.Result.Groups[i].Copies
		if g.Shape == "log" {
			cursors++
		}
	}
	switch {
	case len(r.Layout.Groups) == 0, len(r.Layout.Groups) == 1 && (copies == r.Result.Published || r.FollowsSends()):
		if len(r.Layout.Groups) == 0 || r.Result.Groups[0].Held == 0 { // Otherwise the time would read as if all had finished.
			text += " in " + words.Milliseconds(r.Result.ElapsedMS)
		}
	case cursors == len(r.Layout.Groups):
		text += fmt.Sprintf(", stored once, gave %s %s to read", words.Plural(cursors, "group"), words.Count(copies))
	default:
		text += " became " + words.Plural(copies, "copy")
	}
	if rejected := counted(
		count{r.Result.Unrouted, "unrouted"}, count{r.Result.Refused, "refused"}, count{r.Result.Deduplicated, "deduplicated"},
	); rejected != "" {
		text += ", with " + rejected
	}
	return text + "." + Sends(r)
}

// Sends says what the producers were told. It is empty for a run in which no send can go astray.
func Sends(r *replay.Run) string {
	res := r.Result
	if !r.FollowsSends() {
		return ""
	}
	text := " Producers had " + cmp.Or(counted(count{res.Confirmed, "confirmed"}, count{res.Failed, "failed"}, count{res.Unanswered, "unanswered"}), "none to send")
	if res.ConfirmedLost > 0 {
		text += ", and " + words.Count(res.ConfirmedLost) + " of those confirmed " + were(res.ConfirmedLost) + " lost"
	} else if res.Confirmed > 0 {
		text += ", and none that was confirmed was lost"
	}
	if res.StoredTwice > 0 {
		text += "; " + words.Count(res.StoredTwice) + " " + were(res.StoredTwice) + " stored twice"
	}
	if res.Aborted > 0 {
		text += "; " + words.Count(res.Aborted) + " " + were(res.Aborted) + " aborted"
	}
	if res.UnavailableMS > 0 {
		text += "; writes stalled for " + words.Milliseconds(res.UnavailableMS)
	}
	return text + "."
}

func were(n int) string {
	if n == 1 {
		return "was"
	}
	return "were"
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

func outcome(res *result.Group) string {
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
	return text
}

// split says how the deliveries were shared among the workers.
func split(g *result.Group, noun string) string {
	busy, least, most := 0, g.Deliveries, 0
	for _, w := range g.Workers {
		if w.Deliveries > 0 {
			busy, least, most = busy+1, min(least, w.Deliveries), max(most, w.Deliveries)
		}
	}
	phrases := []string{words.Plural(busy, noun), "took", words.Count(least)}
	if most > least {
		phrases = append(phrases, "to", words.Count(most))
	}
	if busy > 1 {
		phrases = append(phrases, "each")
	}
	if idle := g.IdleWorkers; idle > 0 {
		phrases = append(phrases, "and", words.Count(idle), "sat idle")
	}
	return strings.Join(phrases, " ")
}
