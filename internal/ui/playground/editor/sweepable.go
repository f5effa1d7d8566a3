package editor

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// Sweepable is a setting worth a sweep, with values to start from.
type Sweepable struct{ Path, Label, Values string }

// Sweepables lists the settings of a scenario that can be swept on its brokers. It is never empty.
func Sweepables(brokers *catalog.Catalog, source string) ([]Sweepable, error) {
	d, err := read(brokers, []byte(source))
	if err != nil {
		return nil, err
	}
	var settings []Sweepable
	add := func(o owner, name, key, values string) {
		if in, shown := o.input(key); shown && in.lacking == "" {
			// The path uses the name where that is safe, as findings and the command line write it.
			path := d.path(o.path)
			if list, _, _ := strings.Cut(path, "."); list != "producers" && !strings.Contains(name, "=") {
				path = list + "." + name
			}
			settings = append(settings, Sweepable{path + strings.TrimPrefix(in.path, o.path), name + ": " + strings.ToLower(in.label), values})
		}
	}
	for i, g := range d.Groups[:min(len(d.Groups), shownItems)] {
		o := d.group(i)
		work := time.Second
		if times := g.Handler.Time.Values; len(times) > 0 && slices.Max(times) > 0 {
			work = slices.Max(times)
		}
		for _, k := range [][2]string{
			{"workers", "1, 2, 4, 8, 16"}, {"concurrency", "1, 2, 4, 8, 16"}, {"prefetch", "1, 2, 5, 10"},
			{"ack_timeout", multiples(max(work, time.Second), 0.5, 0.75, 1.25, 2, 4, 8)}, {"max_deliveries", "1, 2, 3, 5, 10"},
			{"max_in_flight", "1, 10, 100, 1000"}, {"retry.delay", "1s, 2s, 5s, 15s, 1m"}, {"batch", "1, 2, 5, 10"},
			{"max_length", "10, 100, 1000"}, {"handler.time", multiples(work, 0.25, 0.5, 1, 2, 4)}, {"handler.fail_rate", "0%, 1%, 5%, 20%, 50%"},
		} {
			add(o, g.Name, k[0], k[1])
		}
	}
	for i, t := range d.layout.Topics[:min(len(d.Topics), shownItems)] {
		o := owner{document: d, path: itemPath("topics", i), broker: brokers.Get(t.Broker)}
		add(o, t.Name, "partitions", "1, 2, 4, 8, 16")
		if nodes := strconv.Itoa(d.Nodes()); d.Nodes() > 1 {
			add(o, t.Name, "replicas", "1.."+nodes)
			add(o, t.Name, "min_in_sync", "1.."+nodes)
		}
		add(o, t.Name, "retention", "1m, 10m, 1h, 1d")
	}
	for i := range min(len(d.Producers), shownItems) {
		o := owner{document: d, path: itemPath("producers", i), broker: brokers.Get(d.Broker)}
		add(o, "producer "+strconv.Itoa(i+1), "rate", "1/s, 2/s, 5/s, 10/s, 20/s, 50/s")
		add(o, "producer "+strconv.Itoa(i+1), "count", "10, 100, 1000")
		if d.Cluster != nil {
			add(o, "producer "+strconv.Itoa(i+1), "confirm", "none, leader, all")
		}
	}
	return append(settings, Sweepable{"seed", "Seed", "1, 2, 3, 4, 5"}), nil
}

func multiples(unit time.Duration, factors ...float64) string {
	values := make([]string, len(factors))
	for i, factor := range factors {
		values[i] = scenario.Duration(float64(unit) * factor).String()
	}
	return strings.Join(values, ", ")
}
