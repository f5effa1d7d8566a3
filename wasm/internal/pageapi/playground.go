package pageapi

import (
	"github.com/brokerlab-dev/brokerlab/internal/ui/playground"
	"github.com/brokerlab-dev/brokerlab/internal/ui/playground/editor"
)

var playgroundOps = operations{
	"edit":    typed(func(a *API, request editor.Request) (*editor.Edited, error) { return editor.Edit(a.Brokers, request) }),
	"report":  inSession((*playground.Session).Report),
	"verify":  inSession((*playground.Session).Verify),
	"frame":   inSession((*playground.Session).Frame),
	"life":    inSession((*playground.Session).Life),
	"compare": inSession((*playground.Session).Compare),
	"sweep":   inSession((*playground.Session).Sweep),
	"export":  inSession((*playground.Session).Export),
	"open":    inSession((*playground.Session).Open),
	"audit":   inSession((*playground.Session).Audit),
}

func inSession[Request, Reply any](f func(*playground.Session, Request) (Reply, error)) operation {
	return typed(func(a *API, request Request) (Reply, error) {
		a.playground.Brokers, a.playground.Progress = a.Brokers, a.Progress
		return f(&a.playground, request)
	})
}
