package generator

import (
	"path"
	"slices"

	"github.com/brokerlab-dev/brokerlab/generator/internal/project"
)

const builtInGlossary = project.Content + "/guides/glossary.md"

// includesGuides reports whether the site has the built-in guides. A team that
// sets site_url gets them unless it says otherwise, because its findings link there.
func (s *site) includesGuides() bool {
	if wanted := s.settings.Include.Guides; wanted != nil {
		return *wanted
	}
	return s.team.SiteURL != ""
}

// includedFiles lists the built-in pages that the settings ask for.
func (s *site) includedFiles() (files []string) {
	if !s.includesGuides() {
		if s.settings.Include.Glossary {
			return []string{builtInGlossary}
		}
		return nil
	}
	folders := []string{"guides", "tools", "compare"}
	if s.settings.Include.Systems {
		folders = append(folders, "systems")
	}
	for _, folder := range folders {
		found, _ := project.Walk(s.sources.BuiltIn, path.Join(project.Content, folder)) // Built-in files can always be read.
		files = append(files, found...)
	}
	return slices.DeleteFunc(files, func(file string) bool { return !project.IsPage(file) })
}

// builtInSections returns the order of the built-in guides' sections.
func (s *site) builtInSections() []string {
	if !s.includesGuides() {
		return nil
	}
	return project.BuiltInSettings(s.sources.BuiltIn).Sections
}
