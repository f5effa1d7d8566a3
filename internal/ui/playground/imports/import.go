// Package imports answers the playground's requests that need the importers or the
// audit. Those are large, so it is compiled into a module of its own.
package imports

import (
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/importer"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
	"github.com/brokerlab-dev/brokerlab/internal/ui/playground"
)

// Imported is the scenario in a file, or the one made from a topology.
type Imported struct {
	Source   string           `json:"source"`
	Topology bool             `json:"topology"`
	Parts    playground.Parts `json:"parts"`
}

// Import makes a scenario of the files.
func Import(brokers *catalog.Catalog, files Files) (*Imported, error) {
	if len(files.Files) == 1 && !importer.Detect(files.Files[0].Content) && looksLikeScenario(files.Files[0]) {
		text, err := yamlfile.Text(files.Files[0].Name, files.Files[0].Content)
		return &Imported{Source: string(text)}, err
	}
	set, err := files.set()
	if err != nil {
		return nil, err
	}
	imported, err := importer.ImportFiles(brokers, set, importer.Options{VHost: files.VHost})
	if err != nil {
		return nil, err
	}
	var b markup.Builder
	b.F(`<p>Imported <b>%s</b>. Nothing leaves this machine. Traffic and handler times are assumed, so change them to yours. <strong data-part="audited"></strong></p>`, files.title())
	if len(imported.VHosts) > 1 {
		b.E("label.field", "Virtual host", markup.E("select", markup.A("name", "vhost"), markup.If(imported.VHost == "", markup.Option("", "all", true)), markup.Each(imported.VHosts, func(_ int, vhost string) markup.HTML {
			return markup.Option(vhost, vhost, vhost == imported.VHost)
		})))
	}
	label := "Audit these files"
	if len(files.Files) == 1 {
		label = "Audit this file"
	}
	b.E("button", markup.A("type", "button"), markup.A("data-view", "audit"), label)
	b.Add(notes(imported.Notes))
	return &Imported{Source: imported.Scenario, Topology: true, Parts: playground.Parts{"imported": b.HTML()}}, nil
}

// notes opens by itself if a file could not be read, since the scenario is then without it.
func notes(list diag.List) markup.HTML {
	broken := slices.ContainsFunc(list, func(note diag.Problem) bool { return !note.Warning })
	return markup.If(len(list) > 0, markup.E("details.sim-more", markup.Flag("open", broken),
		markup.E("summary", words.Plural(len(list), "note"), " on what was not read, resolved or modelled"),
		markup.E("ul.pg-notes", markup.Each(list, func(_ int, note diag.Problem) markup.HTML { return markup.E("li", problemText(note)) }))))
}

func problemText(p diag.Problem) markup.HTML {
	return place(p.Pos) + markup.Inline(diag.Problem{What: p.What, Remedy: p.Remedy}.Error())
}

func place(pos diag.Pos) markup.HTML {
	return markup.If(pos.File != "", markup.E("b", pos.File, markup.If(pos.Line > 0, markup.F(", line %d", pos.Line)), ":")+" ")
}

// looksLikeScenario tells a scenario, which belongs in the editor even if it has a fault,
// from an unrelated file, which must stay out of it and so out of the browser's storage.
func looksLikeScenario(file playground.File) bool {
	text, err := yamlfile.Text(file.Name, file.Content)
	if err != nil || len(text) > yamlfile.MaxBytes {
		return false
	}
	for line := range strings.Lines(string(text)) {
		key, _, _ := strings.Cut(strings.ToLower(line), ":")
		if key == "broker" || key == "producers" || strings.Trim(key, " \t{") == `"producers"` {
			return true
		}
	}
	return false
}
