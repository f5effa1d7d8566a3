// Package clusters_test checks the simulator against real clusters.
// docs/conformance-clusters.md describes the method and the flags.
package clusters_test

import (
	"flag"
	"os"
	"testing"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/cluster"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/servers"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/suite"
)

var (
	only  = flag.String("scenarios", "", "run the scenarios whose names match this `pattern`, in place of the short subset")
	write = flag.Bool("report", false, "write what was run into content/evidence/clusters.json")
)

func folder(t *testing.T) *suite.Folder {
	t.Helper()
	f, err := suite.ReadFolder(os.DirFS("."), "clusters.json", cluster.Figures)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestScenarios(t *testing.T) {
	f := folder(t)
	tests, err := f.Choose(*only)
	if err != nil {
		t.Fatal(err)
	}
	var order []cluster.Setup
	sharing := map[cluster.Setup][]suite.Test{}
	for _, test := range tests {
		setup, err := cluster.SetupOf(test.Parsed)
		if err != nil {
			t.Fatalf("%s: %v", test.Name, err)
		}
		if sharing[setup] == nil {
			order = append(order, setup)
		}
		test.Setup = setup.Describe()
		sharing[setup] = append(sharing[setup], test)
	}
	for _, setup := range order {
		for i, err := range suite.CheckTogether(t.Context(), sharing[setup], cluster.Run) {
			test := sharing[setup][i]
			t.Run(test.Name, func(t *testing.T) {
				if err != nil {
					t.Fatal(err)
				}
				if err := test.Verdict(); err != nil {
					t.Error(err)
				}
				if !*write {
					return
				}
				if err := f.Save(test, servers.Describe(setup.Server)); err != nil {
					t.Error(err)
				}
			})
		}
	}
}

func TestReportHoldsTheScenarios(t *testing.T) {
	names, err := folder(t).Unrecorded(os.DirFS("../.."))
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range names {
		t.Errorf("the report is not of today's %s; run `make -C conformance report-clusters SCENARIOS=%[1]s`", name)
	}
}
