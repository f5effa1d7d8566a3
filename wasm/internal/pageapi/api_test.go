package pageapi

import (
	"strings"
	"testing"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog/catalogtest"
)

func TestAFaultComesBackAsProblems(t *testing.T) {
	brokers := catalogtest.BuiltIn(t)
	loaded := &API{Brokers: brokers}
	for _, c := range []struct {
		api               *API
		op, request, want string
	}{
		{&API{}, "run", `{}`, `call \"load\" first`},
		{loaded, "fly", `{}`, "no operation"},
		{loaded, "run", `{"source": 1}`, "reading the request"},
		{loaded, "run", `{"source": "broker: sqs\ngrups: []"}`, `"line":2`},
		{loaded, "tool", `{"tool": {"name": "cots"}}`, "cost"},
		{loaded, "demo", `{"demo": {"view": "pie"}}`, "flow or timeline"},
	} {
		if got := string(c.api.Call(c.op, []byte(c.request))); !strings.HasPrefix(got, `{"problems":`) || !strings.Contains(got, c.want) {
			t.Errorf("%s %s: got %s, want problems with %s", c.op, c.request, got, c.want)
		}
	}
}
