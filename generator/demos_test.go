package generator

import (
	"encoding/json"
	"html"
	"maps"
	"regexp"
	"strings"
	"testing"

	"github.com/brokerlab-dev/brokerlab"
	"github.com/brokerlab-dev/brokerlab/generator/internal/project"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/ui/demo"
)

var (
	demoElement = regexp.MustCompile(`(?s)<broker-sim.*?<script type="application/json">(.*?)</script>(.*?)</broker-sim>`)
	demoControl = regexp.MustCompile(`(?s)<select name="([^"]+)".*?</select>|<input type="range" name="([^"]+)"[^>]*data-values="([^"]*)"`)
	optionValue = regexp.MustCompile(`<option value="([^"]*)"`)
)

// shownDemo is a demo as a built page has it.
type shownDemo struct {
	demo.Demo
	page string
	// choices has, by path, the values that each list and slider offers.
	choices map[string][]string
}

func demosOf(t *testing.T, site files) (demos []shownDemo) {
	t.Helper()
	for _, name := range pagesOf(site) {
		for _, element := range demoElement.FindAllStringSubmatch(site[name], -1) {
			d := shownDemo{page: name, choices: map[string][]string{}}
			ok(t, json.Unmarshal([]byte(element[1]), &d.Demo))
			for _, control := range demoControl.FindAllStringSubmatch(element[2], -1) {
				if control[2] != "" {
					d.choices[control[2]] = strings.Split(html.UnescapeString(control[3]), "|")
				}
				for _, option := range optionValue.FindAllStringSubmatch(control[0], -1) {
					d.choices[control[1]] = append(d.choices[control[1]], html.UnescapeString(option[1]))
				}
			}
			demos = append(demos, d)
		}
	}
	return demos
}

// positions lists each broker that the demo offers, alone and with each value of one other control.
func (d shownDemo) positions() (all []map[string]string) {
	starts := []map[string]string{{}}
	for i, id := range d.choices["broker"] {
		starts = append(starts[:i], map[string]string{"broker": id})
	}
	for _, start := range starts {
		all = append(all, start)
		for _, c := range d.Controls {
			for i := 0; c.Path != "broker" && i < len(d.choices[c.Path]); i++ {
				moved := maps.Clone(start)
				moved[c.Path] = d.choices[c.Path][i]
				all = append(all, moved)
			}
		}
	}
	return all
}

// checkEveryControl moves the controls as a reader can. The build itself runs only the position that a demo opens on.
func checkEveryControl(t *testing.T, site files) {
	brokers, demos := must(catalog.Load(brokerlab.Files, project.Brokers)), demosOf(t, site)
	if len(demos) < 50 {
		t.Fatalf("found only %d demos", len(demos))
	}
	inParallel(demos, func(d shownDemo) {
		for _, moved := range d.positions() {
			if _, err := d.Draw(brokers, demo.Reader{Moved: moved}); err != nil {
				t.Errorf("%s: %s with %v: %v", d.page, d.Name, moved, err)
			}
		}
	})
}
