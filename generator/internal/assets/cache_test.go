package assets

import (
	"bytes"
	"os"
	"reflect"
	"testing"
)

func TestADamagedCacheEntryIsNotUsed(t *testing.T) {
	t.Setenv("BROKERLAB_CACHE", t.TempDir())
	entry, module := cacheEntry("digest"), &Module{Gzipped: []byte("the module"), Runtime: []byte("the runtime")}
	if err := entry.write(module); err != nil || !reflect.DeepEqual(entry.read(), module) {
		t.Fatalf("read back %v", entry.read())
	}
	file, _ := entry.file()
	stored, err := os.ReadFile(file)
	if err == nil {
		err = os.WriteFile(file, bytes.Replace(stored, []byte("the module"), []byte("the noodle"), 1), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	if got := entry.read(); got != nil {
		t.Errorf("read back %q", got.Gzipped)
	}
}
