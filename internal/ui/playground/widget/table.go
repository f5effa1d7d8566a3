// Package widget draws the tables and buttons that the playground's views share.
package widget

import "github.com/brokerlab-dev/brokerlab/internal/text/markup"

// Table draws a table that may be wider than the page, in a region that the keyboard can scroll.
func Table(label string, head, bodies markup.HTML) markup.HTML {
	return markup.E("div.pg-table", markup.A("role", "region"), markup.A("aria-label", label), markup.A("tabindex", 0),
		markup.E("table", markup.E("thead", markup.E("tr", head)), bodies))
}

// ColumnHeads draws a heading for each column.
func ColumnHeads(titles ...string) markup.HTML {
	return markup.Each(titles, func(_ int, title string) markup.HTML { return markup.E("th", markup.A("scope", "col"), title) })
}

// Row draws a heading and the cells after it. Attributes among the cells go to the row.
func Row(title string, cells ...any) markup.HTML {
	return markup.E("tr", append([]any{markup.E("th", markup.A("scope", "row"), title)}, cells...)...)
}

// Section draws rows under a heading that spans all the columns.
func Section(title string, columns int, rows markup.HTML) markup.HTML {
	return markup.E("tbody", markup.E("tr.pg-band", markup.E("th", markup.A("scope", "rowgroup"), markup.A("colspan", columns), title)), rows)
}
