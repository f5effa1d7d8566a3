package evidence

import (
	"io/fs"
	"path"
	"slices"
)

// LoadAll reads the report and every other JSON file beside it, such as the
// tests on clusters, and joins what they say of each broker.
func LoadAll(fsys fs.FS) (*Report, error) {
	files, err := Files(fsys)
	if err != nil {
		return nil, err
	}
	all := &Report{}
	for _, file := range files {
		part, err := Load(fsys, file)
		if err != nil {
			return nil, err
		}
		for _, b := range part.Brokers {
			all.join(b)
		}
	}
	return all, nil
}

// Files lists the files that make up the evidence, the main report first.
func Files(fsys fs.FS) ([]string, error) {
	others, err := fs.Glob(fsys, path.Dir(Path)+"/*.json")
	return append([]string{Path}, slices.DeleteFunc(others, func(file string) bool { return file == Path })...), err
}

// join adds a record to the report. The first with tests names the server and the client.
func (r *Report) join(b *Broker) {
	into := r.Get(b.ID)
	if into == nil {
		r.Brokers = append(r.Brokers, b)
		return
	}
	if len(into.Scenarios) == 0 {
		into.Basis, into.Server, into.Version, into.Client = b.Basis, b.Server, b.Version, b.Client
	}
	into.Scenarios = append(into.Scenarios, b.Scenarios...)
	into.Departures = append(into.Departures, b.Departures...)
	into.Defaults = append(into.Defaults, b.Defaults...)
}
