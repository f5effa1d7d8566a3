// Command dist writes what a release is made of. Run it from the repository's root:
//
//	go run ./deploy/dist [-out dist] [-version v1.0.0] [-site DIR] [TARGET...]
//
// A target is site, worker or a platform such as linux/amd64. The default is all of them.
package main

import (
	"context"
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab"
	"github.com/brokerlab-dev/brokerlab/generator"
)

var allTargets = []string{"site", "worker", "linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64"}

// release is one run of the command.
type release struct {
	// root is the repository, out the folder to write, and site a built site, once there is one.
	root, out, site string
	version         string

	scratch string
	modules generator.Modules
	sums    strings.Builder
}

func main() {
	r := &release{root: "."}
	flag.StringVar(&r.out, "out", "dist", "the folder to write")
	flag.StringVar(&r.version, "version", describe(), "the version to name")
	flag.StringVar(&r.site, "site", "", "a site that is already built")
	flag.Parse()
	targets := flag.Args()
	if len(targets) == 0 {
		targets = allTargets
	}
	if err := r.write(targets...); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

func describe() string {
	out, err := exec.Command("git", "describe", "--tags", "--always", "--dirty").Output()
	if err != nil {
		return "devel"
	}
	return strings.TrimSpace(string(out))
}

func (r *release) write(targets ...string) (err error) {
	if r.root, err = filepath.Abs(r.root); err != nil {
		return err
	}
	if slices.ContainsFunc(targets, func(target string) bool { return target != "site" }) {
		if r.modules, err = generator.CompileModules(context.Background(), brokerlab.Files); err != nil {
			return err
		}
	}
	if r.scratch, err = os.MkdirTemp("", "brokerlab-dist-"); err != nil {
		return err
	}
	defer os.RemoveAll(r.scratch)
	if err := os.MkdirAll(r.out, 0o755); err != nil {
		return err
	}
	for _, target := range targets {
		goos, goarch, isPlatform := strings.Cut(target, "/")
		switch {
		case isPlatform:
			err = r.writeCommand(goos, goarch)
		case target == "site":
			err = r.writeSite()
		case target == "worker":
			err = r.writeWorker()
		default:
			err = fmt.Errorf("no such target; use one of %s", strings.Join(allTargets, ", "))
		}
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
	}
	if r.sums.Len() == 0 {
		return nil
	}
	return os.WriteFile(filepath.Join(r.out, "SHA256SUMS"), []byte(r.sums.String()), 0o644)
}

// save writes an archive, and notes its checksum.
func (r *release) save(name string, content []byte) error {
	fmt.Fprintf(&r.sums, "%x  %s\n", sha256.Sum256(content), name)
	fmt.Println(filepath.Join(r.out, name))
	return os.WriteFile(filepath.Join(r.out, name), content, 0o644)
}

func (r *release) runGo(env []string, args ...string) error {
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Env = r.root, append(os.Environ(), env...)
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("go %s: %w\n%s", args[0], err, out)
	}
	return nil
}

func (r *release) buildSite() error {
	if r.site != "" {
		return nil
	}
	r.site = filepath.Join(r.scratch, "site")
	return r.runGo(nil, "run", "./cmd/brokerlab", "build", "--out", r.site)
}

func (r *release) writeSite() error {
	if err := r.buildSite(); err != nil {
		return err
	}
	return r.archive("brokerlab-"+r.version+"-site", zipped, r.site)
}
