// Package clients_test checks the simulator against real client libraries and
// frameworks. docs/conformance-clusters.md describes the method and the flags.
package clients_test

import (
	"context"
	"flag"
	"os"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/clients"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/servers"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/suite"
	"github.com/brokerlab-dev/brokerlab/internal/model/evidence"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

const record = "clients.json"

var (
	only   = flag.String("scenarios", "", "run the scenarios whose names match this `pattern`, in place of the short subset")
	write  = flag.Bool("report", false, "write what was run into content/evidence/"+record)
	atOnce = flag.Int("at-once", 3, "how many scenarios to run at once")
)

var pool servers.Pool

func TestMain(m *testing.M) { os.Exit(pool.Run(m)) }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func folder(t *testing.T) *suite.Folder {
	t.Helper()
	f, err := suite.ReadFolder(os.DirFS("."), record, clients.Figures)
	check(t, err)
	return f
}

func serverFor(t *testing.T, id string) *servers.Server {
	t.Helper()
	name, _ := servers.For(id)
	server, err := pool.Get(t.Context(), name)
	check(t, err)
	return server
}

func TestScenarios(t *testing.T) {
	f := folder(t)
	tests, err := f.Choose(*only)
	check(t, err)
	// Starting a broker or installing a library takes a whole core, so that comes first.
	for _, test := range tests {
		serverFor(t, test.Parsed.Broker)
		check(t, clients.Install(t.Context(), test.Parsed.Groups[0].Client))
	}
	var runs errgroup.Group
	runs.SetLimit(max(*atOnce, 1))
	for _, test := range tests {
		runs.Go(func() error {
			t.Run(test.Name, func(t *testing.T) {
				server := serverFor(t, test.Parsed.Broker)
				test.Setup = clients.Product(test.Parsed.Groups[0].Client)
				check(t, suite.Check(t.Context(), test.Scenario, func(ctx context.Context, s *scenario.Scenario) (*evidence.Outcome, error) {
					return clients.Run(ctx, server, s)
				}))
				if *write {
					check(t, f.Save(test, server))
				}
				check(t, test.Verdict())
			})
			return nil
		})
	}
	check(t, runs.Wait())
}

func TestReportHoldsTheScenarios(t *testing.T) {
	names, err := folder(t).Unrecorded(os.DirFS("../.."))
	check(t, err)
	for _, name := range names {
		t.Errorf("the report is not of today's %s; run `make -C conformance report-clients SCENARIOS=%[1]s`", name)
	}
}
