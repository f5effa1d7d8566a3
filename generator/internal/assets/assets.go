// Package assets makes the site's scripts and style sheets, and the WebAssembly
// modules that they run. It needs Go and nothing else.
//
// These files of static/ are entry points:
//
//	ts/DIR/main.ts          DIR.js
//	ts/DIR/NAME.entry.ts    NAME.js
//	css/NAME.css            NAME.css
//
// Each is bundled, minified and named after its content. Scripts are classic
// ones, and the modules and the broker data travel inside scripts too, because a
// page opened from file:// may neither fetch nor import.
package assets

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/ui/demo"
)

// Policy is the content security policy that the site runs under.
const Policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:"

// Dir is the folder of the site that holds the assets.
const Dir = "assets"

const workerSource = "static/ts/core/worker.ts"

// Set is the assets of one build.
type Set struct {
	// Files maps a path in the site to its content.
	Files map[string][]byte
	paths map[string]string
}

// Path returns where in the site a bundle is, or "" if there is none. It takes
// the bundle's name, such as "site.js", or the path of its entry point.
func (s *Set) Path(name string) string { return s.paths[name] }

// Build bundles the static/ folder of fsys. A module that is left out is an empty
// one, for a caller that only checks the pages. An error in a source is a diag.List.
func Build(fsys fs.FS, modules Modules, brokers *catalog.Catalog) (*Set, error) {
	set := &Set{Files: map[string][]byte{}, paths: map[string]string{}}

	worker, err := bundle(fsys, map[string]string{"worker.js": workerSource}, nil)
	if err != nil {
		return nil, err
	}
	runtime, err := minify(cmp.Or(modules[FirstModule], &Module{}).Runtime)
	if err != nil {
		return nil, err
	}
	scripts := map[string]dataScript{}
	for _, p := range programs {
		// JSON writes bytes in base64.
		if scripts[p.name], err = set.addData(p.script, p.global, cmp.Or(modules[p.name], &Module{}).Gzipped); err != nil {
			return nil, err
		}
	}
	if scripts["worker"], err = set.addData("worker.js", "brokerlabWorker", runtime+string(worker["worker.js"])); err != nil {
		return nil, err
	}
	if scripts["brokers"], err = set.addData("brokers.js", "brokerlabBrokers", brokers); err != nil {
		return nil, err
	}
	if scripts["demoBrokers"], err = set.addData("data-demo.js", "brokerlabDemoBrokers", demo.BrokerData(brokers)); err != nil {
		return nil, err
	}
	scriptsJSON, err := json.Marshal(scripts)
	if err != nil {
		return nil, err
	}

	entries, err := entryPoints(fsys)
	if err != nil {
		return nil, err
	}
	bundles, err := bundle(fsys, entries, map[string]string{"DATA_SCRIPTS": string(scriptsJSON)})
	if err != nil {
		return nil, err
	}
	for name, content := range bundles {
		set.add(name, content)
		set.paths[entries[name]] = set.Path(name)
	}
	return set, nil
}

// dataScript tells the page's loader about a script that only assigns a value to a global.
type dataScript struct {
	File   string `json:"file"`
	Global string `json:"global"`
	// Bytes lets the page show progress even if the host compresses the script, and so hides its length.
	Bytes int `json:"bytes"`
}

func (s *Set) addData(name, global string, value any) (dataScript, error) {
	data, err := json.Marshal(value)
	// The worker finds the JSON between the first "=" and the last ";".
	script := fmt.Appendf(nil, "globalThis.%s=%s;\n", global, data)
	s.add(name, script)
	return dataScript{path.Base(s.Path(name)), global, len(script)}, err
}

func (s *Set) add(name string, content []byte) {
	sum := sha256.Sum256(content)
	ext := path.Ext(name)
	file := path.Join(Dir, strings.TrimSuffix(name, ext)+"-"+hex.EncodeToString(sum[:5])+ext)
	s.paths[name] = file
	s.Files[file] = content
}

// entryPoints maps the name of each bundle to its source.
func entryPoints(fsys fs.FS) (map[string]string, error) {
	entries := map[string]string{}
	err := fs.WalkDir(fsys, "static", func(file string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		dir, base := path.Dir(file), path.Base(file)
		switch {
		case strings.HasPrefix(base, "."): // An editor's lock or swap file.
		case dir == "static/css" && path.Ext(base) == ".css":
			entries[base] = file
		case path.Dir(dir) == "static/ts" && base == "main.ts":
			entries[path.Base(dir)+".js"] = file
		case strings.HasSuffix(base, ".entry.ts"):
			entries[strings.TrimSuffix(base, ".entry.ts")+".js"] = file
		}
		return nil
	})
	return entries, err
}
