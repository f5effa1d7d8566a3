package findings

import (
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
)

// This file makes a run say which of the traps and facts that the broker data marks as not_modelled it depends on.

func init() { runChecks = append(runChecks, (*run).explainOmissions) }

// usage is the part of a run that one entry of the broker data describes: a broker, a client or a runner.
type usage struct {
	run   *run
	entry *catalog.Broker
	// borrowed says that the run uses only a broker which takes its settings from the entry.
	borrowed  bool
	groups    []*group
	producers []engine.ProducerPlan
}

// usages splits the run by the entries that describe it, in order of appearance.
func (r *run) usages() (all []*usage) {
	data := r.plan.Data()
	for i, each := range r.plan.Groups {
		g := &group{Group: each, Tally: r.Tallies[i], run: r, result: &r.Result.Groups[i]}
		for _, id := range slices.Concat(g.Set.Layers, []string{g.Topic.Set.Broker.ID}) {
			named := data.Entry(id)
			for _, entry := range []*catalog.Broker{named, data.Entry(named.VariantOf), data.Entry(named.SettingsFrom)} {
				if entry == nil {
					continue
				}
				at := slices.IndexFunc(all, func(u *usage) bool { return u.entry == entry })
				if at < 0 {
					at, all = len(all), append(all, &usage{run: r, entry: entry, borrowed: true})
				}
				u := all[at]
				u.borrowed = u.borrowed && entry != named && entry.ID != named.VariantOf
				if len(u.groups) == 0 || u.groups[len(u.groups)-1] != g {
					u.groups = append(u.groups, g)
				}
			}
		}
	}
	for _, u := range all {
		read := make([]bool, len(r.plan.Topics))
		for _, g := range u.groups {
			for _, b := range g.Bindings {
				read[b.Topic] = true
			}
		}
		for _, p := range r.plan.Engine.Producers {
			if read[p.Topic] {
				u.producers = append(u.producers, p)
			}
		}
	}
	return all
}

// explainOmissions adds one finding for each entry and circumstance. A trap says more than the facts behind it, so it comes alone.
func (r *run) explainOmissions() {
	for _, u := range r.usages() {
		traps, facts := map[string][]string{}, map[string][]string{}
		for _, trap := range u.entry.Traps {
			if name := u.met(trap.NotModelled, ""); name != "" {
				traps[name] = append(traps[name], r.plan.Data().Expand(u.entry.ID, trap.Text, nil))
			}
		}
		for key, f := range u.entry.Facts {
			if f.NotModelled == "" || len(f.Only) > 0 && !u.any(func(g *group) bool { return slices.Contains(f.Only, g.Set.Broker.ID) }) {
				continue
			}
			if name := u.met(f.NotModelled, key); name != "" {
				facts[name] = append(facts[name], u.sentence(f))
			}
		}
		if len(traps)+len(facts) == 0 {
			continue
		}
		for _, c := range circumstances {
			slices.Sort(facts[c.name])
			texts := traps[c.name]
			if texts == nil {
				texts = facts[c.name]
			}
			switch text := strings.Join(texts, " "); {
			case text == "":
			case c.refused:
				r.add(SettingRefused, "", "%s would refuse this scenario, in which %s. %s The run goes on regardless.", u.entry.Name, c.when, text)
			default:
				r.add(NotModelled, "", "In this run %s, and the simulator leaves out what %s does then. %s", c.when, u.entry.Name, text)
			}
		}
	}
}

// met returns the name of the circumstance that a not_modelled value declares, if the run was in it.
// The limit is the value of the fact that the declaration names, or else of the fact with this key.
func (u *usage) met(declared, key string) string {
	name, limitKey, hasOwn := strings.Cut(declared, " ")
	c := findCircumstance(name)
	if c == nil || c.measure == nil || c.refused && u.borrowed {
		return ""
	}
	if hasOwn {
		key = limitKey
	}
	limit := 0.0
	if c.hasLimit() {
		var known bool
		if limit, known = magnitude(u.entry.Facts[key]); !known {
			return ""
		}
	}
	if c.measure(u) > limit {
		return name
	}
	return ""
}

// magnitude reads a fact as a number of things, bytes or nanoseconds.
func magnitude(f *catalog.Fact) (float64, bool) {
	switch {
	case f == nil:
	case f.Type == "duration":
		d, err := scenario.ParseDuration(f.Value)
		return float64(d), err == nil
	case f.Type == "size":
		size, err := scenario.ParseSize(f.Value)
		return float64(size), err == nil
	case f.Type == "count":
		n, err := scenario.ParseCount(f.Value)
		return float64(n), err == nil
	}
	return 0, false
}

func (u *usage) sentence(f *catalog.Fact) string {
	text := f.Label
	if f.Name != "" {
		text += " (" + f.Name + ")"
	}
	return strings.TrimSpace(text + ": " + f.Display() + ". " + u.run.plan.Data().Expand(u.entry.ID, f.Note, nil))
}
