package generator

import (
	"crypto/sha256"
	"fmt"
	"path"
	"sync"

	"github.com/brokerlab-dev/brokerlab/generator/internal/assets"
	"github.com/brokerlab-dev/brokerlab/generator/internal/project"
)

// mermaidScript is where npm installs Mermaid's own bundle in a project.
const mermaidScript = "node_modules/mermaid/dist/mermaid.min.js"

// framePage runs Mermaid out of sight. Mermaid lays a diagram out with inline
// styles, which the site's pages forbid, so this page alone allows them. It
// shows nothing, and static/ts/site/diagram-frame.entry.ts hands the drawing back.
const framePage = `<!doctype html><html lang="en"><meta charset="utf-8">` +
	`<meta http-equiv="Content-Security-Policy" content="%s; style-src 'unsafe-inline'"><title>Diagrams</title>` +
	`<body><script src="%s"></script><script src="%s"></script></body></html>`

// mermaidFiles are the files that a site with diagrams publishes.
type mermaidFiles struct {
	// frame is the path of the frame's page, or "" if Mermaid is not installed.
	frame string
	files map[string][]byte
}

// loadMermaid returns a function that reads Mermaid when the first page needs it.
func (s *site) loadMermaid() func() mermaidFiles {
	return sync.OnceValue(func() mermaidFiles {
		script, err := project.Read(s.sources.Own, mermaidScript)
		if err != nil {
			return mermaidFiles{}
		}
		name := func(format string, content []byte) string {
			sum := sha256.Sum256(content)
			return path.Join(assets.Dir, fmt.Sprintf(format, sum[:5]))
		}
		library := name("mermaid-%x.js", script)
		page := fmt.Appendf(nil, framePage, assets.Policy, path.Base(library), path.Base(s.assets.Path("diagram-frame.js")))
		frame := name("diagram-frame-%x.html", page)
		return mermaidFiles{frame, map[string][]byte{library: script, frame: page}}
	})
}

// mermaidFrame returns the address of the frame from this page, or "".
func (v *view) mermaidFrame() string {
	frame := v.site.mermaid().frame
	if frame == "" {
		return ""
	}
	v.hasDiagrams = true
	return v.Root + frame
}
