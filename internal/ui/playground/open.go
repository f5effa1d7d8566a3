package playground

import (
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/importer"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// File is a file that the reader opened. The page keeps a topology in memory only, as it may hold secrets.
type File struct {
	Name string `json:"name"`
	// Content is bytes, so that the core reads the encoding as it does on the command line.
	Content []byte `json:"content"`
	VHost   string `json:"vhost"`
}

// Opened is the scenario in a file, or the one made from it.
type Opened struct {
	Source   string `json:"source"`
	Topology bool   `json:"topology"`
	Parts    Parts  `json:"parts"`
}

// Open reads a scenario file, or imports a topology.
func (s *Session) Open(file File) (*Opened, error) {
	if !importer.Detect(file.Content) && looksLikeScenario(file) {
		text, err := yamlfile.Text(file.Name, file.Content)
		return &Opened{Source: string(text)}, err
	}
	imported, err := importer.Import(s.Brokers, file.Name, file.Content, importer.Options{VHost: file.VHost})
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
	return &Opened{Source: imported.Scenario, Topology: true, Parts: Parts{"imported": b.HTML()}}, nil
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
func looksLikeScenario(file File) bool {
	if _, err := scenario.Parse(file.Name, file.Content); err == nil {
		return true
	}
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
