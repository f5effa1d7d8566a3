// Package conformance_test checks the simulator against running brokers.
// docs/conformance.md describes the method and the flags.
package conformance_test

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/servers"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/suite"
	"github.com/brokerlab-dev/brokerlab/internal/model/evidence"
)

var (
	only      = flag.String("brokers", "", "test only on these broker `ids`, separated by commas")
	write     = flag.Bool("report", false, "write what was run into "+evidence.Path)
	atOnce    = flag.Int("at-once", 12, "how many scenarios to run at once")
	replays   = flag.Int("replays", 7, "how often to run again a scenario that fails while the machine stalls")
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

// runAll runs each broker's scenarios as subtests, several at once, and calls
// judge on each that ran to its end.
func runAll(t *testing.T, all map[string][]*evidence.Scenario, judge func(t *testing.T, id string, c *evidence.Scenario)) {
	t.Helper()
	if len(all) == 0 {
		t.Fatalf("nothing is run on %q; give broker ids", *only)
	}
	// A server that is starting takes a whole core, so all are up before the first test.
	running := map[string]*servers.Server{}
	turns := map[*servers.Server]chan struct{}{}
	for id := range all {
		running[id] = serverFor(t, id)
		turns[running[id]] = make(chan struct{}, max(*atOnce/4, 1)) // more would keep each other waiting
	}
	slots := make(chan struct{}, max(*atOnce, 1))
	patience := suite.Patience{Replays: *replays, Lateness: !*write}
	var runs sync.WaitGroup
	for id, scenarios := range all {
		for _, c := range scenarios {
			runs.Go(func() {
				turn := turns[running[id]]
				turn <- struct{}{}
				slots <- struct{}{}
				defer func() { <-slots; <-turn }()
				t.Run(id+"/"+c.Name, func(t *testing.T) {
					if err := suite.Check(t.Context(), running[id], c, patience); err != nil {
						t.Fatalf("%v\n%s", err, c.Source)
					}
					if c.Replays > 0 {
						t.Logf("replays after a stall: %d", c.Replays)
					}
					judge(t, id, c)
				})
			})
		}
	}
	runs.Wait()
}

func requireAgreement(t *testing.T, _ string, c *evidence.Scenario) {
	t.Helper()
	for _, f := range evidence.Differing(c.Figures) {
		t.Error(f)
	}
}

// record, under -report, lets fill put each broker's tests into the report.
// A broker with a test that did not pass keeps its old record.
func record(t *testing.T, all map[string][]*evidence.Scenario, passed func(id string, c *evidence.Scenario) bool, fill func(*evidence.Broker)) {
	t.Helper()
	if !*write {
		return
	}
	report := must(evidence.Load(os.DirFS(".."), evidence.Path))(t)
	for id, scenarios := range all {
		if slices.ContainsFunc(scenarios, func(c *evidence.Scenario) bool { return c.Real == nil || !passed(id, c) }) {
			t.Errorf("the report of %s is unchanged, as not all of its scenarios were run and passed", id)
			continue
		}
		fill(must(suite.Record(report, id, serverFor(t, id), "go.mod"))(t))
	}
	if err := report.Write(filepath.Join("..", evidence.Path)); err != nil {
		t.Fatal(err)
	}
}
