package output

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Commit makes the staged files the site. A folder that holds only a build's
// files is swapped in one step. One with other files too, such as .git, stays
// where it is and has its files replaced one by one.
func (f *Folder) Commit() error {
	if !exists(filepath.Join(f.work, workMarker)) {
		return fmt.Errorf("another build is writing to %s; run one at a time", f.given)
	}
	now, err := f.scan()
	if err != nil {
		return err
	}
	if err := writeManifest(f.stage, f.names); err != nil {
		return err
	}
	if err := os.MkdirAll(f.dir, 0o755); err != nil {
		return err
	}
	if !now.foreign && f.swap() == nil {
		return nil
	}
	return f.merge(now.built)
}

func (f *Folder) swap() error {
	if cwd, err := os.Getwd(); err == nil && within(cwd, f.dir) {
		return errors.New("the working directory would be left behind")
	}
	info, err := os.Stat(f.dir)
	if err != nil {
		return err
	}
	if err := os.Chmod(f.stage, info.Mode()); err != nil {
		return err
	}
	return exchange(f.stage, f.dir)
}

// merge moves pages in last and removes old files after that, so that at any
// moment each page has the assets it names.
func (f *Folder) merge(old map[string]bool) error {
	var pages, others []string
	for _, name := range f.names {
		if !old[name] && exists(filepath.Join(f.dir, filepath.FromSlash(name))) {
			return f.refuse("it would overwrite " + name + ", which no build wrote")
		}
		if path.Ext(name) == ".html" {
			pages = append(pages, name)
		} else {
			others = append(others, name)
		}
	}
	root, err := os.OpenRoot(f.dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	if err := writeManifest(f.dir, slices.AppendSeq(slices.Clone(f.names), maps.Keys(old))); err != nil {
		return err
	}
	for _, name := range append(others, pages...) {
		delete(old, name)
		if err := f.move(root, filepath.FromSlash(name)); err != nil {
			return err
		}
	}
	for name := range old {
		if err := root.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		for dir := path.Dir(name); dir != "." && root.Remove(dir) == nil; { // fails unless empty
			dir = path.Dir(dir)
		}
	}
	return writeManifest(f.dir, f.names)
}

func (f *Folder) move(root *os.Root, name string) error {
	if err := root.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	from, to := filepath.Join(f.stage, name), filepath.Join(f.dir, name)
	if os.Rename(from, to) == nil {
		return nil
	}
	data, err := os.ReadFile(from) // the output is on another device
	if err != nil {
		return err
	}
	return replaceFile(to, data)
}

func writeManifest(dir string, names []string) error {
	slices.Sort(names)
	return replaceFile(filepath.Join(dir, manifest), []byte(strings.Join(slices.Compact(slices.Clone(names)), "\n")+"\n"))
}

func replaceFile(name string, data []byte) error {
	draft := name + ".brokerlab-new"
	if err := os.WriteFile(draft, data, 0o644); err != nil {
		return err
	}
	return os.Rename(draft, name)
}
