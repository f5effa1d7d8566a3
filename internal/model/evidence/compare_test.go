package evidence

import (
	"slices"
	"testing"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
)

func outcome() *Outcome {
	h := NewHistory()
	h.Deliveries, h.LastRunMS = map[int]int{1: 1, 2: 1, 3: 2}, 2000
	for i, key := range []string{"alice", "bob", "alice"} {
		h.Start(i+1, key)
	}
	g := result.Group{Name: "billing", Copies: 3, Acked: 3, Deliveries: 4, Workers: []result.Worker{{Deliveries: 3}, {Deliveries: 1}}}
	return &Outcome{Result: &result.Result{Published: 3, Groups: []result.Group{g}}, Histories: []History{h}}
}

func TestCompare(t *testing.T) {
	shares := func(a, b int) func(*result.Group, *History) {
		return func(g *result.Group, _ *History) { g.Workers = []result.Worker{{Deliveries: a}, {Deliveries: b}} }
	}
	ends := func(ms float64) func(*result.Group, *History) {
		return func(_ *result.Group, h *History) { h.LastRunMS = ms }
	}
	lose := func(g *result.Group, _ *History) { g.Lost++ }
	swap := func(_ *result.Group, h *History) { h.Starts = []int{2, 1, 3} }
	for _, c := range []struct {
		name    string
		change  func(*result.Group, *History)
		terms   Terms
		differs string
	}{
		{"a count", lose, Terms{}, "lost"},
		{"an omitted count", lose, Terms{Omit: []string{"lost"}}, ""},
		{"another message came twice", func(_ *result.Group, h *History) { h.Deliveries = map[int]int{1: 2, 2: 1, 3: 1} }, Terms{}, "deliveries_by_message"},
		{"a dead letter", func(_ *result.Group, h *History) { h.DeadLetters = []int{2} }, Terms{}, "dead_letters"},
		{"order, promised", swap, Terms{Order: TotalOrder}, "order"},
		{"order across keys", swap, Terms{Order: KeyOrder}, ""},
		{"order within a key", func(_ *result.Group, h *History) { h.StartsByKey["alice"] = []int{3, 1} }, Terms{Order: KeyOrder}, "order_by_key"},
		{"workers change places", shares(1, 3), Terms{Split: new(0)}, ""},
		{"an exact split", shares(2, 2), Terms{Split: new(0)}, "split"},
		{"a split within tolerance", shares(2, 2), Terms{Split: new(1)}, ""},
		{"as early as allowed", ends(1700), Terms{}, ""},
		{"too early", ends(1699), Terms{}, "last_run_ms"},
		{"as late as allowed", ends(3500), Terms{}, ""},
		{"too late", ends(3501), Terms{}, "last_run_ms"},
		{"late within the slack", ends(4000), Terms{SlackMS: 500}, ""},
	} {
		observed := outcome()
		c.change(&observed.Result.Groups[0], &observed.Histories[0])
		var got, want []string
		for _, f := range Differing(Compare(observed, outcome(), c.terms)) {
			got = append(got, f.Name)
		}
		if c.differs != "" {
			want = []string{"billing." + c.differs}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: %v differ, want %v", c.name, got, want)
		}
	}
}

func TestByMessage(t *testing.T) {
	const want = "1–2 ×1, 3 ×4, 5–7 ×1"
	if got := byMessage(map[int]int{1: 1, 2: 1, 3: 4, 5: 1, 6: 1, 7: 1}); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBasisIsTheWeakest(t *testing.T) {
	agreeing := []*Scenario{{}}
	r := &Report{Brokers: []*Broker{
		{ID: "kafka", Basis: RealBroker, Scenarios: agreeing},
		{ID: "sqs", Basis: Emulator, Scenarios: agreeing},
		{ID: "nsq", Basis: RealBroker, Scenarios: []*Scenario{{Figures: []Figure{{Differs: true}}}}},
	}}
	for other, want := range map[string]Basis{"kafka": RealBroker, "sqs": Emulator, "nsq": Documentation, "lambda": Documentation} {
		if got := r.Basis("kafka", other); got != want {
			t.Errorf("kafka with %s: got %s, want %s", other, got, want)
		}
	}
}
