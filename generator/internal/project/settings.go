package project

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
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
	// Include adds pages that are made from built-in data.
	Include struct {
		Systems  bool `yaml:"systems"`
		Evidence bool `yaml:"evidence"`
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
		*address, err = FolderURL(*address)
		for _, problem := range diag.From(err) {
			f.Fail(yamlfile.Get(f.Root, key), problem.What, problem.Remedy)
		}
	}
	return s, f.Err()
}

// FolderURL checks a web address or a path from the host's root, and ends it with a slash.
func FolderURL(address string) (string, error) {
	if address = strings.TrimSpace(address); address == "" {
		return "", nil
	}
	u, err := url.Parse(address)
	if err == nil && u.RawQuery == "" && u.Fragment == "" && u.User == nil && !strings.HasPrefix(u.Path, "//") {
		isWeb := (u.Scheme == "http" || u.Scheme == "https") && u.Host != ""
		if isWeb || u.Scheme == "" && u.Host == "" && strings.HasPrefix(u.Path, "/") {
			return strings.TrimSuffix(u.String(), "/") + "/", nil
		}
	}
	return "", diag.Problem{What: fmt.Sprintf("%q is not the address of a folder", address), Remedy: "write it like https://example.org/guide/"}
}
