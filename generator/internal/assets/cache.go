package assets

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// The names of a module's two parts, in the cache and on disk.
const (
	gzippedFile = "sim.wasm.gz"
	runtimeFile = "wasm_exec.js"
)

// keepFor is how long a cached module outlives its compilation.
const keepFor = 30 * 24 * time.Hour

// cacheEntry is the digest of a module in the user's cache. An entry is a zip
// file, so that both parts arrive in one rename and damage fails a checksum.
// The cache only saves time: when it cannot be read or written, we compile.
type cacheEntry string

func (e cacheEntry) file() (string, error) {
	dir := os.Getenv("BROKERLAB_CACHE")
	if dir == "" {
		base, err := os.UserCacheDir()
		if err != nil {
			return "", err
		}
		dir = filepath.Join(base, "brokerlab")
	}
	return filepath.Join(dir, "module-"+string(e)+".zip"), nil
}

func (e cacheEntry) read() *Module {
	file, err := e.file()
	if err != nil {
		return nil
	}
	archive, err := zip.OpenReader(file)
	if err != nil {
		return nil
	}
	defer archive.Close()
	gzipped, gzippedErr := fs.ReadFile(archive, gzippedFile)
	runtime, runtimeErr := fs.ReadFile(archive, runtimeFile)
	if gzippedErr != nil || runtimeErr != nil {
		return nil
	}
	return &Module{Gzipped: gzipped, Runtime: runtime}
}

// anyCached returns a module of these sources, whichever version of Go compiled it, or nil.
// A page has one runtime for all its modules, so it must be that of `beside`, if there is one.
func anyCached(sourcesDigest string, beside *Module) *Module {
	file, err := cacheEntry(sourcesDigest).file()
	if err != nil {
		return nil
	}
	names, _ := fs.Glob(os.DirFS(filepath.Dir(file)), "module-"+sourcesDigest+"-*.zip") // The pattern is valid.
	for _, name := range names {
		module := cacheEntry(strings.TrimSuffix(strings.TrimPrefix(name, "module-"), ".zip")).read()
		if module != nil && (beside == nil || bytes.Equal(module.Runtime, beside.Runtime)) {
			return module
		}
	}
	return nil
}

func isWritable(dir string) bool {
	if os.MkdirAll(dir, 0o755) != nil {
		return false
	}
	probe, err := os.MkdirTemp(dir, "brokerlab-")
	return err == nil && os.Remove(probe) == nil
}

func (e cacheEntry) write(module *Module) error {
	file, err := e.file()
	if err != nil {
		return err
	}
	dir := filepath.Dir(file)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	removeOld(dir)
	temp, err := os.CreateTemp(dir, "module-*.zip")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	archive := zip.NewWriter(temp)
	err = errors.Join(
		store(archive, gzippedFile, module.Gzipped), store(archive, runtimeFile, module.Runtime),
		archive.Close(), temp.Close(),
	)
	if err != nil {
		return err
	}
	return os.Rename(temp.Name(), file)
}

func store(archive *zip.Writer, name string, content []byte) error {
	w, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
	if err == nil {
		_, err = w.Write(content)
	}
	return err
}

func removeOld(dir string) {
	names, _ := fs.Glob(os.DirFS(dir), "module-*.zip")
	for _, name := range names {
		file := filepath.Join(dir, name)
		if info, err := os.Stat(file); err == nil && time.Since(info.ModTime()) > keepFor {
			_ = os.Remove(file)
		}
	}
}
