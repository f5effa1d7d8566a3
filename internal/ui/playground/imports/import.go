// Package imports answers the playground's requests that need the importers or the
// audit. Those are large, so it is compiled into a module of its own.
package imports

import (
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/importer"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
	"github.com/brokerlab-dev/brokerlab/internal/ui/playground"
)

// Files is what the reader opened. The page keeps them in memory only, as they may hold secrets.
type Files struct {
	Files []playground.File `json:"files"`
	VHost string            `json:"vhost"`
}

// Imported is the scenario in a file, or the one made from a topology.
type Imported struct {
	Source   string           `json:"source"`
	Topology bool             `json:"topology"`
	Parts    playground.Parts `json:"parts"`
}

// Import makes a scenario of the files.
func Import(brokers *catalog.Catalog, files Files) (*Imported, error) {
	if len(files.Files) != 1 {
		return nil, diag.Problem{What: "one file is read at a time"}
	}
	file := files.Files[0]
	if !importer.Detect(file.Content) && looksLikeScenario(file) {
		text, err := yamlfile.Text(file.Name, file.Content)
		return &Imported{Source: string(text)}, err
	}
	imported, err := importer.Import(brokers, file.Name, file.Content, importer.Options{VHost: files.VHost})
	if err != nil {
		return nil, err
	}
	var b markup.Builder
	b.F(`<p>Imported <b>%s</b>. The file stays on this machine. It states no traffic or handler times, so those are assumed: change them to yours.</p>`, file.Name)
	if len(imported.VHosts) > 1 {
		b.E("label.field", "Virtual host", markup.E("select", markup.A("name", "vhost"), markup.Each(imported.VHosts, func(_ int, vhost string) markup.HTML {
			return markup.Option(vhost, vhost, vhost == imported.VHost)
		})))
	}
	b.Add(`<button type="button" data-view="audit">Audit this file</button>` + notes(imported.Notes))
	return &Imported{Source: imported.Scenario, Topology: true, Parts: playground.Parts{"imported": b.HTML()}}, nil
}

func notes(list diag.List) markup.HTML {
	var b markup.Builder
	for _, note := range list {
		b.F(`<li>%s%s</li>`, markup.If(note.Line > 0, markup.F("Line %d: ", note.Line)), diag.Problem{What: note.What, Remedy: note.Remedy}.Error())
	}
	return markup.If(len(list) > 0, markup.F(`<details class="sim-more"><summary>%s on what was not resolved or modelled</summary><ul class="pg-notes">%s</ul></details>`,
		words.Plural(len(list), "note"), b.HTML()))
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
