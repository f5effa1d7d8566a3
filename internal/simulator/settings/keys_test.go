package settings

import (
	"testing"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog/catalogtest"
)

func TestKeysAgreeWithTheBrokerData(t *testing.T) {
	listed := map[string]bool{}
	for _, b := range catalogtest.BuiltIn(t).Entries() {
		for name, f := range b.Settings {
			if key, known := Lookup(name); !known {
				t.Errorf("%s lists %s, which has no key", b.ID, name)
			} else if key.kind != f.Type {
				t.Errorf("%s gives %s the type %s, and its key has %s", b.ID, name, f.Type, key.kind)
			}
			listed[name] = true
		}
		for _, f := range b.Facts {
			listed[f.Sets] = true
		}
	}
	for name, key := range keys {
		if key.path == "" && !listed[name] {
			t.Errorf("nothing can set %s: no broker lists it, and a scenario has no name for it", name)
		}
	}
}
