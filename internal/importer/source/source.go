// Package source holds the files of one import. It is the readers' only way to a file, so nothing
// outside the paths that the user gave can be read.
//
// All files share one range of line numbers, as in go/token. A node's line therefore tells its
// file too, and a reader can build one tree from several files without losing any position.
package source

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// The limits on what an import reads.
const (
	// MaxFileBytes is above the limit on a scenario, as a Terraform plan is mostly about other things.
	MaxFileBytes = 16 << 20
	// MaxFiles and MaxTotalBytes count the files whose names say that they may be configuration.
	MaxFiles      = 20_000
	MaxTotalBytes = 256 << 20
	// MaxEntries counts all files and folders that a walk meets.
	MaxEntries = 500_000
)

// File is one file that may be read.
type File struct {
	// Name is the path as the user would write it, with forward slashes.
	Name string
	// Named is true if the user gave this file, and false if it was found in a folder.
	Named bool
	// Included is true once another file has taken it in. It is then a part of that file, and no topology by itself.
	Included bool

	size int64
	load func() ([]byte, error)
	// firstLine is the number of the line before its first, among those of all files.
	firstLine int
	raw, text []byte
	err       error
	loaded    bool
	documents *parsed
}

// Dir returns the folder that holds the file.
func (f *File) Dir() string { return path.Dir(f.Name) }

// Start returns the position of the file as a whole.
func (f *File) Start() diag.Pos { return diag.Pos{File: f.Name, Line: 1, Column: 1} }

// Line turns a line of this file into a line of the set, for a node that a reader makes itself.
func (f *File) Line(own int) int { return f.firstLine + own }

// Set is the files of one import. Its zero value is empty.
type Set struct {
	// Files are in the order in which they were given or found.
	Files []*File
	// Skipped tells of what a walk passed over although it may concern messaging.
	Skipped diag.List

	byName  map[string]*File
	byLine  []*File
	lines   int
	bytes   int64
	entries int
}

// Single returns a set of one named file.
func Single(name string, content []byte) *Set {
	s := &Set{}
	_ = s.Add(name, content) // one file cannot pass the limits on a set
	return s
}

// Add adds a file that the user named.
func (s *Set) Add(name string, content []byte) error {
	return s.add(&File{Name: name, Named: true, size: int64(len(content)), load: func() ([]byte, error) { return content, nil }})
}

func (s *Set) add(f *File) error {
	if same := s.byName[path.Clean(f.Name)]; same != nil {
		same.Named = same.Named || f.Named
		return nil
	}
	if s.byName == nil {
		s.byName = map[string]*File{}
	}
	s.byName[path.Clean(f.Name)], s.Files = f, append(s.Files, f)
	if f.size <= MaxFileBytes {
		s.bytes += f.size
	}
	switch {
	case len(s.Files) > MaxFiles:
		return pastLimit(fmt.Sprintf("%d configuration files", MaxFiles))
	case s.bytes > MaxTotalBytes:
		return pastLimit(fmt.Sprintf("%d MiB of configuration files", MaxTotalBytes>>20))
	}
	return nil
}

func pastLimit(limit string) error {
	return diag.List{{What: "these paths hold more than the limit of " + limit, Remedy: "name only the folders that concern messaging", TooLarge: true}}
}

// AddFound adds a file as if it had been found in a folder, so that it is passed over if it is unrelated.
func (s *Set) AddFound(name string, content []byte) error {
	if !IsCandidate(name) || slices.ContainsFunc(strings.Split(name, "/"), skipped) {
		return nil
	}
	return s.add(&File{Name: name, size: int64(len(content)), load: func() ([]byte, error) { return content, nil }})
}

// IsLone reports whether the set is one file that the user named.
func (s *Set) IsLone() bool { return len(s.Files) == 1 && s.Files[0].Named }

// Find returns the file at a path, or nil if it is not among those given.
func (s *Set) Find(name string) *File { return s.byName[path.Clean(name)] }

// Text returns a file as UTF-8 with LF line ends. The error is a diag.List.
func (s *Set) Text(f *File) ([]byte, error) {
	if f.loaded {
		return f.text, f.err
	}
	f.loaded = true
	if f.size > MaxFileBytes {
		what := fmt.Sprintf("the file is larger than the limit of %d MiB", MaxFileBytes>>20)
		f.err = diag.List{{Pos: f.Start(), What: what, Remedy: "check that it is the right file, or split it", TooLarge: true}}
	} else if f.raw, f.err = f.load(); f.err != nil {
		f.err = diag.List{{Pos: f.Start(), What: "the file cannot be read: " + reason(f.err), Remedy: "check its permissions"}}
	} else if f.text, f.err = yamlfile.Text(f.Name, f.raw); f.err != nil && path.Ext(f.Name) == ".properties" {
		// Java reads these as Latin-1. Only comments and labels use its letters, and neither is read.
		f.text, f.err = yamlfile.Text(f.Name, bytes.ToValidUTF8(f.raw, []byte("?")))
	}
	f.firstLine, s.byLine = s.lines, append(s.byLine, f)
	s.lines += strings.Count(string(f.text), "\n") + 2
	return f.text, f.err
}

// Raw returns a file's bytes as they are stored, or nil if it cannot be read.
func (s *Set) Raw(f *File) []byte {
	_, _ = s.Text(f) // a file that is not text still has its bytes
	return f.raw
}

// FileOf returns the file that a node was read from, or nil for a node that has no line.
func (s *Set) FileOf(n *yamlfile.Node) *File {
	if n == nil || n.Line == 0 {
		return nil
	}
	return s.byLine[sort.Search(len(s.byLine), func(i int) bool { return s.byLine[i].firstLine >= n.Line })-1]
}

// Pos returns where a node is written. It is the zero position for a node that has no line.
func (s *Set) Pos(n *yamlfile.Node) diag.Pos {
	f := s.FileOf(n)
	if f == nil {
		return diag.Pos{}
	}
	return diag.Pos{File: f.Name, Line: n.Line - f.firstLine, Column: n.Column}
}
