package picture

import (
	"cmp"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/ui/replay"
)

// These are the measures of a topology diagram, in pixels.
const (
	nodeHeight  = 58
	rowHeight   = 108
	nodeGap     = 12
	detourWidth = 22
	detourRise  = 12
	// letterWidth is a generous width for a letter of the labels; Go cannot measure the reader's font.
	letterWidth  = 6.8
	longestLabel = 34
)

// Topology draws a scenario's producers, topics and groups as an SVG diagram, without running it.
func Topology(brokers *catalog.Catalog, name string, src []byte) (string, error) {
	s, err := scenario.Parse(name, src)
	if err != nil {
		return "", err
	}
	r, err := replay.Describe(brokers, s)
	if err != nil {
		return "", err
	}
	g := newGraph(r)
	width, rows := g.place()

	var b markup.Builder
	side := width
	for _, e := range g.edges {
		if e.to.row != e.from.row+1 {
			side += detourWidth
		}
		b.Add(e.draw(side))
	}
	for _, n := range g.nodes {
		b.Add(n.draw())
	}
	width, height := side+4, (rows-1)*rowHeight+nodeHeight+2*detourRise+4
	return string(markup.F(`<svg class="topology" role="img" aria-label="%s" width="%d" height="%d" viewBox="-2 %d %d %d">%s</svg>`,
		g.summary(), width, height, -2-detourRise, width, height, b.HTML())), nil
}

// place sets each node as near as it can be to the middle of those above that lead to it.
func (g *graph) place() (width, rows int) {
	for _, n := range g.nodes {
		n.width = max(textWidth(n.kind), textWidth(n.name)*8/7, textWidth(n.note)*9/10, 70) + 20
		for _, e := range g.edges {
			if e.to == n {
				n.width = max(n.width, textWidth(e.label))
			}
		}
		rows = max(rows, n.row+1)
	}
	for row := range rows {
		nodes := slices.DeleteFunc(slices.Clone(g.nodes), func(n *node) bool { return n.row != row })
		slices.SortStableFunc(nodes, func(a, b *node) int { return cmp.Compare(g.parentCentre(a), g.parentCentre(b)) })
		right, drift := 0, 0
		for i, n := range nodes {
			if n.x = g.parentCentre(n); i > 0 {
				n.x = max(n.x, right+nodeGap+n.width/2)
			}
			right, drift = n.x+n.width/2, drift+n.x-g.parentCentre(n)
		}
		for _, n := range nodes {
			n.x -= drift / len(nodes)
		}
	}
	left := 0
	for _, n := range g.nodes {
		left = min(left, n.x-n.width/2)
	}
	for _, n := range g.nodes {
		n.x -= left
		width = max(width, n.x+n.width/2)
	}
	return width, rows
}

// parentCentre is the mean position of the nodes above that lead to n.
func (g *graph) parentCentre(n *node) int {
	sum, count := 0, 0
	for _, e := range g.edges {
		if e.to == n && e.from.row < n.row {
			sum, count = sum+e.from.x, count+1
		}
	}
	return sum / max(count, 1)
}

func shorten(text string) string {
	if letters := []rune(text); len(letters) > longestLabel {
		return string(letters[:longestLabel-1]) + "…"
	}
	return text
}

func textWidth(text string) int {
	return int(float64(utf8.RuneCountInString(shorten(text))) * letterWidth)
}

func (n *node) draw() markup.HTML {
	radius, top := 3, n.row*rowHeight
	if n.class == "person" {
		radius = nodeHeight / 2
	}
	text := top + 17
	if n.note == "" {
		text += 7
	}
	return markup.F(`<g class="topology-%s"%s><rect x="%d" y="%d" width="%d" height="%d" rx="%d"/>`+
		`<text class="topology-kind" x="%[3]d" dx="%[8]d" y="%[9]d">%[10]s</text><text class="topology-name" x="%[3]d" dx="%[8]d" y="%[9]d" dy="16">%[11]s</text>`+
		`<text x="%[3]d" dx="%[8]d" y="%[9]d" dy="31">%[12]s</text></g>`,
		n.class, markup.If(n.broker != "", markup.F(` data-broker="%s"`, n.broker)), n.x-n.width/2, top, n.width, nodeHeight, radius,
		n.width/2, text, shorten(n.kind), shorten(n.name), shorten(n.note))
}

// draw takes an arrow straight down to the next row, or around the side to any other row.
func (e edge) draw(side int) markup.HTML {
	bottom, top := e.from.row*rowHeight+nodeHeight, e.to.row*rowHeight
	line := fmt.Sprintf("M%d %dv12H%dV%d", e.from.x, bottom, e.to.x, top-5)
	head := fmt.Sprintf("M%d %dl-3.5-7h7z", e.to.x, top)
	labelX, labelY := e.to.x, top-18
	if e.to.row != e.from.row+1 {
		// It keeps to the gaps between rows, or it would seem to come from a box that it passes behind.
		leave, enter := e.from.x+e.from.width/3, e.to.x+e.to.width/3
		line = fmt.Sprintf("M%d %dv7H%dV%dH%dv7", leave, bottom, side, top-detourRise, enter)
		head = fmt.Sprintf("M%d %dl-3.5-7h7z", enter, top)
		labelX, labelY = side-textWidth(e.label)/2-4, bottom-nodeHeight-8
	}
	return markup.F(`<g class="topology-edge%s"><path d="%s"/><path class="topology-head" d="%s"/>%s</g>`,
		markup.If(e.dead, " topology-dead"), line, head,
		markup.If(e.label != "", markup.F(`<text x="%d" y="%d">%s</text>`, labelX, labelY, shorten(e.label))))
}
