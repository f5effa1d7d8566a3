package project

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// MaxText is the most that a page, a template or an included file may hold.
const MaxText = 8 << 20

// confined is a project's folder. It leaves ignored files out of listings, and
// will not open a pipe or a device, which could block for ever.
type confined struct{ root fs.FS }

func (c confined) Stat(name string) (fs.FileInfo, error) { return fs.Stat(c.root, name) }

func (c confined) Open(name string) (fs.File, error) {
	info, err := c.Stat(name)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() && !info.Mode().IsRegular() {
		return nil, &fs.PathError{Op: "open", Path: name, Err: errors.New("not an ordinary file")}
	}
	return c.root.Open(name)
}

func (c confined) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(c.root, name)
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return Ignored(e.Name()) }), err
}

func unreadable(name string, err error) diag.Problem {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return diag.Problem{
		Pos:    diag.Pos{File: name},
		What:   "cannot read this: " + err.Error(),
		Remedy: "it has to be a readable file, or a relative link to one, inside the project",
	}
}

// Read returns a file's bytes. The error names the file.
func Read(fsys fs.FS, name string) ([]byte, error) {
	data, err := fs.ReadFile(fsys, name)
	if err != nil {
		return nil, unreadable(name, err)
	}
	return data, nil
}

// ReadText returns a file as UTF-8 with LF line ends.
func ReadText(fsys fs.FS, name string) ([]byte, error) {
	if info, err := fs.Stat(fsys, name); err == nil && info.Size() > MaxText {
		return nil, diag.Problem{Pos: diag.Pos{File: name}, What: fmt.Sprintf("this file is over %d MiB", MaxText>>20), Remedy: "split it"}
	}
	data, err := Read(fsys, name)
	if err != nil {
		return nil, err
	}
	return yamlfile.Text(name, data)
}

// Include resolves a name that a page gives for a file or folder below dir.
func Include(fsys fs.FS, dir, name string) (string, error) {
	full := path.Join(dir, name)
	if path.IsAbs(name) || strings.Contains(name, `\`) || !strings.HasPrefix(full, Content+"/") {
		return "", diag.Problem{What: fmt.Sprintf("%q is outside %s/", name, Content), Remedy: "give a path within " + dir + "/"}
	}
	_, err := fs.Stat(fsys, full)
	if errors.Is(err, fs.ErrNotExist) {
		known, _ := Walk(fsys, dir)
		for i := range known {
			known[i] = strings.TrimPrefix(known[i], dir+"/")
		}
		return "", diag.Problem{What: fmt.Sprintf("there is no %q in %s/", name, dir), Remedy: diag.Suggest(name, known)}
	}
	if err != nil {
		problem := unreadable(full, err)
		return "", diag.Problem{What: full + ": " + problem.What, Remedy: problem.Remedy}
	}
	return full, nil
}
