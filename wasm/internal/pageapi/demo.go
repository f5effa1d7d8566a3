package pageapi

import (
	"reflect"
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/ui/demo"
)

var demoOps = operations{
	"demo": typed(drawDemo),
	"demo_verify": typed(func(a *API, request demoRequest) (demo.Parts, error) {
		drawing, err := drawDemo(a, request)
		if err != nil {
			return nil, err
		}
		return drawing.Verify()
	}),
	"demo_moment": typed(func(a *API, request momentRequest) (demo.Parts, error) {
		drawing, err := drawDemo(a, request.demoRequest)
		if err != nil {
			return nil, err
		}
		return drawing.Moment(request.AtMS), nil
	}),
}

type demoRequest struct {
	Demo  demo.Demo         `json:"demo"`
	Moved map[string]string `json:"moved"`
}

type momentRequest struct {
	demoRequest
	AtMS float64 `json:"at_ms"`
}

// keptDemos is enough for the demos that one screen can show, so that playing them runs nothing again.
const keptDemos = 4

type keptDemo struct {
	request demoRequest
	drawing *demo.Drawing
}

func drawDemo(a *API, request demoRequest) (*demo.Drawing, error) {
	if i := slices.IndexFunc(a.demos, func(kept keptDemo) bool { return reflect.DeepEqual(kept.request, request) }); i >= 0 {
		return a.demos[i].drawing, nil
	}
	drawing, err := request.Demo.Draw(a.Brokers, request.Moved)
	if err == nil {
		a.demos = append(a.demos[max(len(a.demos)-keptDemos+1, 0):], keptDemo{request, drawing})
	}
	return drawing, err
}
