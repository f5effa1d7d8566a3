package main

import (
	"archive/zip"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

const repository = "../.."

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func run(t *testing.T, dir string, env []string, program string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", program, args, err, out)
	}
	return string(out)
}

// firstSteps is what a new user does, in an empty folder and with nothing cached.
func firstSteps(t *testing.T, program string, env ...string) {
	t.Helper()
	dir := t.TempDir()
	env = append(env, "BROKERLAB_CACHE="+t.TempDir())
	run(t, dir, env, program, "init", ".")
	run(t, dir, env, program, "build")
	engines, _ := filepath.Glob(filepath.Join(dir, "site", "assets", "engine-*.js"))
	if len(engines) != 1 {
		t.Fatalf("the site has %d modules", len(engines))
	}
	if info, err := os.Stat(engines[0]); err != nil || info.Size() < 1<<20 {
		t.Errorf("the module is not whole: %v, %v", info, err)
	}

	scenario := "broker: kafka\ntopics: [{name: t, partitions: 3}]\nproducers: [{count: 30}]\ngroups: [{name: g, workers: 5}]\n"
	check(t, os.WriteFile(filepath.Join(dir, "idle.yaml"), []byte(scenario), 0o600))
	if out := run(t, dir, env, program, "run", "idle.yaml", "--json"); !strings.Contains(strings.ReplaceAll(out, " ", ""), `"idle_workers":2`) {
		t.Errorf("5 workers on 3 partitions gave %s", out)
	}
}

func TestGoInstallOutlivesItsClone(t *testing.T) {
	clone, bin := t.TempDir(), t.TempDir()
	for _, dir := range []string{"cmd", "content", "generator", "internal", "sim", "static", "templates", "wasm"} {
		check(t, os.CopyFS(filepath.Join(clone, dir), os.DirFS(filepath.Join(repository, dir))))
	}
	for _, file := range []string{"go.mod", "go.sum", "embed.go"} {
		content, err := os.ReadFile(filepath.Join(repository, file))
		check(t, err)
		check(t, os.WriteFile(filepath.Join(clone, file), content, 0o600))
	}
	// These are the flags of a release, so that Go compiles each package once for both tests.
	run(t, clone, []string{"GOBIN=" + bin, "CGO_ENABLED=0"}, "go", "install", "-trimpath", "-ldflags=-s -w", "./cmd/brokerlab")
	check(t, os.RemoveAll(clone))
	firstSteps(t, filepath.Join(bin, "brokerlab"))
}

func TestAReleaseNeedsNoGo(t *testing.T) {
	r := &release{root: repository, out: t.TempDir(), version: "v9.9.9"}
	check(t, r.write(runtime.GOOS+"/"+runtime.GOARCH))
	name := "brokerlab-v9.9.9-" + runtime.GOOS + "-" + runtime.GOARCH
	archives, _ := filepath.Glob(filepath.Join(r.out, name+".*"))
	if len(archives) != 1 {
		t.Fatalf("found the archives %v", archives)
	}
	run(t, r.out, nil, "tar", "-xf", archives[0])

	program := filepath.Join(r.out, name, "brokerlab")
	if out := run(t, r.out, nil, program, "--version"); !strings.Contains(out, "v9.9.9") {
		t.Errorf("the version is %q", out)
	}
	firstSteps(t, program, "PATH="+t.TempDir(), "GOROOT=")
}

func TestTheSiteUnzipsIntoOneFolder(t *testing.T) {
	r := &release{root: repository, out: t.TempDir(), site: t.TempDir(), version: "v1"}
	check(t, os.Mkdir(filepath.Join(r.site, "guides"), 0o700))
	check(t, os.WriteFile(filepath.Join(r.site, "guides", "a.html"), []byte("a guide"), 0o600))
	check(t, r.write("site"))

	archive, err := zip.OpenReader(filepath.Join(r.out, "brokerlab-v1-site.zip"))
	check(t, err)
	defer archive.Close()
	if page, err := fs.ReadFile(archive, "brokerlab-v1-site/guides/a.html"); string(page) != "a guide" {
		t.Errorf("read %q, %v", page, err)
	}
}
