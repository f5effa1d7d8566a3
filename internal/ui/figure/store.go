package figure

import (
	"fmt"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
)

// The small drawings inside the boxes of the flow view.

const (
	gridColumns = 20
	gridMarks   = 120
	// If no group has more than fewMarks, they are drawn larger, in half as many columns.
	fewMarks = 20
)

// copyGrid draws a group's own copies, one mark each while they fit.
func copyGrid(r *run, g *group) markup.HTML {
	states := make([]state, 0, gridMarks)
	caption := words.Plural(len(g.copies), "copy")
	if g.shape == "none" {
		caption += ", none stored"
	}
	if len(g.copies) <= gridMarks {
		for _, c := range g.copies {
			states = append(states, c.mark())
		}
	} else {
		each := (len(g.copies) + 99) / 100
		counts := g.markCounts()
		for _, s := range marks {
			states = append(states, slices.Repeat([]state{s}, (counts[s]+each-1)/each)...)
		}
		caption += fmt.Sprintf(", %s a mark", words.Count(each))
	}

	columns := gridColumns
	if !slices.ContainsFunc(r.groups, func(other *group) bool { return len(other.copies) > fewMarks }) {
		columns /= 2
	}
	var b markup.Builder
	for _, s := range marks {
		var path strings.Builder
		for i, own := range states {
			if own == s {
				fmt.Fprintf(&path, "M%d %d%s", i%columns*10+5, i/columns*10+5, shapes[s])
			}
		}
		b.Add(markup.If(path.Len() > 0, markup.F(`<path class="is-%s" d="%s"/>`, s, path.String())))
	}
	return markup.F(`<div><svg class="flow-copies" viewBox="0 0 %d %d" aria-hidden="true">%s</svg><span class="flow-note">%s</span></div>`,
		columns*10, (len(states)+columns-1)/columns*10, b.HTML(), caption)
}

// cursors draws a group's place in each partition: before the first message
// that it has not settled.
func cursors(g *group) markup.HTML {
	type place struct{ settled, all int }
	places := make([]place, len(g.topic.lengths))
	for _, c := range g.copies {
		places = grow(places, c.partition)
		p := &places[c.partition-1]
		if c.settled && p.settled == p.all {
			p.settled++
		}
		p.all++
	}
	longest := 1
	for _, p := range places {
		longest = max(longest, p.all)
	}
	var b markup.Builder
	for i, p := range places[:min(len(places), shownPartitions)] {
		at := percent(p.settled, longest)
		b.F(`<span>%s</span><svg aria-hidden="true"><line class="flow-unread" x2="%.1f%%" y1="7" y2="7"/><line class="flow-read" x2="%.1f%%" y1="7" y2="7"/>`,
			g.topic.partitionName(i+1), percent(p.all, longest), at)
		b.F(`<svg x="%.1f%%"><path class="flow-cursor" d="M-4 0h8l-3.2 5v5h-1.6v-5z"/></svg></svg><span>%s/%s</span>`, at, words.Count(p.settled), words.Count(p.all))
	}
	caption := "a cursor, no copies"
	if len(places) > 1 {
		caption = words.Plural(len(places), "cursor") + ", no copies"
	}
	return markup.F(`<div><div class="flow-logs">%s</div><span class="flow-note">%s</span></div>`, b.HTML(), caption)
}

// logStrip draws a partition as a row of records, to the scale of the longest.
func logStrip(length, longest int) markup.HTML {
	return markup.F(`<svg aria-hidden="true"><line class="flow-records" x2="%.1f%%" y1="5" y2="5"/></svg>`, percent(length, longest))
}

func bar(value, most int) markup.HTML {
	return markup.F(`<svg class="flow-share" aria-hidden="true"><rect width="%.1f%%" height="100%%"/></svg>`, percent(value, most))
}

func percent(part, whole int) float64 { return float64(100*part) / float64(max(whole, 1)) }

// backlogCurve charts how many copies were outstanding, from the start of the run to its end.
func backlogCurve(r *run, g *group) markup.HTML {
	const width, height = 50, 30
	elapsedMS := r.result.ElapsedMS
	var columns [width]int
	next, level := 0, 0
	for x := range columns {
		columns[x] = level
		for ; next < len(g.backlog) && (x == width-1 || g.backlog[next].atMS*width < elapsedMS*float64(x+1)); next++ {
			level = g.backlog[next].count
			columns[x] = max(columns[x], level)
		}
	}
	// All groups share one scale, on which a handful in flight looks like no backlog.
	scale := 10
	for _, other := range r.groups {
		scale = max(scale, other.peak())
	}
	var path strings.Builder
	for x, count := range columns {
		fmt.Fprintf(&path, "L%d %d", x, height-(count*height+scale-1)/scale)
	}
	return markup.F(`<div><svg class="flow-backlog" viewBox="0 0 %d %d" preserveAspectRatio="none" aria-hidden="true"><path d="M0 %d%sV%dz"/></svg>`+
		`<span class="flow-note">backlog up to %s</span></div>`, width-1, height, height, path.String(), height, words.Count(g.peak()))
}

func (g *group) peak() int {
	peak := 0
	for _, s := range g.backlog {
		peak = max(peak, s.count)
	}
	return peak
}
