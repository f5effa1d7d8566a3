// Package overlay lays a project's own files over the built-in ones.
package overlay

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
)

// FS has the files of Own, and those of BuiltIn for which Own has none of the same name.
type FS struct{ Own, BuiltIn fs.FS }

// Open opens the project's own file, or else the built-in one.
func (o FS) Open(name string) (fs.File, error) {
	file, err := o.Own.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return o.BuiltIn.Open(name)
	}
	return file, err
}

// ReadDir lists a folder of both layers.
func (o FS) ReadDir(name string) ([]fs.DirEntry, error) {
	own, err := fs.ReadDir(o.Own, name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	builtIn, builtInErr := fs.ReadDir(o.BuiltIn, name)
	if err != nil && builtInErr != nil {
		return nil, err
	}
	all := slices.Concat(own, builtIn)
	slices.SortStableFunc(all, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return slices.CompactFunc(all, func(a, b fs.DirEntry) bool { return a.Name() == b.Name() }), nil
}
