package blocks

import (
	"fmt"

	"github.com/brokerlab-dev/brokerlab/generator/internal/facts"
	"github.com/brokerlab-dev/brokerlab/generator/internal/runs"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
	"github.com/brokerlab-dev/brokerlab/internal/ui/demo"
	"github.com/brokerlab-dev/brokerlab/internal/ui/picture"
)

// control is a demo.Control, or only its path.
type control demo.Control

func (c *control) UnmarshalNode(f *yamlfile.File, n *yamlfile.Node) {
	if yamlfile.IsScalar(n) {
		c.Path = yamlfile.String(n)
		return
	}
	f.Decode(n, "a control", (*demo.Control)(c))
}

// side is a demo.Side, or only its broker.
type side demo.Side

func (s *side) UnmarshalNode(f *yamlfile.File, n *yamlfile.Node) {
	if yamlfile.IsScalar(n) {
		s.Broker = yamlfile.String(n)
		return
	}
	f.Decode(n, "a column", (*demo.Side)(s))
}

// scenario finds the block's scenario, or returns nil if that is missing or at fault.
func (p *Page) scenario(b *body, name string) *runs.File {
	if name == "" {
		b.Fail(nil, "this "+b.kind+" block names no scenario", "add scenario: NAME")
		return nil
	}
	file, err := p.Scenarios.Find(name)
	if b.failed(err, "scenario") {
		return nil
	}
	if problems := p.Scenarios.Check(file); problems.Err() != nil {
		b.Problems = append(b.Problems, problems...)
		return nil
	}
	return file
}

func (p *Page) sim(b *body) string {
	var block struct {
		Scenario string    `yaml:"scenario"`
		View     string    `yaml:"view" oneof:"flow timeline chart cluster side-by-side"`
		Brokers  []side    `yaml:"brokers"`
		Caption  string    `yaml:"caption"`
		Set      []string  `yaml:"set"`
		Controls []control `yaml:"controls"`
	}
	if !b.read(&block) {
		return ""
	}
	file := p.scenario(b, block.Scenario)
	if file == nil {
		return ""
	}
	if _, err := scenario.Parse(file.Path, file.Source, block.Set...); b.failed(err, "set") {
		return ""
	}
	p.demos++
	d := demo.Demo{
		ID: fmt.Sprintf("bl-demo-%d", p.demos), Name: file.Path, Source: string(file.Source),
		View: block.View, Caption: block.Caption, Set: block.Set, Links: p.Links,
	}
	d.Links.Root = p.Facts.Root
	for _, c := range block.Controls {
		d.Controls = append(d.Controls, demo.Control(c))
	}
	for _, s := range block.Brokers {
		d.Sides = append(d.Sides, demo.Side(s))
	}
	html, err := d.HTML(p.Facts.Catalog)
	b.failed(err, "controls")
	p.need("demo.css", "demo.js")
	return html
}

func (p *Page) topology(b *body) string {
	var block struct {
		Scenario string `yaml:"scenario"`
		Caption  string `yaml:"caption"`
	}
	if !b.read(&block) {
		return ""
	}
	file := p.scenario(b, block.Scenario)
	if file == nil {
		return ""
	}
	svg, err := picture.Topology(p.Facts.Catalog, file.Path, file.Source)
	b.Problems = append(b.Problems, diag.From(err)...)
	p.need("demo.css")
	return captioned("topology-figure", svg, block.Caption)
}

func captioned(class, content, caption string) string {
	if caption != "" {
		content += "<figcaption>" + string(facts.Inline(caption)) + "</figcaption>"
	}
	return `<figure class="` + class + `">` + content + "</figure>"
}
