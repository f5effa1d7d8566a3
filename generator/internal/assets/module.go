package assets

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/brokerlab-dev/brokerlab/generator/internal/assets/postlink"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// Module is a part of the simulator compiled to WebAssembly.
type Module struct {
	Gzipped []byte
	// Runtime is wasm_exec.js of the toolchain that compiled it. No other version works.
	Runtime []byte
	// notCached is why a module that was just compiled could not be cached.
	notCached error
}

// Modules holds the site's modules by name. A page loads each one when it first needs it.
type Modules map[string]*Module

// FirstModule runs a scenario and draws the demos.
const FirstModule = "demo"

// program says where a module's main package is, and which script and global carry the module to the page.
type program struct{ name, dir, script, global string }

var programs = []program{
	{FirstModule, "wasm", "engine.js", "brokerlabEngine"},
	{"playground", "wasm/playground", "module-playground.js", "brokerlabPlayground"},
	{"importer", "wasm/importer", "module-importer.js", "brokerlabImporter"},
}

// prebuilt is set in the binaries of `make dist`, whose users may have no Go.
var prebuilt Modules

// Compile returns the modules for the Go sources in fsys, which has go.mod at its
// root. It runs the Go toolchain only for those that the cache does not have for
// these sources and this version of Go.
func Compile(ctx context.Context, fsys fs.FS) (Modules, error) {
	if prebuilt != nil {
		return prebuilt, nil
	}
	version, noGo := runGo(ctx, os.TempDir(), "env", "GOVERSION")
	if errors.Is(noGo, exec.ErrNotFound) {
		noGo = errors.New("the simulator has to be compiled for the browser, and Go is not on the PATH; " +
			"install Go, or use a brokerlab from `make dist`, which has it ready compiled")
	}
	modules, missing := Modules{}, map[program]cacheEntry{}
	allSources := sourceFiles{}
	for _, p := range programs {
		sources, err := moduleSources(fsys, p.dir)
		if err != nil {
			return nil, fmt.Errorf("reading the simulator's sources: %w", err)
		}
		entry := cacheEntry(sources.digest("") + "-" + sources.digest(version))
		if noGo != nil {
			// A module carries its own runtime, so one that any version of Go compiled will do.
			if modules[p.name] = anyCached(sources.digest(""), modules[FirstModule]); modules[p.name] == nil {
				return nil, noGo
			}
		} else if modules[p.name] = entry.read(); modules[p.name] == nil {
			missing[p] = entry
			maps.Copy(allSources, sources)
		}
	}
	if len(missing) == 0 {
		return modules, nil
	}
	compiled, err := compile(ctx, allSources, slices.Collect(maps.Keys(missing)))
	if err != nil {
		return nil, fmt.Errorf("compiling the simulator for the browser: %w", err)
	}
	for p, entry := range missing {
		modules[p.name] = compiled[p.name]
		modules[p.name].notCached = entry.write(modules[p.name])
	}
	return modules, nil
}

// Warnings says if a module could not be cached, which makes every build slow.
func Warnings(modules Modules) diag.List {
	for _, p := range programs {
		if m := modules[p.name]; m != nil && m.notCached != nil {
			return diag.List{{
				Warning: true, What: "the compiled simulator cannot be cached, so every build compiles it again (" + m.notCached.Error() + ")",
				Remedy: "set BROKERLAB_CACHE to a folder that you can write to",
			}}
		}
	}
	return nil
}

// unchecked leaves out the checks of bounds and of nil pointers, which are 70 kB of the
// download. Only the standard library is built so. Our code and other libraries keep them.
const unchecked = "-B -d=disablenil=1"

var buildFlags = []string{
	"-trimpath", "-buildvcs=false", "-ldflags=-s -w -buildid=", "-pgo=" + profile,
	// Inlining is a tenth of the download, so only the code that runs for each event has it.
	"-gcflags=all=-l", "-gcflags=std=-l " + unchecked,
	"-gcflags=runtime=" + unchecked, "-gcflags=internal/runtime/...=" + unchecked, "-gcflags=math/...=" + unchecked, "-gcflags=cmp=",
	"-gcflags=./internal/simulator/engine=", "-gcflags=./internal/simulator/chance=",
}

