package assets

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/generator/internal/assets/postlink"
)

const modulePath = "github.com/brokerlab-dev/brokerlab/"

// profile is the command's own. It makes the module a fifth faster, for 2% more bytes.
const profile = "cmd/brokerlab/default.pgo"

// sourceFiles maps a slash-separated path to its content.
type sourceFiles map[string][]byte

// moduleSources gathers a main package and the packages of ours that it imports, so
// that a change anywhere else leaves the cached module good.
func moduleSources(fsys fs.FS, mainDir string) (sourceFiles, error) {
	sources := sourceFiles{}
	for _, file := range []string{"go.mod", "go.sum", profile} {
		content, err := fs.ReadFile(fsys, file)
		if err != nil {
			return nil, err
		}
		sources[file] = content
	}
	for dirs, i := []string{mainDir}, 0; i < len(dirs); i++ {
		imported, err := sources.addPackage(fsys, dirs[i])
		if err != nil {
			return nil, err
		}
		for _, dir := range imported {
			if !slices.Contains(dirs, dir) {
				dirs = append(dirs, dir)
			}
		}
	}
	return sources, nil
}

// addPackage adds the files of one folder, and returns the folders that they import.
func (s sourceFiles) addPackage(fsys fs.FS, dir string) (imported []string, err error) {
	entries, err := fs.ReadDir(fsys, dir)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		file := path.Join(dir, entry.Name())
		if entry.IsDir() || strings.HasSuffix(file, "_test.go") {
			continue
		}
		if s[file], err = fs.ReadFile(fsys, file); err != nil {
			return nil, err
		}
		if path.Ext(file) != ".go" {
			continue
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), file, s[file], parser.ImportsOnly)
		if err != nil {
			return nil, err
		}
		for _, spec := range parsed.Imports {
			if own, ok := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), modulePath); ok {
				imported = append(imported, own)
			}
		}
	}
	return imported, nil
}

// digest names everything that decides what the module's bytes are.
func (s sourceFiles) digest(goVersion string) string {
	hash := sha256.New()
	fmt.Fprintln(hash, goVersion, buildFlags, postlink.Version)
	for _, file := range slices.Sorted(maps.Keys(s)) {
		fmt.Fprintln(hash, file, len(s[file]))
		hash.Write(s[file])
	}
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

func (s sourceFiles) writeTo(dir string) error {
	for file, content := range s {
		target := filepath.Join(dir, filepath.FromSlash(file))
		if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(target, content, 0o600); err != nil {
			return err
		}
	}
	return nil
}
