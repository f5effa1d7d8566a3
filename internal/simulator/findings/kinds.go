package findings

import (
	"maps"
	"slices"
	"strings"
)

// Kind is one sort of finding. Its ID is what `expect` and scripts refer to.
type Kind struct {
	ID, Severity string
	// Guide is the section that explains it, relative to the site's root.
	Guide   string
	Summary string
	// Audit is true of a kind that only an audit reports, and never a run.
	Audit bool
}

// IsAboutSettings is true of a kind that says how a broker takes a setting, and not what happened in a run.
func (k *Kind) IsAboutSettings() bool { return k.Guide == UnsupportedSetting.Guide }

// The severities of a finding.
const (
	Serious = "serious"
	Warning = "warning"
	Note    = "note"
)

var severities = []string{Serious, Warning, Note}

// registry holds every kind by its id. Each is declared in the file that detects it.
var registry = map[string]*Kind{}

func declare(id, severity, guide, section, summary string) *Kind {
	if registry[id] != nil {
		panic("the finding " + id + " is declared twice")
	}
	registry[id] = &Kind{ID: id, Severity: severity, Guide: "guides/" + guide + ".html#" + section, Summary: summary}
	return registry[id]
}

// DeclareAudit adds a kind that only an audit reports. It is for the value of a package-level variable.
func DeclareAudit(id, severity, guide, section, summary string) *Kind {
	k := declare(id, severity, guide, section, summary)
	k.Audit = true
	return k
}

// Lookup returns the kind with this id, or nil.
func Lookup(id string) *Kind { return registry[id] }

// Kinds lists every sort of finding, by id.
func Kinds() []*Kind {
	return slices.SortedFunc(maps.Values(registry), func(a, b *Kind) int { return strings.Compare(a.ID, b.ID) })
}
