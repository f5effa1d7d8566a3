package watch

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/brokerlab-dev/brokerlab/generator/internal/project"
)

// polled maps paths to their stamps.
type polled map[string]string

// refresh takes new stamps, and reports whether any differs.
func (p polled) refresh() (changed bool) {
	for name, before := range p {
		p[name] = stamp(name)
		changed = changed || p[name] != before
	}
	return changed
}

// stamp describes a file, or all files in a folder, so that any edit changes the
// description. It follows symbolic links to files, and is empty for a missing file.
func stamp(name string) string {
	var out strings.Builder
	describe := func(file string) (isFolder bool) {
		info, err := os.Stat(file)
		if err == nil && !info.IsDir() {
			fmt.Fprintln(&out, file, info.Size(), info.ModTime().UnixNano())
		}
		return err == nil && info.IsDir()
	}
	if describe(name) {
		// The build reports what cannot be read.
		_ = fs.WalkDir(os.DirFS(name), ".", func(inner string, entry fs.DirEntry, _ error) error {
			switch {
			case inner == ".":
			case !project.Ignored(inner):
				describe(filepath.Join(name, inner))
			case entry.IsDir():
				return fs.SkipDir
			}
			return nil
		})
	}
	return out.String()
}
