package project

import (
	"io/fs"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/weburl"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// SettingsFile is optional, and never falls back on the built-in one.
const SettingsFile = "content/site.yaml"

// Settings are the keys of SettingsFile.
type Settings struct {
	Title       string `yaml:"title"`
	Description string `yaml:"description"`
	Language    string `yaml:"language"`
	// BaseURL is where the site is published, unless --base-url says otherwise.
	BaseURL string `yaml:"base_url"`
	// EditURL followed by a file's path, such as content/index.md, edits it.
	EditURL string `yaml:"edit_url"`
	// Sections orders the navigation. Those left out follow, by name.
	Sections []string `yaml:"sections"`
	// Links is "warn" if a broken link is only a warning.
	Links string `yaml:"links" oneof:"strict|error warn|warning"`
	// Include adds built-in pages to the site.
	Include struct {
		// Guides is nil if the file does not say.
		Guides   *bool `yaml:"guides"`
		Glossary bool  `yaml:"glossary"`
		Systems  bool  `yaml:"systems"`
		Evidence bool  `yaml:"evidence"`
	} `yaml:"include"`
}

// Settings reads SettingsFile. Whatever could be read comes with any error.
func (p *Project) Settings() (Settings, error) {
	s := Settings{Language: "en"}
	if !p.Owns(SettingsFile) {
		return s, nil
	}
	src, err := ReadText(p.Own, SettingsFile)
	if err != nil {
		return s, err
	}
	f, err := yamlfile.Parse(diag.Pos{File: SettingsFile}, src, yamlfile.Ordinary)
	if err != nil {
		return s, err
	}
	f.Decode(f.Root, "the site's settings", &s)
	for key, address := range map[string]*string{"base_url": &s.BaseURL, "edit_url": &s.EditURL} {
		*address, err = weburl.Folder(*address)
		for _, problem := range diag.From(err) {
			f.Fail(yamlfile.Get(f.Root, key), problem.What, problem.Remedy)
		}
	}
	return s, f.Err()
}

// BuiltInSettings returns the settings of the built-in guide.
func BuiltInSettings(builtIn fs.FS) (s Settings) {
	if src, err := fs.ReadFile(builtIn, SettingsFile); err == nil {
		_ = yamlfile.Decode(SettingsFile, src, &s) // The tests build the guide, which checks the file.
	}
	return s
}
