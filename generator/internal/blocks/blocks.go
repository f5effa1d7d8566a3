// Package blocks fills in what a page takes from outside itself: {{references}}
// to facts, runs and terms, and the fenced blocks for demos, tables, samples
// and diagrams. A Page is the markdown package's Host.
package blocks

import (
	"html"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/generator/internal/facts"
	"github.com/brokerlab-dev/brokerlab/generator/internal/highlight"
	"github.com/brokerlab-dev/brokerlab/generator/internal/markdown"
	"github.com/brokerlab-dev/brokerlab/generator/internal/project"
	"github.com/brokerlab-dev/brokerlab/generator/internal/runs"
	"github.com/brokerlab-dev/brokerlab/generator/internal/theme"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
	"github.com/brokerlab-dev/brokerlab/internal/ui/picture"
)

// Shared holds the data that all pages of a build use.
type Shared struct {
	Files     fs.FS
	Theme     *theme.Theme
	Scenarios *runs.Library
	// Code is set only while serving.
	Code *highlight.Cache
	// Links says what demos link to. Each page fills in its Root.
	Links picture.Links
}

// Page resolves the references and blocks of one page.
type Page struct {
	*Shared
	Facts facts.View
	// Contents renders the list of the site's pages.
	Contents func() (string, error)
	// Resolve turns a link as it was written into one that works in the site.
	Resolve func(destination string) string
	// MermaidFrame returns the address of the frame that runs Mermaid, or "" if it is not installed.
	MermaidFrame func() string
	// Glossaries are searched in order for a {{term}}.
	Glossaries []Glossary
	// BuiltIn is true on a page of the built-in guide that a project includes.
	BuiltIn bool
	// Needs gathers the bundles that the page's blocks depend on.
	Needs []string
	demos int
}

var (
	references = map[string]func(*Page, string) (markdown.Inline, error){
		"fact": (*Page).fact, "name": (*Page).name, "run": (*Page).run, "term": (*Page).term,
	}
	renderers = map[string]func(*Page, *body) string{
		"sim": (*Page).sim, "topology": (*Page).topology, "compare": (*Page).compare, "sample": (*Page).sample,
		"diagram": (*Page).diagram, "cards": (*Page).cards, "contents": (*Page).contents, "tool": (*Page).tool,
	}
	verbs = slices.Sorted(maps.Keys(references))
	kinds = slices.Sorted(maps.Keys(renderers))
)

// Verbs lists the references.
func (*Page) Verbs() []string { return verbs }

// Kinds lists the fenced blocks.
func (*Page) Kinds() []string { return kinds }

// Highlights returns the cache of highlighted code.
func (p *Page) Highlights() *highlight.Cache { return p.Code }

// Reference resolves {{verb argument}}.
func (p *Page) Reference(verb, argument string) (markdown.Inline, error) {
	return references[verb](p, argument)
}

// Block renders a fenced block whose YAML begins at start.
func (p *Page) Block(kind string, start diag.Pos, text []byte) (string, error) {
	f, err := yamlfile.Parse(start, text, yamlfile.Ordinary)
	if err != nil {
		return "", err
	}
	out := renderers[kind](p, &body{File: f, kind: kind})
	return out, f.Err()
}

// Link rewrites the destination of a link.
func (p *Page) Link(destination string) string { return p.Resolve(destination) }

// Mermaid wraps a listing for the script that draws it, if the project has Mermaid.
func (p *Page) Mermaid(listing string) (string, bool) {
	frame := p.MermaidFrame()
	if frame == "" {
		return listing, false
	}
	p.need("diagrams.js")
	return `<div class="mermaid-diagram wide" data-frame="` + html.EscapeString(frame) + `">` + listing + "</div>", true
}

func (p *Page) need(bundles ...string) {
	for _, name := range bundles {
		if !slices.Contains(p.Needs, name) {
			p.Needs = append(p.Needs, name)
		}
	}
}

// body is the YAML of a block, and gathers its problems.
type body struct {
	*yamlfile.File
	kind string
}

// read decodes the block into v, and reports whether that went well.
func (b *body) read(v any) bool {
	b.Decode(b.Root, "a "+b.kind+" block", v)
	return len(b.Problems) == 0
}

// failed records err, if there is one, at the value of key.
func (b *body) failed(err error, key string) bool {
	return b.failedAt(err, yamlfile.Get(b.Root, key))
}

func (b *body) failedAt(err error, n *yamlfile.Node) bool {
	for _, problem := range diag.From(err) {
		problem = relocate(problem)
		b.Fail(n, problem.What, problem.Remedy)
	}
	return err != nil
}

// relocate rewords a problem of another file, to be reported at the line that uses that file.
func relocate(problem diag.Problem) diag.Problem {
	if strings.HasPrefix(problem.File, project.Content+"/") || strings.HasPrefix(problem.File, project.Templates+"/") {
		return diag.Problem{What: problem.Error()}
	}
	problem.Pos = diag.Pos{}
	return problem
}
