package demoapi

import (
	"encoding/json"
	"io/fs"
	"strconv"
	"testing"

	"github.com/brokerlab-dev/brokerlab"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog/catalogtest"
	"github.com/brokerlab-dev/brokerlab/internal/ui/demo"
	"github.com/brokerlab-dev/brokerlab/wasm/internal/pageapi"
)

// BenchmarkMove is Go's part of moving a demo's control.
func BenchmarkMove(b *testing.B) {
	for _, c := range []struct{ name, view, path string }{
		{"home-fan-out", "flow", "groups.eu-orders.workers"}, {"home-retry", "timeline", "groups.billing.max_deliveries"},
	} {
		b.Run(c.name, func(b *testing.B) {
			source, err := fs.ReadFile(brokerlab.Files, "content/scenarios/"+c.name+".yaml")
			if err != nil {
				b.Fatal(err)
			}
			api := pageapi.API{Operations: Operations(), Brokers: catalogtest.BuiltIn(b)}
			d := demo.Demo{Source: string(source), View: c.view, Controls: []demo.Control{{Path: c.path}}}
			for move := 0; b.Loop(); move++ {
				request, _ := json.Marshal(demoRequest{d, demo.Reader{Moved: map[string]string{c.path: strconv.Itoa(2 + move%(2*mostKept))}}})
				api.Call("demo", request)
			}
		})
	}
}
