// Package project reads the folder that a site is built from: its settings,
// its pages with their front matter, and its other files.
//
// Nothing is read from outside that folder, whatever a path or a symbolic link
// says. Templates, static files, broker data, scenarios and the evidence fall
// back on the built-in ones, file by file. Pages do only if the settings include them.
package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/overlay"
)

// The folders of a project, and those of its content that hold data.
const (
	Content   = "content"
	Templates = "templates"
	Static    = "static"

	Brokers   = "content/brokers"
	Scenarios = "content/scenarios"
	Samples   = "content/samples"
	Diagrams  = "content/diagrams"
	Evidence  = "content/evidence"
)

// Sources are the folders that a build reads.
var Sources = []string{Content, Templates, Static}

// Project is a site's sources. As an fs.FS it is the project's own files over
// the built-in ones.
type Project struct {
	overlay.FS
	root *os.Root
}

// Open opens the project in dir.
func Open(dir string, builtIn fs.FS) (*Project, error) {
	root, err := os.OpenRoot(dir)
	if err == nil {
		if info, err := root.Stat(Content); err == nil && info.IsDir() {
			return &Project{FS: overlay.FS{Own: confined{root.FS()}, BuiltIn: builtIn}, root: root}, nil
		}
		_ = root.Close()
	}
	return nil, diag.Problem{
		What:   fmt.Sprintf("there is no content folder inside %s", dir),
		Remedy: "name the folder that holds content/, or start one with brokerlab init",
	}
}

// Close releases the folder.
func (p *Project) Close() error { return p.root.Close() }

// Owns reports whether the project has a file of its own by this name.
func (p *Project) Owns(name string) bool {
	_, err := fs.Stat(p.Own, name)
	return err == nil
}

// Ignored reports whether a name is that of a hidden file, an editor's
// temporary file or installed packages.
func Ignored(name string) bool {
	base := path.Base(name)
	return strings.HasPrefix(base, ".") || strings.HasPrefix(base, "#") || strings.HasSuffix(base, "~") ||
		strings.Contains(base, "___jb_") || base == "4913" || base == "node_modules" || base == "__pycache__" ||
		slices.Contains([]string{".swp", ".swx", ".tmp", ".bak"}, path.Ext(base))
}

// Walk lists the files below dir in order, following links that stay inside
// the project. A missing dir has none.
func Walk(fsys fs.FS, dir string) ([]string, diag.List) {
	var w walker
	w.walk(fsys, dir, nil)
	return w.files, w.problems
}

type walker struct {
	files    []string
	problems diag.List
}

func (w *walker) walk(fsys fs.FS, dir string, above []fs.FileInfo) {
	info, err := fs.Stat(fsys, dir)
	if errors.Is(err, fs.ErrNotExist) {
		return
	}
	if slices.ContainsFunc(above, func(parent fs.FileInfo) bool { return os.SameFile(parent, info) }) {
		w.problems.Add(diag.Pos{File: dir}, "this link leads back to a folder above it", "remove the link")
		return
	}
	entries, err := fs.ReadDir(fsys, dir)
	w.fail(dir, err)
	for _, entry := range entries {
		name, mode := path.Join(dir, entry.Name()), entry.Type()
		if Ignored(name) {
			continue
		}
		if mode&fs.ModeSymlink != 0 {
			target, err := fs.Stat(fsys, name)
			if w.fail(name, err) {
				continue
			}
			mode = target.Mode()
		}
		if mode.IsDir() {
			w.walk(fsys, name, append(above, info))
		} else {
			w.files = append(w.files, name)
		}
	}
}

func (w *walker) fail(name string, err error) bool {
	if err != nil {
		w.problems = append(w.problems, unreadable(name, err))
	}
	return err != nil
}
