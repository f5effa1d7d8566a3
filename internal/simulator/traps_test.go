package simulator_test

import (
	"fmt"
	"io/fs"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/brokerlab-dev/brokerlab"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog/catalogtest"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/findings"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/plan"
)

// claim is a trap, or a fact if fact is set.
type claim struct {
	catalog.Coverage
	name  string
	entry *catalog.Broker
	fact  *catalog.Fact
}

func claims(data *catalog.Catalog) (all []claim) {
	for _, b := range data.Entries() {
		for i, trap := range b.Traps {
			all = append(all, claim{trap.Coverage, fmt.Sprint(b.ID, " trap ", i+1), b, nil})
		}
		for _, key := range slices.Sorted(maps.Keys(b.Facts)) {
			all = append(all, claim{b.Facts[key].Coverage, b.ID + "." + key, b, b.Facts[key]})
		}
	}
	return all
}

func TestEveryTrapAndFactIsShownOrDeclaredNotModelled(t *testing.T) {
	data, linked := catalogtest.BuiltIn(t), map[string]bool{}
	for _, c := range claims(data) {
		linked["content/scenarios/"+c.Scenario+".yaml"] = true
		switch {
		case (c.Scenario == "") == (c.NotModelled == ""):
			t.Errorf("%s needs either scenario or not_modelled", c.name)
		case c.Scenario != "":
			t.Run(c.name, func(t *testing.T) { checkShown(t, data, c) })
		default:
			_, needsLimit, known := findings.Circumstance(c.NotModelled)
			limit := c.fact
			if _, key, named := strings.Cut(c.NotModelled, " "); named {
				limit = c.entry.Facts[key]
			}
			if !known || needsLimit && (limit == nil || !slices.Contains([]string{"count", "size", "duration"}, limit.Type)) {
				t.Errorf("%s: not_modelled: %s is no circumstance, or lacks a number to compare with", c.name, c.NotModelled)
			}
		}
	}
	files, _ := fs.Glob(brokerlab.Files, "content/scenarios/rules/*.yaml")
	for _, file := range files {
		if !linked[file] {
			t.Errorf("no trap or fact names %s", file)
		}
	}
}

// checkShown requires a scenario that uses the claim's broker and meets its
// expectations. If the claim has a value, another value must change the result.
func checkShown(t *testing.T, data *catalog.Catalog, c claim) {
	text, err := brokerlab.Files.ReadFile("content/scenarios/" + c.Scenario + ".yaml")
	if err != nil {
		t.Fatal(err)
	}
	before := meetsExpect(t, string(text))
	s, _ := scenario.Parse(c.Scenario, text)
	p, _ := plan.New(data, s)
	var used []string
	for _, g := range p.Groups {
		used = append(used, g.Set.Layers...)
	}
	for _, producer := range p.Producers {
		used = append(used, producer.Set.Layers...)
	}
	if !slices.Contains(used, c.entry.ID) {
		t.Errorf("%s runs on %v", c.Scenario, used)
	}
	if c.fact == nil || c.fact.Type == "text" {
		return
	}
	if restatesBound(c) {
		if !slices.ContainsFunc(before.Findings, func(f result.Finding) bool { return f.ID == findings.SettingOutOfRange.ID }) {
			t.Errorf("%s goes past no bound", c.Scenario)
		}
		return
	}
	for _, value := range otherValues(c.fact) {
		after, err := simulator.Run(withFact(data, c, value), s, simulator.Options{})
		if err != nil || !reflect.DeepEqual(figures(before), figures(after)) {
			return
		}
	}
	t.Errorf("%s gives the same result with any of the values %v", c.Scenario, otherValues(c.fact))
}

// figures leaves out the wording of findings, which may quote a fact without depending on it.
func figures(r *result.Result) result.Result {
	bare := *r
	bare.Findings = nil
	for _, f := range r.Findings {
		bare.Findings = append(bare.Findings, result.Finding{ID: f.ID, Group: f.Group})
	}
	return bare
}

// restatesBound says whether a fact repeats the min or max of a setting, which is what the simulator reads.
func restatesBound(c claim) bool {
	isBound := strings.Contains(c.Scenario, "limit")
	return isBound && slices.ContainsFunc(slices.AppendSeq(slices.Collect(maps.Values(c.entry.Settings)), maps.Values(c.entry.Facts)), func(f *catalog.Fact) bool {
		return f.Type == c.fact.Type && (f.Min == c.fact.Value || f.Max == c.fact.Value)
	})
}

func otherValues(f *catalog.Fact) []string {
	return map[string][]string{
		"bool": {"true", "false"}, "choice": slices.Sorted(maps.Keys(f.Choices)), "price": {"7"},
		"count": {"1", "3", "5000000"}, "size": {"1B", "1GiB"}, "duration": {"1ms", "1h", "30d"},
	}[f.Type]
}

func withFact(data *catalog.Catalog, c claim, value string) *catalog.Catalog {
	change := func(b catalog.Broker) catalog.Broker {
		if b.ID == c.entry.ID {
			fact := *c.fact
			fact.Value, b.Facts = value, maps.Clone(b.Facts)
			b.Facts[fact.Key] = &fact
		}
		return b
	}
	changed := &catalog.Catalog{}
	for _, b := range data.Brokers {
		changed.Brokers = append(changed.Brokers, new(change(*b)))
	}
	for _, client := range data.Clients {
		own := *client
		own.Broker = change(client.Broker)
		changed.Clients = append(changed.Clients, &own)
	}
	return changed
}

// Each scenario of testdata/omissions.yaml is in one circumstance, which its title names.
func TestARunSaysWhatItLeavesOut(t *testing.T) {
	said := map[string]bool{"never": true}
	for _, text := range readScenarios(t, "testdata/omissions.yaml") {
		text = strings.NewReplacer("MANY_GROUPS", manyGroups(301), "LONG_TEXT", strings.Repeat("x", 2048)).Replace(text)
		s, r := play(t, text, simulator.Options{})
		when, _, _ := findings.Circumstance(s.Title)
		said[s.Title] = when != "" && slices.ContainsFunc(r.Findings, func(f result.Finding) bool {
			return strings.Contains(f.Text, when) && (f.ID == findings.SettingRefused.ID) == strings.HasPrefix(s.Title, "too-")
		})
	}
	for _, c := range claims(catalogtest.BuiltIn(t)) {
		if name, _, _ := strings.Cut(c.NotModelled, " "); name != "" && !said[name] {
			t.Errorf("%s: no scenario of testdata/omissions.yaml reports %s", c.name, name)
		}
	}
}

func manyGroups(n int) string {
	groups := make([]string, n)
	for i := range groups {
		groups[i] = fmt.Sprintf("{name: g%d}", i)
	}
	return strings.Join(groups, ", ")
}
