package pageapi

import "github.com/brokerlab-dev/brokerlab/internal/ui/figure"

var demoOps = operations{"demo": typed(drawDemo)}

type demoRequest struct {
	Demo  figure.Demo       `json:"demo"`
	Moved map[string]string `json:"moved"`
}

func drawDemo(a *API, request demoRequest) (*figure.Drawing, error) {
	return request.Demo.Draw(a.Brokers, request.Moved)
}
