package assets

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"strings"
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

func TestACachedModuleNeedsNoGo(t *testing.T) {
	t.Setenv("BROKERLAB_CACHE", t.TempDir())
	t.Setenv("PATH", t.TempDir())
	fsys, cached := emptyPrograms(), Modules{}
	for _, p := range programs {
		sources, _ := moduleSources(fsys, p.dir)
		cached[p.name] = &Module{Gzipped: []byte(p.name), Runtime: []byte("the runtime")}
		if err := cacheEntry(sources.digest("") + "-some-go").write(cached[p.name]); err != nil {
			t.Fatal(err)
		}
	}
	if module, err := Compile(t.Context(), fsys); err != nil || !reflect.DeepEqual(module, cached) {
		t.Errorf("got %v, %v", module, err)
	}
}

func TestUnwritableCachesAreWorkedAround(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file") // No folder can be made inside a file, even by root.
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("GOCACHE", filepath.Join(file, "go"))
	t.Setenv("BROKERLAB_CACHE", filepath.Join(file, "brokerlab"))
	dir := t.TempDir()
	if env := withWritableCaches(t.Context(), dir, []string{"./wasm"}); len(env) == 0 || env[0] != "GOCACHE="+filepath.Join(dir, "_GOCACHE") {
		t.Errorf("Go would run with %v", env)
	}
	module := &Module{}
	module.notCached = cacheEntry("digest").write(module)
	if warnings := Warnings(Modules{"importer": module}); len(warnings) != 1 || !strings.Contains(warnings.Error(), "set BROKERLAB_CACHE") {
		t.Errorf("got %v", warnings)
	}
}
