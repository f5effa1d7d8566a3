// Package runs reads a project's scenarios and runs them at build time, each
// once however many pages quote it.
package runs

import (
	"fmt"
	"math"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/brokerlab-dev/brokerlab/generator/internal/project"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/team"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// File is a scenario file. Its Name is its path in content/scenarios, without
// the extension.
type File struct {
	Name, Path string
	Source     []byte
}

// Library is every scenario that a page can name.
type Library struct {
	Files   []*File
	byName  map[string]*File // in lower case
	brokers *catalog.Catalog
	runs    sync.Map // of func() (outcome, error), by name and changes
}

type outcome struct {
	scenario *scenario.Scenario
	result   *result.Result
}

// withoutTeam ends a built-in scenario, whose text and expectations assume the vendor's defaults.
const withoutTeam = "\nteam_defaults: false # This built-in example ignores the defaults in brokerlab.yaml.\n"

var extensions = []string{".yaml", ".yml", ".json"}

func trimExtension(name string) (string, bool) {
	if ext := path.Ext(name); slices.Contains(extensions, strings.ToLower(ext)) {
		return strings.TrimSuffix(name, ext), true
	}
	return name, false
}

// Load reads the scenario files.
func Load(fsys *project.Project, brokers *catalog.Catalog) (*Library, diag.List) {
	l := &Library{brokers: brokers, byName: map[string]*File{}}
	paths, problems := project.Walk(fsys, project.Scenarios)
	for _, file := range paths {
		name, ok := trimExtension(strings.TrimPrefix(file, project.Scenarios+"/"))
		if !ok || team.IsFile(file) {
			continue
		}
		if other := l.byName[strings.ToLower(name)]; other != nil {
			problems.Add(diag.Pos{File: file}, other.Path+" is also the scenario "+name, "rename one of them")
			continue
		}
		source, err := project.ReadText(fsys, file)
		if problems = append(problems, diag.From(err)...); err == nil {
			if brokers.HasTeam() && !fsys.Owns(file) {
				source = append(source, withoutTeam...)
			}
			l.Files = append(l.Files, &File{Name: name, Path: file, Source: source})
			l.byName[strings.ToLower(name)] = l.Files[len(l.Files)-1]
		}
	}
	return l, problems
}

// Find returns the scenario of this name.
func (l *Library) Find(name string) (*File, error) {
	name, _ = trimExtension(name)
	if f := l.byName[strings.ToLower(name)]; f != nil {
		return f, nil
	}
	known := make([]string, len(l.Files))
	for i, f := range l.Files {
		known[i] = f.Name
	}
	remedy := "add it to " + project.Scenarios + "/"
	if near := diag.Nearest(name, known); near != "" {
		remedy = fmt.Sprintf("did you mean %q?", near)
	}
	return nil, diag.Problem{What: fmt.Sprintf("unknown scenario %q", name), Remedy: remedy}
}

func (l *Library) run(f *File, changes []string) (outcome, error) {
	key := f.Name + "\n" + strings.Join(changes, "\n")
	once, _ := l.runs.LoadOrStore(key, sync.OnceValues(func() (outcome, error) {
		s, err := scenario.Parse(f.Path, f.Source, changes...)
		if err != nil {
			return outcome{}, err
		}
		res, err := simulator.Run(l.brokers, s, simulator.Options{})
		return outcome{s, res}, err
	}))
	return once.(func() (outcome, error))()
}

// Check runs a scenario as written, and reports its faults and failed expectations.
func (l *Library) Check(f *File) diag.List {
	o, err := l.run(f, nil)
	if err != nil {
		return diag.From(err)
	}
	return simulator.Check(o.scenario, o.result)
}

// Figure returns one figure of a run with these PATH=VALUE changes, or NaN if it has no samples.
func (l *Library) Figure(f *File, figure string, changes []string) (float64, error) {
	o, err := l.run(f, changes)
	if err != nil {
		return 0, err
	}
	value, err := simulator.Metric(o.result, figure)
	if err == nil && !simulator.HasSamples(o.result, figure) {
		return math.NaN(), nil
	}
	return value, err
}

// Example is a scenario of the playground's gallery.
type Example struct{ Path, Title, Description, Source string }

// Gallery lists the scenarios that lie in folders. Check reports those that it leaves out.
func (l *Library) Gallery() []Example {
	gallery := []Example{}
	for _, f := range l.Files {
		if !strings.Contains(f.Name, "/") {
			continue
		}
		if s, err := scenario.Parse(f.Path, f.Source); err == nil {
			gallery = append(gallery, Example{f.Name, s.Title, s.Description, string(f.Source)})
		}
	}
	return gallery
}
