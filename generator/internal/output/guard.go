package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// manifest lists the files that builds wrote, one a line.
const manifest = ".brokerlab-files"

// resolve makes a path absolute and follows the links in the part that exists.
func resolve(name string) (string, error) {
	name, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	resolved, err := filepath.EvalSymlinks(name)
	if errors.Is(err, fs.ErrNotExist) && !exists(name) && name != filepath.Dir(name) {
		parent, err := resolve(filepath.Dir(name))
		return filepath.Join(parent, filepath.Base(name)), err
	}
	return resolved, err
}

// within compares files as well as names, since some file systems ignore case.
func within(inner, outer string) bool {
	outerInfo, _ := os.Stat(outer)
	for ; inner != outer; inner = filepath.Dir(inner) {
		if info, err := os.Stat(inner); err == nil && os.SameFile(info, outerInfo) {
			return true
		}
		if inner == filepath.Dir(inner) {
			return false
		}
	}
	return true
}

func (f *Folder) refuse(why string) error {
	return diag.Problem{
		What:   fmt.Sprintf("refusing to write to %s: %s", f.given, why),
		Remedy: "give --out a new or empty folder",
	}
}

func (f *Folder) refuseSources(project string, sources []string) error {
	project, err := resolve(project)
	if err != nil {
		return err
	}
	if within(project, f.dir) {
		return f.refuse("it holds the sources")
	}
	for _, name := range sources {
		source, err := resolve(filepath.Join(project, name))
		if err != nil {
			return err
		}
		if within(f.dir, source) || within(source, f.dir) {
			return f.refuse("it overlaps the sources in " + name + "/")
		}
	}
	return nil
}

// contents is what the output folder holds now.
type contents struct {
	built map[string]bool
	// foreign is true if anything there is not a build's, such as .git.
	foreign bool
}

// harmless may lie in a folder that counts as empty.
var harmless = map[string]bool{".git": true, ".gitignore": true, ".gitkeep": true, ".DS_Store": true}

func (f *Folder) scan() (contents, error) {
	c := contents{built: map[string]bool{}}
	if info, err := os.Stat(f.dir); errors.Is(err, fs.ErrNotExist) {
		return c, nil
	} else if err == nil && !info.IsDir() {
		return c, f.refuse("it is a file")
	}
	list, err := os.ReadFile(filepath.Join(f.dir, manifest))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return c, err
	}
	isSite := err == nil
	folders := map[string]bool{".": true}
	for line := range strings.Lines(string(list)) {
		if name := strings.TrimRight(line, "\r\n"); fs.ValidPath(name) && name != "." {
			c.built[name] = true
			for dir := path.Dir(name); !folders[dir]; dir = path.Dir(dir) {
				folders[dir] = true
			}
		}
	}
	err = fs.WalkDir(os.DirFS(f.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && folders[name], entry.Type().IsRegular() && (c.built[name] || name == manifest):
			return nil
		case !isSite && !harmless[name]:
			return f.refuse("it holds " + name + ", which no build wrote")
		case folders[name]:
			return f.refuse(name + " is no longer the folder that a build wrote")
		}
		c.foreign = true
		delete(c.built, name)
		if entry.IsDir() {
			return fs.SkipDir
		}
		return nil
	})
	return c, err
}
