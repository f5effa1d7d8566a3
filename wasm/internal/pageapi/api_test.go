package pageapi_test

import (
	"strings"
	"testing"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog/catalogtest"
	"github.com/brokerlab-dev/brokerlab/wasm/internal/pageapi"
)

func TestAFaultComesBackAsProblems(t *testing.T) {
	brokers := catalogtest.BuiltIn(t)
	demos := &pageapi.API{Operations: modules["demo"](), Brokers: brokers}
	tools := &pageapi.API{Operations: modules["playground"](), Brokers: brokers}
	for _, c := range []struct {
		api               *pageapi.API
		op, request, want string
	}{
		{&pageapi.API{}, "run", `{}`, `call \"load\" first`},
		{demos, "fly", `{}`, "no operation"},
		{demos, "run", `{"source": 1}`, "reading the request"},
		{demos, "run", `{"source": "broker: sqs\ngrups: []"}`, `"line":2`},
		{tools, "tool", `{"tool": {"name": "cots"}}`, "cost"},
		{demos, "demo", `{"demo": {"view": "pie"}}`, "flow or timeline"},
	} {
		if got := string(c.api.Call(c.op, []byte(c.request))); !strings.HasPrefix(got, `{"problems":`) || !strings.Contains(got, c.want) {
			t.Errorf("%s %s: got %s, want problems with %s", c.op, c.request, got, c.want)
		}
	}
}
