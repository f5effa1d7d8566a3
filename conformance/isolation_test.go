package conformance_test

import (
	"os/exec"
	"strings"
	"testing"
)

func TestDriversCannotSeeTheSimulator(t *testing.T) {
	imports := must(exec.CommandContext(t.Context(), "go", "list", "-deps", "./internal/drivers").Output())(t)
	for path := range strings.FieldsSeq(string(imports)) {
		inside, ours := strings.CutPrefix(path+"/", "github.com/brokerlab-dev/brokerlab/")
		if ours && (inside == "" || strings.HasPrefix(inside, "internal/simulator/") || inside == "sim/" || inside == "internal/model/catalog/") {
			t.Errorf("the drivers depend on %s, which holds the simulator or its data", path)
		}
	}
}
