package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// extensions are those of the files that a reader may want, or that the user is told are not read.
var extensions = []string{
	".yaml", ".yml", ".json", ".template", ".properties", ".tf", ".tofu", ".tfvars", ".tpl", ".tftpl", ".bicep",
}

// IsCandidate reports whether a file's name says that it may be configuration.
func IsCandidate(name string) bool {
	name = strings.ToLower(path.Base(name))
	return slices.Contains(extensions, path.Ext(name)) || name == "serverless.ts" || name == "serverless.js"
}

// skipped reports whether a folder holds what tools wrote or downloaded, whatever git is told.
func skipped(folder string) bool {
	return folder == "node_modules" || slices.Contains([]string{".git", ".terraform", ".terragrunt-cache", ".serverless", ".aws-sam", ".venv"}, folder)
}

// AddFolder adds the files under the root of a file system, without reading them yet. Their names
// start with prefix. It leaves out what the folder's own .gitignore files name, and follows no link.
func (s *Set) AddFolder(folder fs.FS, prefix string) error { return s.walk(folder, prefix, nil, nil) }

func (s *Set) walk(folder fs.FS, prefix string, at []string, ignores []gitignore.Pattern) error {
	dir := path.Join(append([]string{"."}, at...)...)
	entries, err := fs.ReadDir(folder, dir)
	if err != nil {
		s.skip(path.Join(prefix, dir), "this folder cannot be read: "+reason(err), "check its permissions")
	}
	if s.entries += len(entries); s.entries > MaxEntries {
		return pastLimit(fmt.Sprintf("%d files and folders", MaxEntries))
	}
	if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == ".gitignore" && e.Type().IsRegular() }) {
		ignores = append(slices.Clip(ignores), readIgnores(folder, dir, at)...)
	}
	matcher := gitignore.NewMatcher(ignores)
	for _, entry := range entries {
		steps, name := append(slices.Clip(at), entry.Name()), path.Join(dir, entry.Name())
		switch {
		case entry.IsDir() && !skipped(entry.Name()) && !matcher.Match(steps, true):
			if err := s.walk(folder, prefix, steps, ignores); err != nil {
				return err
			}
		case entry.IsDir(), !IsCandidate(name), matcher.Match(steps, false):
		case !entry.Type().IsRegular():
			s.skip(path.Join(prefix, name), "this is a link or a special file, and is not read", "name its target if it concerns messaging")
		default:
			f := &File{Name: path.Join(prefix, name), load: func() ([]byte, error) { return readAtMost(folder, name) }}
			if info, err := entry.Info(); err == nil {
				f.size = info.Size()
			}
			if err := s.add(f); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Set) skip(name, what, remedy string) {
	s.Skipped = append(s.Skipped, diag.Problem{Pos: diag.Pos{File: name}, What: what, Remedy: remedy, Warning: true})
}

func readIgnores(folder fs.FS, dir string, at []string) (patterns []gitignore.Pattern) {
	raw, _ := readAtMost(folder, path.Join(dir, ".gitignore")) // like git, take a file that cannot be read as empty
	text, _ := yamlfile.Text("", raw)
	for line := range strings.SplitSeq(string(text), "\n") {
		if strings.TrimSpace(line) != "" && line[0] != '#' {
			patterns = append(patterns, gitignore.ParsePattern(line, at))
		}
	}
	return patterns
}

func readAtMost(folder fs.FS, name string) ([]byte, error) {
	file, err := folder.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, MaxFileBytes))
}

// reason returns an error without the path, which the position gives already.
func reason(err error) string {
	if inner := (*fs.PathError)(nil); errors.As(err, &inner) {
		err = inner.Err
	}
	return err.Error()
}