// compile builds the programs in one run of Go, which so compiles the packages that they share once.
func compile(ctx context.Context, sources sourceFiles, wanted []program) (Modules, error) {
	dir, err := os.MkdirTemp("", "brokerlab-wasm-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	if err := sources.writeTo(dir); err != nil {
		return nil, err
	}
	var packages []string
	for _, p := range wanted {
		packages = append(packages, "./"+p.dir)
	}
	env := withWritableCaches(ctx, dir, packages)
	if _, err := runGoWith(ctx, dir, env, slices.Concat([]string{"build"}, buildFlags, []string{"-o", "_out/"}, packages)...); err != nil {
		if len(env) > 0 {
			err = fmt.Errorf("cannot write to the caches of Go, and compiling without them failed; "+
				"set GOCACHE and GOMODCACHE to folders that you can write to. The failure was: %w", err)
		}
		return nil, err
	}
	// Go is asked in dir, because go.mod may have switched to a newer toolchain.
	toolchain, err := runGoWith(ctx, dir, env, "env", "GOVERSION", "GOROOT")
	if err != nil {
		return nil, err
	}
	version, root, _ := strings.Cut(strings.TrimSpace(toolchain), "\n")
	runtime, err := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return nil, err
	}
	modules, failures := Modules{}, make([]error, len(wanted))
	var packing sync.WaitGroup
	for i, p := range wanted {
		module := &Module{Runtime: runtime}
		modules[p.name] = module
		packing.Go(func() { module.Gzipped, failures[i] = pack(filepath.Join(dir, "_out", path.Base(p.dir)), version) })
	}
	packing.Wait()
	return modules, errors.Join(failures...)
}

// pack optimises and compresses what the linker wrote.
func pack(file, goVersion string) ([]byte, error) {
	wasm, err := os.ReadFile(file)
	if err == nil {
		wasm, err = optimise(wasm, goVersion)
	}
	if err != nil {
		return nil, err
	}
	return compress(wasm)
}

// optimise leaves the output of an untested Go as it is, which is only larger and slower.
func optimise(wasm []byte, goVersion string) ([]byte, error) {
	if !postlink.Supports(goVersion) {
		return wasm, nil
	}
	wasm, err := postlink.Rewrite(wasm)
	if err != nil {
		return nil, fmt.Errorf("rewriting the output of %s: %w", goVersion, err)
	}
	return wasm, nil
}

// withWritableCaches returns the variables that move Go's caches into dir, where
// they cannot be written. A read-only cache of modules that has ours is good as it is.
func withWritableCaches(ctx context.Context, dir string, packages []string) (env []string) {
	for _, name := range []string{"GOCACHE", "GOMODCACHE"} {
		cache, _ := runGo(ctx, os.TempDir(), "env", name) // An empty answer is not writable either.
		if cache = strings.TrimSpace(cache); filepath.IsAbs(cache) && isWritable(cache) {
			continue
		}
		if name == "GOMODCACHE" {
			if _, err := runGoWith(ctx, dir, env, append([]string{"list", "-deps"}, packages...)...); err == nil {
				continue
			}
			env = append(env, "GOFLAGS=-mod=readonly -modcacherw") // So that dir can be removed.
		}
		env = append(env, name+"="+filepath.Join(dir, "_"+name))
	}
	return env
}

func runGo(ctx context.Context, dir string, args ...string) (string, error) {
	return runGoWith(ctx, dir, nil, args...)
}

func runGoWith(ctx context.Context, dir string, env []string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = dir
	// The user's own flags must not change the module in ways that the cache's key does not cover.
	cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "GOWASM=", "GOEXPERIMENT=", "GOFLAGS=-mod=readonly", "GOWORK=off", "CGO_ENABLED=0")
	cmd.Env = append(cmd.Env, env...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	return string(out), nil
}

func compress(data []byte) ([]byte, error) {
	var out bytes.Buffer
	w, err := gzip.NewWriterLevel(&out, gzip.BestCompression)
	if err != nil {
		return nil, err
	}
	_, err = w.Write(data)
	err = errors.Join(err, w.Close())
	return out.Bytes(), err
}

// Wasm returns the module as a WebAssembly engine takes it.
func (m *Module) Wasm() ([]byte, error) {
	r, err := gzip.NewReader(bytes.NewReader(m.Gzipped))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(r)
}
