// Package watch reports which files of a project have changed.
//
// It watches folders and never files, because editors save by renaming a new
// file over the old one, which would end a watch on that file. What the system's
// notifications cannot cover is polled: the targets of symbolic links, files
// outside the source folders, and the identity of the project's own folder.
package watch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/brokerlab-dev/brokerlab/generator/internal/project"
)

// Everything stands for changes that could not be told apart.
const Everything = "."

const (
	// quiet is the pause that ends a burst of events, such as one save makes.
	quiet = 15 * time.Millisecond
	// longest keeps a file that never rests from putting a rebuild off for ever.
	longest   = 500 * time.Millisecond
	pollEvery = 300 * time.Millisecond
)

// Watcher follows the source folders of one project.
type Watcher struct {
	dir    string
	events *fsnotify.Watcher
	// folder is the project's folder as it was when the watches were made.
	folder fs.FileInfo
	// links are the symbolic links among the sources, and others come from Poll.
	links, others polled
}

// Start begins to gather changes.
func Start(dir string) (*Watcher, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	w := &Watcher{dir: dir}
	if err := w.restart(); err != nil {
		return nil, errors.Join(err, w.Close())
	}
	return w, nil
}

// restart makes every watch afresh.
func (w *Watcher) restart() error {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return cannotWatch(w.dir, err)
	}
	err = w.Close()
	w.events, w.links = events, polled{}
	w.folder, _ = os.Stat(w.dir)                                  // It is nil while the folder is missing.
	err = errors.Join(err, cannotWatch(w.dir, events.Add(w.dir))) // A source folder may be added later.
	for _, name := range project.Sources {
		err = errors.Join(err, w.addTree(filepath.Join(w.dir, name)))
	}
	return err
}

// Poll replaces the list of other files whose changes count.
func (w *Watcher) Poll(files []string) {
	next := polled{}
	for _, file := range files {
		if before, known := w.others[file]; known {
			next[file] = before
		} else {
			next[file] = stamp(file)
		}
	}
	w.others = next
}

// addLink polls a symbolic link, unless it leads out of the project, where a build does not follow it.
func (w *Watcher) addLink(name string) {
	target, targetErr := filepath.EvalSymlinks(name)
	dir, _ := filepath.EvalSymlinks(w.dir)
	if targetErr != nil || strings.HasPrefix(target, dir+string(filepath.Separator)) {
		w.links[name] = stamp(name)
	}
}

// pollChanged reports whether anything that is polled has changed.
func (w *Watcher) pollChanged() bool {
	folder, _ := os.Stat(w.dir)
	replaced := (folder != nil || w.folder != nil) && !os.SameFile(folder, w.folder)
	links, others := w.links.refresh(), w.others.refresh()
	return replaced || links || others
}

func cannotWatch(dir string, err error) error {
	if err == nil || errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return nil // the build reports a folder that it cannot read
	}
	return fmt.Errorf("cannot watch %s: %w; close other watchers, or raise the system's limit on them", dir, err)
}

func (w *Watcher) addTree(top string) error {
	return fs.WalkDir(os.DirFS(top), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err == nil && entry.Type()&fs.ModeSymlink != 0 && !project.Ignored(name):
			w.addLink(filepath.Join(top, name))
			return nil
		case err != nil || !entry.IsDir():
			return cannotWatch(top, err)
		case name != "." && project.Ignored(name):
			return fs.SkipDir
		}
		return cannotWatch(top, w.events.Add(filepath.Join(top, name)))
	})
}

// Close stops watching.
func (w *Watcher) Close() error {
	if w.events == nil {
		return nil
	}
	return w.events.Close()
}

// Next waits for a burst of changes, and returns their paths in the project.
func (w *Watcher) Next(ctx context.Context) ([]string, error) {
	var changed []string
	rewatch := false
	var rested, overdue <-chan time.Time
	polls := time.NewTicker(pollEvery)
	defer polls.Stop()
	done := func() ([]string, error) {
		if rewatch || slices.Contains(changed, Everything) {
			return changed, w.restart()
		}
		return changed, nil
	}
	for {
		var name string
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-rested:
			return done()
		case <-overdue:
			return done()
		case <-polls.C:
			if !w.pollChanged() {
				continue
			}
			name = Everything
		case err := <-w.events.Errors:
			if !errors.Is(err, fsnotify.ErrEventOverflow) && cannotWatch(w.dir, err) != nil {
				return nil, cannotWatch(w.dir, err)
			}
			name = Everything
		case event := <-w.events.Events:
			if name = w.source(event); name == "" {
				continue
			}
			// A link, and a folder that has moved, can change what any watch covers.
			if info, err := os.Lstat(event.Name); err == nil && !info.Mode().IsRegular() {
				rewatch = true
			}
		}
		if !slices.Contains(changed, name) {
			changed = append(changed, name)
		}
		if rested = time.After(quiet); overdue == nil {
			overdue = time.After(longest)
		}
	}
}

// source gives the path of an event's file in the project, or "" if a build would not read it.
func (w *Watcher) source(event fsnotify.Event) string {
	name, err := filepath.Rel(w.dir, event.Name)
	if name = filepath.ToSlash(name); name == "." && event.Has(fsnotify.Remove|fsnotify.Rename) {
		return Everything
	}
	top, _, _ := strings.Cut(name, "/")
	if err != nil || event.Op == fsnotify.Chmod || project.Ignored(name) || !slices.Contains(project.Sources, top) {
		return ""
	}
	return name
}
