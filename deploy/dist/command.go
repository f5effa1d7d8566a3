package main

import (
	"encoding/json"
	"os"
	"path/filepath"
)

// writeCommand builds the command for one platform, with the modules inside it.
func (r *release) writeCommand(goos, goarch string) error {
	name := "brokerlab-" + r.version + "-" + goos + "-" + goarch
	dir, program, format := filepath.Join(r.scratch, name), "brokerlab", tarred
	if goos == "windows" {
		program, format = "brokerlab.exe", zipped
	}
	overlay, err := r.overlay()
	if err != nil {
		return err
	}
	err = r.runGo([]string{"GOOS=" + goos, "GOARCH=" + goarch, "CGO_ENABLED=0"},
		"build", "-tags=dist", "-overlay="+overlay, "-trimpath", "-buildvcs=false", "-ldflags=-s -w -X main.version="+r.version,
		"-o", filepath.Join(dir, program), "./cmd/brokerlab")
	if err != nil {
		return err
	}
	licence, err := os.ReadFile(filepath.Join(r.root, "LICENSE"))
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(dir, "LICENSE"), licence, 0o644); err != nil {
		return err
	}
	return r.archive(name, format, dir)
}

// overlay shows the compiler the files that assets/prebuilt.go embeds, so that
// nothing is written among the sources. It returns the path for -overlay.
func (r *release) overlay() (string, error) {
	replace := map[string]string{}
	files := map[string][]byte{}
	for name, module := range r.modules {
		files[name+".wasm.gz"], files[name+".js"] = module.Gzipped, module.Runtime
	}
	for name, content := range files {
		file := filepath.Join(r.scratch, name)
		if err := os.WriteFile(file, content, 0o600); err != nil {
			return "", err
		}
		replace[filepath.Join(r.root, "generator", "internal", "assets", "_prebuilt", name)] = file
	}
	text, err := json.Marshal(map[string]any{"Replace": replace})
	if err != nil {
		return "", err
	}
	file := filepath.Join(r.scratch, "overlay.json")
	return file, os.WriteFile(file, text, 0o600)
}
