package simulator_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
)

var update = flag.Bool("update", false, "rewrite the golden traces")

// Each file of testdata/traces holds a short scenario for one mechanism of the
// engine, a line of dashes, and every event of its run. The traces guard against
// change and do not say what is right: after -update, read the difference.
func TestGoldenTraces(t *testing.T) {
	const divider = "----\n"
	files, _ := filepath.Glob("testdata/traces/*.txt")
	if len(files) == 0 {
		t.Fatal("no traces were found")
	}
	for _, file := range files {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".txt"), func(t *testing.T) {
			want, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			text, _, _ := strings.Cut(string(want), divider)
			got := []byte(text + divider)
			play(t, text, simulator.Options{Observe: func(e *result.Event) { got = append(got, traceLine(e)...) }})
			if *update {
				if err := os.WriteFile(file, got, 0o644); err != nil {
					t.Fatal(err)
				}
			} else if changes := diff.Diff(file, want, "this run", got); changes != nil {
				t.Errorf("the trace has changed; if it should, run go test ./internal/simulator -update\n%s", changes)
			}
		})
	}
}

// traceLine writes an event as its time, its place, its kind and its details.
func traceLine(e *result.Event) string {
	var details []string
	add := func(given bool, format string, args ...any) {
		if given {
			details = append(details, fmt.Sprintf(format, args...))
		}
	}
	place := e.Group
	switch {
	case e.Worker > 0:
		place += fmt.Sprint("/", e.Worker)
	case place == "":
		place = e.Topic
	}
	// What never changes about a copy is said once, when it is made.
	first := e.Copy == 0 || e.Kind == "copy"
	add(e.Message > 0, "message %d", e.Message)
	add(e.Copy > 0 && e.Copy != e.Message, "copy %d", e.Copy)
	add(e.Producer > 0, "producer %d", e.Producer)
	add(first && e.Group != "" && e.Topic != "", "from %s", e.Topic)
	add(first && e.Key != "", "key %s", e.Key)
	add(first && e.Partition > 0, "partition %d", e.Partition)
	add(e.Attempt > 0, "try %d", e.Attempt)
	add(e.LatencyMS > 0, "after %g ms", e.LatencyMS)
	add(e.Duplicate, "duplicate")
	add(e.Cause != "", "cause: %s", e.Cause)
	return strings.TrimRight(fmt.Sprintf("%8.3fs  %-10s %-11s %s", e.AtMS/1000, place, e.Kind, strings.Join(details, ", ")), " ") + "\n"
}
