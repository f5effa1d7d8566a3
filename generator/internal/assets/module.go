package assets

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/brokerlab-dev/brokerlab/generator/internal/assets/postlink"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// Module is the simulator compiled to WebAssembly.
type Module struct {
	Gzipped []byte
	// Runtime is wasm_exec.js of the toolchain that compiled it. No other version works.
	Runtime []byte
	// notCached is why a module that was just compiled could not be cached.
	notCached error
}

// prebuilt is set in the binaries of `make dist`, whose users may have no Go.
var prebuilt *Module

// Compile returns the module for the Go sources in fsys, which has go.mod at its
// root. It runs the Go toolchain only if the cache has no module for these
// sources and this version of Go.
func Compile(ctx context.Context, fsys fs.FS) (*Module, error) {
	if prebuilt != nil {
		return prebuilt, nil
	}
	sources, err := moduleSources(fsys)
	if err != nil {
		return nil, fmt.Errorf("reading the simulator's sources: %w", err)
	}
	version, err := runGo(ctx, os.TempDir(), "env", "GOVERSION")
	if err != nil {
		// A module carries its own runtime, so one that any version of Go compiled will do.
		if module := anyCached(sources.digest("")); module != nil {
			return module, nil
		}
		if errors.Is(err, exec.ErrNotFound) {
			err = errors.New("the simulator has to be compiled for the browser, and Go is not on the PATH; " +
				"install Go, or use a brokerlab from `make dist`, which has it ready compiled")
		}
		return nil, err
	}
	entry := cacheEntry(sources.digest("") + "-" + sources.digest(version))
	if module := entry.read(); module != nil {
		return module, nil
	}
	module, err := compile(ctx, sources)
	if err != nil {
		return nil, fmt.Errorf("compiling the simulator for the browser: %w", err)
	}
	module.notCached = entry.write(module)
	return module, nil
}

// Warnings says if the module could not be cached, which makes every build slow.
func Warnings(m *Module) diag.List {
	if m.notCached == nil {
		return nil
	}
	return diag.List{{
		Warning: true, What: "the compiled simulator cannot be cached, so every build compiles it again (" + m.notCached.Error() + ")",
		Remedy: "set BROKERLAB_CACHE to a folder that you can write to",
	}}
}

var buildFlags = []string{
	"-trimpath", "-buildvcs=false", "-ldflags=-s -w -buildid=",
	// Inlining is a tenth of the download, so only the code that runs for each event has it.
	"-gcflags=all=-l", "-gcflags=runtime=", "-gcflags=internal/runtime/...=", "-gcflags=math/...=", "-gcflags=cmp=",
	"-gcflags=./internal/simulator/engine=", "-gcflags=./internal/simulator/chance=",
}

func compile(ctx context.Context, sources sourceFiles) (*Module, error) {
	dir, err := os.MkdirTemp("", "brokerlab-wasm-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	if err := sources.writeTo(dir); err != nil {
		return nil, err
	}
	args := append(append([]string{"build"}, buildFlags...), "-o", "sim.wasm", "./"+bridgeDir)
	env := withWritableCaches(ctx, dir)
	if _, err := runGoWith(ctx, dir, env, args...); err != nil {
		if len(env) > 0 {
			err = fmt.Errorf("cannot write to the caches of Go, and compiling without them failed; "+
				"set GOCACHE and GOMODCACHE to folders that you can write to. The failure was: %w", err)
		}
		return nil, err
	}
	wasm, err := os.ReadFile(filepath.Join(dir, "sim.wasm"))
	if err != nil {
		return nil, err
	}
	// Go is asked in dir, because go.mod may have switched to a newer toolchain.
	toolchain, err := runGoWith(ctx, dir, env, "env", "GOVERSION", "GOROOT")
	if err != nil {
		return nil, err
	}
	version, root, _ := strings.Cut(strings.TrimSpace(toolchain), "\n")
	if wasm, err = optimise(wasm, version); err != nil {
		return nil, err
	}
	runtime, err := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return nil, err
	}
	gzipped, err := compress(wasm)
	return &Module{Gzipped: gzipped, Runtime: runtime}, err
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
func withWritableCaches(ctx context.Context, dir string) (env []string) {
	for _, name := range []string{"GOCACHE", "GOMODCACHE"} {
		cache, _ := runGo(ctx, os.TempDir(), "env", name) // An empty answer is not writable either.
		if cache = strings.TrimSpace(cache); filepath.IsAbs(cache) && isWritable(cache) {
			continue
		}
		if name == "GOMODCACHE" {
			if _, err := runGoWith(ctx, dir, env, "list", "-deps", "./"+bridgeDir); err == nil {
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
