package imports

import (
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/brokerlab-dev/brokerlab/internal/importer/source"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/ui/playground"
)

// Files is what the reader opened. The page keeps them in memory only, as they may hold secrets.
type Files struct {
	// A file whose name has a slash was found in a folder.
	Files []playground.File `json:"files"`
	VHost string            `json:"vhost"`
}

// Candidates returns the names of those files in a folder that are worth reading.
func Candidates(names []string) []string {
	return slices.DeleteFunc(append([]string{}, names...), func(name string) bool { return !source.IsCandidate(name) && path.Base(name) != ".gitignore" })
}

// set gathers the files as the command does, so a folder's .gitignore holds here too.
func (f *Files) set() (*source.Set, error) {
	set, folders := &source.Set{}, fstest.MapFS{}
	for _, file := range f.Files {
		if strings.Contains(file.Name, "/") {
			folders[file.Name] = &fstest.MapFile{Data: file.Content}
		} else if err := set.Add(file.Name, file.Content); err != nil {
			return nil, err
		}
	}
	if len(folders) == 0 {
		return set, nil
	}
	return set, set.AddFolder(folders, "")
}

// title names the files and folders that were opened.
func (f *Files) title() string {
	var names []string
	for _, file := range f.Files {
		if name, _, _ := strings.Cut(file.Name, "/"); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if len(names) > 3 {
		return words.Plural(len(f.Files), "file")
	}
	return words.List(names)
}
