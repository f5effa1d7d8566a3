// Package assets makes the site's scripts and style sheets, and the WebAssembly
// module that they run. It needs Go and nothing else.
//
// These files of static/ are entry points:
//
//	ts/DIR/main.ts          DIR.js
//	ts/DIR/NAME.entry.ts    NAME.js
//	css/NAME.css            NAME.css
//
// Each is bundled, minified and named after its content. Scripts are classic
// ones, and the module and the broker data travel inside scripts too, because a
// page opened from file:// may neither fetch nor import.
package assets

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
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

// Build bundles the static/ folder of fsys. An error in a source is a diag.List.
func Build(fsys fs.FS, module *Module, brokers *catalog.Catalog) (*Set, error) {
	set := &Set{Files: map[string][]byte{}, paths: map[string]string{}}

	worker, err := bundle(fsys, map[string]string{"worker.js": workerSource}, nil)
	if err != nil {
		return nil, err
	}
	runtime, err := minify(module.Runtime)
	if err != nil {
		return nil, err
	}
	for _, script := range []struct {
		name, global string
		value        any
	}{
		{"worker.js", "brokerlabWorker", runtime + string(worker["worker.js"])},
		{"engine.js", "brokerlabEngine", module.Gzipped}, // in base64, as JSON writes bytes
		{"brokers.js", "brokerlabBrokers", brokers},
	} {
		data, err := json.Marshal(script.value)
		if err != nil {
			return nil, err
		}
		// The worker finds the JSON between the first "=" and the last ";".
		set.add(script.name, fmt.Appendf(nil, "globalThis.%s=%s;\n", script.global, data))
	}

	entries, err := entryPoints(fsys)
	if err != nil {
		return nil, err
	}
	bundles, err := bundle(fsys, entries, map[string]string{
		"WORKER_FILE":  strconv.Quote(path.Base(set.Path("worker.js"))),
		"ENGINE_FILE":  strconv.Quote(path.Base(set.Path("engine.js"))),
		"BROKERS_FILE": strconv.Quote(path.Base(set.Path("brokers.js"))),
	})
	if err != nil {
		return nil, err
	}
	for name, content := range bundles {
		set.add(name, content)
		set.paths[entries[name]] = set.Path(name)
	}
	return set, nil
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
