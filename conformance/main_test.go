// Package conformance_test checks the simulator against real brokers.
// docs/conformance.md describes the method.
package conformance_test

import (
	"context"
	"flag"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/drivers"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/servers"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/suite"
	"github.com/brokerlab-dev/brokerlab/internal/model/evidence"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

var (
	only      = flag.String("brokers", "", "test only these broker `ids`, separated by commas")
	write     = flag.Bool("report", false, "write the results into "+evidence.Path)
	atOnce    = flag.Int("at-once", 12, "how many tests to run at once")
	firstSeed = flag.Uint64("first-seed", 1, "the seed of the first random scenario")
	seeds     = flag.Int("seeds", 4, "how many random scenarios to run on each broker")
)

var pool servers.Pool

func TestMain(m *testing.M) { os.Exit(pool.Run(m)) }

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func chosen(id string) bool { return *only == "" || slices.Contains(strings.Split(*only, ","), id) }

func serverFor(t *testing.T, id string) *servers.Server {
	t.Helper()
	name, _ := servers.For(id)
	return must(pool.Get(t.Context(), name))(t)
}

// runAll runs each broker's tests as subtests, several at once. Those that
// restart their server come last, and take it in turn.
func runAll(t *testing.T, all map[string][]*evidence.Scenario) {
	t.Helper()
	if len(all) == 0 {
		t.Fatalf("there are no tests for %q; give broker ids", *only)
	}
	if *write {
		must(suite.Today())(t) // The stamp is of the checkout as it is when the tests begin.
	}
	// A server that is starting takes a whole core, so all are up before the first test.
	running := map[string]*servers.Server{}
	for id := range all {
		running[id] = serverFor(t, id)
	}
	slots := make(chan struct{}, max(*atOnce, 1))
	for _, restarts := range []bool{false, true} {
		perServer := max(*atOnce/4, 1) // More would keep each other waiting.
		if restarts {
			perServer = 1
		}
		turns := map[*servers.Server]chan struct{}{}
		for _, server := range running {
			turns[server] = make(chan struct{}, perServer)
		}
		var tests sync.WaitGroup
		for id, scenarios := range all {
			for _, c := range scenarios {
				if drivers.Restarts(must(scenario.Parse(c.Name, []byte(c.Source)))(t)) != restarts {
					continue
				}
				tests.Go(func() {
					turn := turns[running[id]]
					turn <- struct{}{}
					slots <- struct{}{}
					defer func() { <-slots; <-turn }()
					t.Run(id+"/"+c.Name, func(t *testing.T) { runOne(t, running[id], c, restarts) })
				})
			}
		}
		tests.Wait()
	}
}

func runOne(t *testing.T, server *servers.Server, c *evidence.Scenario, restarts bool) {
	if restarts && server.External {
		server = must(servers.StartOwn(t.Context(), server.Name))(t)
		defer func() { must(server, server.Stop())(t) }()
	}
	err := suite.Rules{AllowLateness: !*write}.Check(t.Context(), c, func(ctx context.Context, s *scenario.Scenario) (*evidence.Outcome, error) {
		return drivers.Run(ctx, server, s)
	})
	for i, a := range c.Attempts {
		switch {
		case a.Error != "":
			t.Logf("attempt %d (stall: %d ms): %s", i+1, a.StallMS, a.Error)
		case !a.Agrees():
			t.Logf("attempt %d (stall: %d ms, slowest request: %d ms): %v", i+1, a.StallMS, a.Real.SlowestRequestMS, a.Differing)
		}
	}
	if err != nil {
		t.Fatalf("%v\n%s", err, c.Source)
	}
	if !c.Agrees() && c.Reason == "" {
		t.Errorf("the simulator disagrees with the broker on:\n%s", c.Source)
	}
}

// record changes a broker's part of the report.
func record(t *testing.T, id string, change func(*evidence.Broker)) {
	t.Helper()
	server, client := serverFor(t, id), must(suite.Client(id, "go.mod"))(t)
	err := suite.Update(path.Base(evidence.Path), id, func(b *evidence.Broker) {
		suite.NameServer(b, server)
		b.Client = client
		change(b)
	})
	if err != nil {
		t.Fatal(err)
	}
}
