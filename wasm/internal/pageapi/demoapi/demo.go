// Package demoapi is the first module, which a guide loads. Every reader waits
// for it, so it holds only what a demo needs; e2e/weight.spec.ts keeps its budget.
package demoapi

import (
	"reflect"
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/ui/demo"
	"github.com/brokerlab-dev/brokerlab/wasm/internal/pageapi"
)

// Operations returns the module's operations.
func Operations() pageapi.Operations {
	var kept keptDrawings
	return pageapi.Operations{
		"run":  pageapi.Typed(runScenario),
		"demo": pageapi.Typed(kept.draw),
		"demo_verify": pageapi.Typed(func(a *pageapi.API, request demoRequest) (demo.Parts, error) {
			drawing, err := kept.draw(a, request)
			if err != nil {
				return nil, err
			}
			return drawing.Verify()
		}),
		"demo_moment": pageapi.Typed(func(a *pageapi.API, request momentRequest) (demo.Parts, error) {
			drawing, err := kept.draw(a, request.demoRequest)
			if err != nil {
				return nil, err
			}
			return drawing.Moment(request.AtMS), nil
		}),
	}
}

type demoRequest struct {
	Demo demo.Demo `json:"demo"`
	demo.Reader
}

type momentRequest struct {
	demoRequest
	AtMS float64 `json:"at_ms"`
}

// mostKept is enough for the demos that one screen can show, so that playing them runs nothing again.
const mostKept = 4

type keptDrawing struct {
	request demoRequest
	drawing *demo.Drawing
}

// keptDrawings holds the latest drawings, oldest first.
type keptDrawings []keptDrawing

func (k *keptDrawings) draw(a *pageapi.API, request demoRequest) (*demo.Drawing, error) {
	kept := *k
	if i := slices.IndexFunc(kept, func(one keptDrawing) bool { return reflect.DeepEqual(one.request, request) }); i >= 0 {
		return kept[i].drawing, nil
	}
	drawing, err := request.Demo.Draw(a.Brokers, request.Reader)
	if err == nil {
		*k = append((*k)[max(len(kept)-mostKept+1, 0):], keptDrawing{request, drawing})
	}
	return drawing, err
}
