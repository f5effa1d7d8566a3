// Package random draws small scenarios from a seed.
//
// A scenario is random routing under one theme, such as failures or a crash. Its
// times are spaced so that no count hangs on a race, which makes any difference
// from the simulator a difference of rules.
package random

import (
	"fmt"
	"hash/fnv"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/brokerlab-dev/brokerlab/internal/model/evidence"
)

// Brokers lists the broker ids that scenarios are drawn for.
func Brokers() []string { return slices.Sorted(maps.Keys(palettes)) }

// Scenario returns the scenario of a seed on one of Brokers.
func Scenario(id string, seed uint64) (*evidence.Scenario, error) {
	salt := fnv.New64()
	salt.Write([]byte(id))
	d := &draft{Rand: rand.New(rand.NewPCG(seed, salt.Sum64())), palette: palettes[id], id: id}
	d.Title, d.Broker, d.Seed = fmt.Sprintf("Random scenario %d", seed), id, seed
	d.Topics = []settings{{"name": "orders"}}
	d.populate()
	pick(d, d.themes...)(d)

	var source strings.Builder
	encoder := yaml.NewEncoder(&source)
	encoder.SetIndent(2)
	if err := encoder.Encode(d.file); err != nil {
		return nil, err
	}
	return &evidence.Scenario{Name: fmt.Sprintf("seed-%d", seed), Source: source.String(), Terms: d.terms}, nil
}

type settings = map[string]any

type file struct {
	Title     string
	Broker    string
	Seed      uint64
	Topics    []settings `yaml:",flow"`
	Producers []settings `yaml:",flow"`
	Groups    []settings
	Events    []settings `yaml:",flow,omitempty"`
}

// draft is a scenario while it is drawn.
type draft struct {
	*rand.Rand
	palette
	file
	id       string
	messages int
	terms    evidence.Terms
}

// populate draws the producers and groups, and the routing between them.
func (d *draft) populate() {
	for range d.between(2, 4) {
		count := d.between(1, 3)
		d.messages += count
		d.Producers = append(d.Producers, settings{"count": count, "keys": d.keys()})
	}
	for _, name := range []string{"billing", "shipping", "audit"}[:d.between(1, 3)] {
		d.Groups = append(d.Groups, settings{"name": name, "handler": settings{"time": ms(d.between(5, 20))}})
	}
	if d.route != nil {
		d.route(d)
	}
}

func (d *draft) keys() []string {
	keys := make([]string, d.between(1, 3))
	for i := range keys {
		keys[i] = fmt.Sprintf("user-%d", d.IntN(8))
	}
	return keys
}

func (d *draft) between(least, most int) int { return least + d.IntN(most-least+1) }

func (d *draft) oneIn(n int) bool { return d.IntN(n) == 0 }

func (d *draft) on(ids ...string) bool { return slices.Contains(ids, d.id) }

func (d *draft) anyMessage() int { return d.between(1, d.messages) }

func pick[T any](d *draft, choices ...T) T { return choices[d.IntN(len(choices))] }

func ms(n int) string { return fmt.Sprintf("%dms", n) }

func handler(group settings) settings { return group["handler"].(settings) }
