// Package importapi is the module of the importers and the audit. It is much the
// largest, and the playground loads it only to read a team's files or to audit.
package importapi

import (
	"github.com/brokerlab-dev/brokerlab/internal/ui/playground/imports"
	"github.com/brokerlab-dev/brokerlab/wasm/internal/pageapi"
)

// Operations returns the module's operations.
func Operations() pageapi.Operations {
	return pageapi.Operations{
		"candidates": pageapi.Typed(func(_ *pageapi.API, names []string) ([]string, error) { return imports.Candidates(names), nil }),
		"import": pageapi.Typed(func(a *pageapi.API, files imports.Files) (*imports.Imported, error) {
			return imports.Import(a.Brokers, files)
		}),
		"audit": pageapi.Typed(func(a *pageapi.API, request imports.AuditRequest) (*imports.Audited, error) {
			return imports.Audit(a.Brokers, request, a.Progress)
		}),
	}
}
