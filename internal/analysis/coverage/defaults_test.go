package coverage_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/brokerlab-dev/brokerlab/internal/analysis/coverage"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog/catalogtest"
	"github.com/brokerlab-dev/brokerlab/internal/model/evidence"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

func recorded(t *testing.T) *evidence.Report {
	t.Helper()
	report, err := evidence.LoadAll(os.DirFS("../../.."))
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// mismatches lists where a broker's data differs from what its server and clients reported.
func mismatches(report *evidence.Report, b *catalog.Broker) (all []string) {
	record := report.Get(b.ID)
	if record == nil {
		return nil
	}
	for _, d := range record.Defaults {
		if stated, agrees := coverage.CompareDefault(b, d); !agrees {
			all = append(all, fmt.Sprintf("%s: the data has %s = %q, but %s gave %s", b.ID, d.Key, stated, d.From, d.Value))
		}
	}
	return all
}

func TestTheDataHasTheRecordedDefaults(t *testing.T) {
	report := recorded(t)
	for _, b := range catalogtest.BuiltIn(t).Entries() {
		for _, mismatch := range mismatches(report, b) {
			t.Error(mismatch + "; fix the data, or record again with `make -C conformance defaults`")
		}
	}
}

// doubled returns twice a setting's default, if that is a number above 0.
func doubled(f *catalog.Fact) (string, bool) {
	if f.Value == "unlimited" {
		return "", false
	}
	switch f.Type {
	case "duration":
		d, err := scenario.ParseDuration(f.Value)
		return (2 * d).String(), err == nil && d > 0
	case "count":
		n, err := scenario.ParseCount(f.Value)
		return (2 * n).String(), err == nil && n > 0
	case "size":
		n, err := scenario.ParseSize(f.Value)
		return fmt.Sprint(2 * int64(n)), err == nil && n > 0
	}
	return "", false
}

// With -v this prints how many defaults are noticed, and which rest on documentation.
func TestADoubledDefaultIsNoticedOrLabelledAsFromDocumentation(t *testing.T) {
	report, noticed := recorded(t), 0
	var documented []string
	for _, original := range catalogtest.BuiltIn(t).Entries() {
		for key, f := range original.Settings {
			twice, numeric := doubled(f)
			if !numeric || f.Owner != original.ID {
				continue
			}
			b, changed := *original, *f
			changed.Value = twice
			b.Settings = map[string]*catalog.Fact{key: &changed}
			caught := slices.ContainsFunc(mismatches(report, &b), func(m string) bool { return strings.Contains(m, " has "+key+" = ") })
			if labelled := coverage.ReadFrom(report, f) != ""; caught != labelled || coverage.ReadFrom(report, &changed) != "" {
				t.Errorf("%s/%s: doubling it is noticed: %v, but it is labelled as tested: %v", b.ID, key, caught, labelled)
			}
			if caught {
				noticed++
			} else {
				documented = append(documented, b.ID+"/"+key)
			}
		}
	}
	slices.Sort(documented)
	t.Logf("%d of %d are noticed. From documentation: %v", noticed, noticed+len(documented), documented)
	if noticed < 50 {
		t.Errorf("only %d doubled defaults are noticed; record them with `make -C conformance defaults`", noticed)
	}
}
