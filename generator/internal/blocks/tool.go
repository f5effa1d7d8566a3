package blocks

import (
	"github.com/brokerlab-dev/brokerlab/internal/ui/tools"
)

func (p *Page) tool(b *body) string {
	var block struct {
		Name string `yaml:"name"`
	}
	if !b.read(&block) {
		return ""
	}
	tool := tools.Tool{Name: block.Name, Pages: map[string]string{}}
	for _, broker := range p.Facts.Catalog.Brokers {
		if page := p.Facts.Page(broker); page != "" {
			tool.Pages[broker.ID] = page
		}
	}
	html, err := tool.HTML(p.Facts.Catalog)
	b.failed(err, "name")
	p.need("tools.css", "tools.js")
	return html
}
