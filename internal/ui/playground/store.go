package playground

import (
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/ui/figure"
)

// What a group's box holds: its own copies, or its cursors over a shared log.

func chip(m mark) markup.HTML {
	return markup.F(`<span class="pg-chip is-%s" data-message="%d">%s%d</span>`, m.state, m.message, figure.Icon(m.state), m.message)
}

func (s stage) queue(i int) markup.HTML {
	now := &s.now.groups[i]
	if !s.marked {
		return markup.F(`<div class="pg-queue"><span>holds</span><span class="pg-depth">%s</span><span>%s</span></div>`,
			bar(now.backlog(), s.series[i].peak), words.Count(now.backlog()))
	}
	row := func(label, class string, marks []mark, count int) markup.HTML {
		var b markup.Builder
		for _, m := range marks {
			b.Add(chip(m))
		}
		return markup.F(`<span>%s</span><span class="%s">%s</span><span>%s</span>`, label, class, b.HTML(), words.Count(count))
	}
	return markup.F(`<div class="pg-queue">%s%s</div>`, row("holds", "pg-chips pg-tray", now.queue, now.backlog()),
		row("ended", "pg-chips", now.ended, now.at[acked]+now.at[deadLettered]+now.at[lost]))
}

func (s stage) cursors(i int) markup.HTML {
	now, partitions := &s.now.groups[i], s.layout.Groups[i].Partitions
	longest := 0
	for _, p := range now.partitions {
		longest = max(longest, p.copies)
	}
	var b markup.Builder
	for n, p := range now.partitions[:shown(partitions)] {
		strip, offset := p.draw(longest), p.settled
		if s.marked {
			strip, offset = now.logs[n].draw(), now.logs[n].offset
		}
		b.F(`<span>%s</span>%s<span>%s/%s</span>`, logName(n+1, partitions), strip, words.Count(offset), words.Count(p.copies))
	}
	return markup.F(`<div class="flow-logs pg-cursors">%s</div>%s`, b.HTML(), morePartitions(partitions))
}

func (w window) draw() markup.HTML {
	var b markup.Builder
	for i, m := range w.marks {
		b.Add(markup.If(i == w.cursor, `<i class="pg-cursor"></i>`))
		b.F(`<span data-message="%d" title="Message %d">%s</span>`, m.message, m.message, figure.Icon(m.state))
	}
	b.Add(markup.If(w.cursor == len(w.marks), `<i class="pg-cursor"></i>`))
	return markup.F(`<span class="pg-log">%s</span>`, b.HTML())
}

func (p partition) draw(longest int) markup.HTML {
	at := percent(p.settled, longest)
	return markup.F(`<svg aria-hidden="true"><line class="flow-unread" x2="%.1f%%" y1="7" y2="7"/><line class="flow-read" x2="%.1f%%" y1="7" y2="7"/>`+
		`<svg x="%.1f%%"><path class="flow-cursor" d="M-4 0h8l-3.2 5v5h-1.6v-5z"/></svg></svg>`, percent(p.copies, longest), at, at)
}

// shown is how many of a log's partitions are drawn.
func shown(partitions int) int { return min(max(partitions, 1), shownPartitions) }

func morePartitions(partitions int) markup.HTML {
	rest := partitions - shownPartitions
	return markup.If(rest > 0, markup.F(`<span class="flow-note">and %s</span>`, words.Plural(rest, "more partition")))
}

func logName(number, partitions int) string {
	if partitions <= 1 {
		return "log"
	}
	return partitionName(number)
}

func bar(value, most int) markup.HTML {
	return markup.F(`<svg class="pg-bar" aria-hidden="true"><rect width="%.1f%%" height="100%%"/></svg>`, percent(value, most))
}

func percent(part, whole int) float64 { return 100 * float64(part) / float64(max(whole, 1)) }
