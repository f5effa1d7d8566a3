// Package team reads brokerlab.yaml, which holds a team's settings for every
// command, and finds the broker files of the project that a file belongs to.
package team

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/overlay"
	"github.com/brokerlab-dev/brokerlab/internal/text/weburl"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

const brokersDir = "content/brokers"

// FileNames are the names that the file may have.
var FileNames = []string{"brokerlab.yaml", "brokerlab.yml"}

// IsFile reports whether a path names a team's settings, and so is not a scenario or a topology.
func IsFile(path string) bool { return slices.Contains(FileNames, filepath.Base(path)) }

// Settings are what holds for the files in one folder.
type Settings struct {
	// File is the path of brokerlab.yaml, or "" if there is none.
	File string
	// Brokers is the broker data, with the team's defaults.
	Brokers *catalog.Catalog
	// Accept lists the audit findings that the team has accepted, as ID or ID:GROUP.
	Accept []string
	// SiteURL is where the team's guide is published. It is empty or ends with a slash.
	SiteURL string
}

// URL returns the address of a page of the guide, given its path from the site's root.
func (s *Settings) URL(page string) string {
	if page == "" {
		return ""
	}
	return s.SiteURL + page
}

// For returns the settings for a file or a folder. builtIn holds the built-in broker files.
func For(path string, builtIn fs.FS) (*Settings, error) {
	brokers := func() (*catalog.Catalog, error) { return catalog.LoadLazily(builtIn, brokersDir) }
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		path = filepath.Dir(path)
	}
	if project := findProject(path); project != "" {
		brokers = func() (*catalog.Catalog, error) { return loadProject(project, builtIn) }
	}
	data, err := brokers()
	if err != nil {
		return nil, err
	}
	return Read(Find(path), data)
}

// Folders lists dir and each folder above it. They are relative paths if dir is one.
func Folders(dir string) []string {
	folders := []string{dir}
	for abs, err := filepath.Abs(dir); err == nil && abs != filepath.Dir(abs); abs = filepath.Dir(abs) {
		folders = append(folders, filepath.Join(folders[len(folders)-1], ".."))
	}
	return folders
}

// Find returns the path of the brokerlab.yaml in dir or the nearest folder above it, or "".
func Find(dir string) string {
	for _, folder := range Folders(dir) {
		if file := fileIn(folder); file != "" {
			return file
		}
	}
	return ""
}

func fileIn(dir string) string {
	for _, name := range FileNames {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			return filepath.Join(dir, name)
		}
	}
	return ""
}

// findProject returns the nearest folder at or above dir that has broker files
// of its own. An unrelated folder could have a content/brokers too, so dir must
// be inside that content/, or the folder must have one of our settings files.
func findProject(dir string) string {
	below := ""
	for _, folder := range Folders(dir) {
		if info, err := os.Stat(filepath.Join(folder, brokersDir)); err == nil && info.IsDir() {
			_, err := os.Stat(filepath.Join(folder, "content", "site.yaml"))
			if below == "content" || err == nil || fileIn(folder) != "" {
				return folder
			}
		}
		abs, _ := filepath.Abs(folder) // If this fails, Folders has only one entry.
		below = filepath.Base(abs)
	}
	return ""
}

func loadProject(dir string, builtIn fs.FS) (*catalog.Catalog, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	brokers, err := catalog.Load(overlay.FS{Own: root.FS(), BuiltIn: builtIn}, brokersDir)
	if err == nil {
		return brokers, nil
	}
	problems := diag.From(err)
	for i, problem := range problems {
		if problem.File != "" {
			problems[i].File = filepath.Join(dir, problem.File)
		}
	}
	return nil, problems
}

// Read reads a brokerlab.yaml and applies it to the broker data. An empty path
// gives no settings. What could be read is returned even with an error.
func Read(path string, brokers *catalog.Catalog) (*Settings, error) {
	s := &Settings{File: path, Brokers: brokers}
	if path == "" {
		return s, nil
	}
	src, err := readFile(path)
	if err != nil {
		return s, diag.Problem{Pos: diag.Pos{File: path}, What: "cannot read this: " + err.Error(), Remedy: "make it a readable file, or remove it"}
	}
	f, err := yamlfile.Parse(diag.Pos{File: path}, src, yamlfile.Ordinary)
	if err != nil {
		return s, err
	}
	var keys struct {
		Defaults yamlfile.Node `yaml:"defaults"`
		Accept   []string      `yaml:"accept"`
		SiteURL  string        `yaml:"site_url"`
	}
	f.Decode(f.Root, "the team's settings", &keys)
	s.Accept = keys.Accept
	if s.SiteURL, err = weburl.Folder(keys.SiteURL); err != nil || strings.HasPrefix(s.SiteURL, "/") {
		s.SiteURL = ""
		f.Fail(yamlfile.Get(f.Root, "site_url"), yamlfile.Quote(keys.SiteURL)+" is not the web address of a folder", "write it like https://guide.example.org/")
	}
	if defaults := readDefaults(f, brokers); len(defaults) > 0 {
		s.Brokers = brokers.WithTeam(defaults)
	}
	return s, f.Err()
}

// readFile refuses a pipe or a device, which could block for ever, and a file too large to parse.
func readFile(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > yamlfile.MaxBytes) {
		return nil, errors.New("it is not an ordinary file of at most 2 MiB")
	}
	src, err := os.ReadFile(path)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return src, err
}
