package pageapi

import "github.com/brokerlab-dev/brokerlab/internal/ui/demo"

var demoOps = operations{"demo": typed(drawDemo)}

type demoRequest struct {
	Demo  demo.Demo         `json:"demo"`
	Moved map[string]string `json:"moved"`
}

func drawDemo(a *API, request demoRequest) (*demo.Drawing, error) {
	return request.Demo.Draw(a.Brokers, request.Moved)
}
