package blocks

import (
	"html/template"
	"slices"

	"github.com/brokerlab-dev/brokerlab/generator/internal/facts"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// mostColumns is how many columns of sentences read well side by side.
const mostColumns = 5

// comparison is the data of templates/blocks/compare.html.
type comparison struct {
	Facts   facts.View
	Caption string
	Rows    []facts.Row
	Brokers []*catalog.Broker
	// ByBroker gives each broker a row, where otherwise it has a column.
	ByBroker bool
	// Shown is not empty if the reader picks the columns, and holds those to open on.
	Shown map[string]bool
}

func (p *Page) compare(b *body) string {
	var block struct {
		Table     string   `yaml:"table"`
		Rows      []string `yaml:"rows"`
		Brokers   []string `yaml:"brokers"`
		Pick      bool     `yaml:"pick"`
		Differing bool     `yaml:"differing"`
		Caption   string   `yaml:"caption"`
	}
	if !b.read(&block) {
		return ""
	}
	c := comparison{Facts: p.Facts, Caption: block.Caption, Shown: map[string]bool{}}
	if block.Table != "" {
		rows, err := p.Facts.Rows(yamlfile.Fold(block.Table))
		b.failed(err, "table")
		c.Rows = rows
	} else if len(block.Rows) == 0 {
		b.Fail(nil, "this compare block has no rows", "add rows: [features.order] or table: features")
	}
	for i, name := range block.Rows {
		if row, err := p.Facts.Row(name); !b.failedAt(err, b.item("rows", i)) {
			c.Rows = append(c.Rows, row)
		}
	}
	for i, id := range block.Brokers {
		if broker, err := p.broker(id); !b.failedAt(err, b.item("brokers", i)) {
			c.Brokers = append(c.Brokers, broker)
		}
	}
	if len(c.Brokers) == 0 {
		c.Brokers = p.Facts.Distinct(c.Rows)
	}
	if block.Differing {
		c.Rows = slices.DeleteFunc(c.Rows, func(row facts.Row) bool { return p.Facts.Agree(c.Brokers, row) })
	}
	c.ByBroker = !block.Pick && len(c.Rows) <= mostColumns && len(c.Rows) < len(c.Brokers)
	if block.Pick || !c.ByBroker && len(c.Brokers) > mostColumns+1 {
		c.offerColumns(len(block.Brokers) > 0)
	}
	return p.template(b, "blocks/compare.html", c)
}

// offerColumns opens on the brokers that the author named, or else on the first
// few systems, and offers all the others.
func (c *comparison) offerColumns(named bool) {
	for _, b := range c.Brokers {
		if named || b.VariantOf == "" && len(c.Shown) < mostColumns {
			c.Shown[b.ID] = true
		}
	}
	distinct := c.Facts.Distinct(c.Rows)
	c.Brokers = slices.DeleteFunc(slices.Clone(c.Facts.Catalog.Brokers), func(b *catalog.Broker) bool {
		return !c.Shown[b.ID] && !slices.Contains(distinct, b)
	})
}

func (b *body) item(key string, i int) *yamlfile.Node {
	if items := yamlfile.Items(yamlfile.Get(b.Root, key)); i < len(items) {
		return items[i]
	}
	return nil
}

func (p *Page) cards(b *body) string {
	var block diagramBlock
	if !b.read(&block) {
		return ""
	}
	cards := struct {
		facts.View
		// Plate is a diagram to fill out the last row.
		Plate template.HTML
	}{View: p.Facts}
	if block.File != "" {
		cards.Plate = template.HTML(p.inlineSVG(b, block))
	}
	return p.template(b, "blocks/cards.html", cards)
}

func (p *Page) contents(b *body) string {
	b.read(&struct{}{})
	html, err := p.Contents()
	b.failedAt(err, nil)
	return html
}

func (p *Page) template(b *body, name string, data any) string {
	html, err := p.Theme.HTML(name, data)
	b.failedAt(err, nil)
	return html
}
