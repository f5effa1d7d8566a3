// Package playgroundapi is the module of the playground and the calculators.
package playgroundapi

import (
	"github.com/brokerlab-dev/brokerlab/internal/ui/playground"
	"github.com/brokerlab-dev/brokerlab/internal/ui/playground/editor"
	"github.com/brokerlab-dev/brokerlab/wasm/internal/pageapi"
)

// Operations returns the module's operations.
func Operations() pageapi.Operations {
	s := new(playground.Session)
	return pageapi.Operations{
		"tool":      pageapi.Typed(answerTool),
		"edit":      pageapi.Typed(edit),
		"report":    inSession(s, s.Report),
		"verify":    inSession(s, s.Verify),
		"frame":     inSession(s, s.Frame),
		"life":      inSession(s, s.Life),
		"compare":   inSession(s, s.Compare),
		"sweep":     inSession(s, s.Sweep),
		"size":      inSession(s, s.Size),
		"size_form": inSession(s, s.SizeForm),
		"export":    inSession(s, s.Export),
		"open":      inSession(s, s.Open),
	}
}

func edit(a *pageapi.API, request editor.Request) (*editor.Edited, error) {
	return editor.Edit(a.Brokers, request)
}

func inSession[Request, Reply any](s *playground.Session, method func(Request) (Reply, error)) pageapi.Operation {
	return pageapi.Typed(func(a *pageapi.API, request Request) (Reply, error) {
		s.Brokers, s.Progress = a.Brokers, a.Progress
		return method(request)
	})
}
