package demo

import (
	"encoding/json"
	"io/fs"
	"maps"
	"path"
	"testing"

	"github.com/brokerlab-dev/brokerlab"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog/catalogtest"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
)

func TestADemoDrawsTheSameFromItsPartOfTheData(t *testing.T) {
	all, part := catalogtest.BuiltIn(t), new(catalog.Catalog)
	text, err := json.Marshal(BrokerData(all))
	if err == nil {
		err = json.Unmarshal(text, part)
	}
	if err != nil {
		t.Fatal(err)
	}
	var demos []Demo
	for _, id := range simulator.BrokerIDs(all) {
		demos = append(demos, Demo{Name: id, Source: source(t, "home-retry"), Set: []string{"broker=" + id, "groups.1.prefetch=null"}})
	}
	err = fs.WalkDir(brokerlab.Files, "content/scenarios", func(file string, _ fs.DirEntry, err error) error {
		if text, _ := fs.ReadFile(brokerlab.Files, file); path.Ext(file) == ".yaml" {
			demos = append(demos, Demo{Name: file, Source: string(text)})
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range demos {
		want, wantErr := d.Draw(all, Reader{})
		got, gotErr := d.Draw(part, Reader{})
		if (gotErr == nil) != (wantErr == nil) || gotErr == nil && !maps.Equal(got.Parts, want.Parts) {
			t.Errorf("%s:\ngot  %v, %v\nwant %v, %v", d.Name, got, gotErr, want, wantErr)
		}
	}
}
