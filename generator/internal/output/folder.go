package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// Folder is a Sink whose files reach their folder only on Commit.
type Folder struct {
	given string // as the user wrote it, for messages
	dir   string // absolute, with links resolved
	work  string // holds the marker and the stage
	stage string

	mu      sync.Mutex
	names   []string
	created map[string]bool
}

// workMarker proves that a folder is a build's own scratch space.
const workMarker = ".brokerlab-staging"

// Open prepares to write to dir. It refuses a folder that is or holds project,
// one that lies in any of its source folders, and one that no build wrote.
func Open(dir, project string, sources []string) (*Folder, error) {
	resolved, err := resolve(dir)
	if err != nil {
		return nil, fmt.Errorf("cannot use %s for output: %w", dir, err)
	}
	f := &Folder{given: dir, dir: resolved, created: map[string]bool{}}
	if err := f.refuseSources(project, sources); err != nil {
		return nil, err
	}
	if _, err := f.scan(); err != nil {
		return nil, err
	}
	if err := f.makeStage(); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot stage the build: %w", err), f.Close())
	}
	return f, nil
}

// makeStage works beside the output if it can, so that Commit only renames.
func (f *Folder) makeStage() (err error) {
	parent := filepath.Dir(f.dir)
	for !exists(parent) && parent != filepath.Dir(parent) {
		parent = filepath.Dir(parent)
	}
	prefix := "." + filepath.Base(f.dir) + "-staging-"
	removeAbandoned(parent, prefix)
	if f.work, err = os.MkdirTemp(parent, prefix); err != nil {
		if f.work, err = os.MkdirTemp("", prefix); err != nil {
			return err
		}
	}
	f.stage = filepath.Join(f.work, "site")
	return errors.Join(os.WriteFile(filepath.Join(f.work, workMarker), nil, 0o600), os.Mkdir(f.stage, 0o755))
}

// removeAbandoned clears up after builds that were killed. One that is still
// running finds its marker gone, and fails instead of committing half a site.
func removeAbandoned(parent, prefix string) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		work := filepath.Join(parent, entry.Name())
		if entry.IsDir() && strings.HasPrefix(entry.Name(), prefix) && os.Remove(filepath.Join(work, workMarker)) == nil {
			_ = os.RemoveAll(work) // Leftovers do not affect this build.
		}
	}
}

// Put stages a file.
func (f *Folder) Put(name string, data []byte) error {
	if !fs.ValidPath(name) || strings.Contains(name, "\n") {
		return fmt.Errorf("cannot write a file named %q; rename it", name)
	}
	file := filepath.Join(f.stage, filepath.FromSlash(name))
	if err := f.register(name, filepath.Dir(file)); err != nil {
		return err
	}
	return os.WriteFile(file, data, 0o644)
}

func (f *Folder) register(name, parent string) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.names = append(f.names, name)
	if f.created[parent] {
		return nil
	}
	f.created[parent] = true
	return os.MkdirAll(parent, 0o755)
}

// Close removes what was staged and not committed.
func (f *Folder) Close() error { return os.RemoveAll(f.work) }

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
