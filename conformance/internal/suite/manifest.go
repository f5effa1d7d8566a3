package suite

import (
	"bytes"
	"fmt"
	"io/fs"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/servers"
	"github.com/brokerlab-dev/brokerlab/internal/model/evidence"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

const (
	testsFile      = "tests.yaml"
	departuresFile = "departures.yaml"
)

// entry is one line of tests.yaml: a scenario on some brokers.
type entry struct {
	Scenario string   `yaml:"scenario"`
	Covers   []string `yaml:"covers"`
	Runs     []struct {
		On []string `yaml:"on"`
		// Set holds changes as for brokerlab run --set.
		Set []string `yaml:"set"`
		// Differs explains why the test is known to disagree.
		Differs        string `yaml:"differs"`
		evidence.Terms `yaml:",inline"`
	} `yaml:"runs"`
}

// Scenarios reads tests.yaml, and returns for each broker id the scenarios to
// run on it.
func Scenarios(dir fs.FS) (map[string][]*evidence.Scenario, error) {
	var entries []entry
	if err := decode(dir, testsFile, &entries); err != nil {
		return nil, err
	}
	all := map[string][]*evidence.Scenario{}
	for _, e := range entries {
		file, err := fs.ReadFile(dir, "scenarios/"+e.Scenario+".yaml")
		if err != nil {
			return nil, fmt.Errorf("%s: %w", testsFile, err)
		}
		for _, p := range e.Runs {
			if !slices.Contains([]string{"", evidence.TotalOrder, evidence.KeyOrder}, p.Order) {
				return nil, fmt.Errorf("%s: %s has the order %q; write total or key", testsFile, e.Scenario, p.Order)
			}
			for _, id := range p.On {
				if _, ok := servers.For(id); !ok {
					return nil, fmt.Errorf("%s: %s is to be run on %q, which no server runs", testsFile, e.Scenario, id)
				}
				source, err := scenario.Set(file, append([]string{"broker=" + id}, p.Set...)...)
				if err != nil {
					return nil, fmt.Errorf("%s: %s: %w", testsFile, e.Scenario, err)
				}
				p.SlackMS = SlackMS(id)
				all[id] = append(all[id], &evidence.Scenario{Name: e.Scenario, Covers: e.Covers, Source: string(source), Terms: p.Terms, Reason: p.Differs})
			}
		}
	}
	return all, nil
}

// SlackMS is the further lateness that a broker id is allowed.
func SlackMS(id string) int {
	switch server, _ := servers.For(id); {
	case id == "kafka-share":
		return 1500 // a member takes about a second to join
	case server == servers.AWS:
		return 1500 // moto notices an expired timeout only between polls of a second
	}
	return 0
}

// Known is what departures.yaml records of one broker id.
type Known struct {
	Departures []evidence.Departure `yaml:"departures"`
	// Seeds gives the reason for each random scenario that may disagree.
	Seeds map[uint64]string `yaml:"seeds"`
}

// Departures reads departures.yaml.
func Departures(dir fs.FS) (known map[string]Known, err error) {
	err = decode(dir, departuresFile, &known)
	return known, err
}

func decode(dir fs.FS, name string, into any) error {
	text, err := fs.ReadFile(dir, name)
	if err != nil {
		return err
	}
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	if err = decoder.Decode(into); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}
