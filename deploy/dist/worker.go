package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/brokerlab-dev/brokerlab"
	"github.com/brokerlab-dev/brokerlab/generator"
)

// writeWorker writes a folder that `wrangler deploy` takes as it is.
func (r *release) writeWorker() error {
	if err := r.buildSite(); err != nil {
		return err
	}
	source, dir := filepath.Join(r.root, "deploy", "worker"), filepath.Join(r.out, "worker")
	script, scriptErr := r.bundleWorker(filepath.Join(source, "worker.ts"))
	wasm, wasmErr := r.modules[generator.FirstModule].Wasm()
	config, configErr := os.ReadFile(filepath.Join(source, "wrangler.toml"))
	if err := errors.Join(scriptErr, wasmErr, configErr); err != nil {
		return err
	}
	site := filepath.Join(dir, "site")
	if err := os.RemoveAll(site); err != nil {
		return err
	}
	fmt.Println(dir)
	return errors.Join(
		os.CopyFS(site, os.DirFS(r.site)),
		os.WriteFile(filepath.Join(dir, "worker.js"), script, 0o644),
		os.WriteFile(filepath.Join(dir, "sim.wasm"), wasm, 0o644),
		os.WriteFile(filepath.Join(dir, "wrangler.toml"), config, 0o644),
	)
}

func (r *release) bundleWorker(entry string) ([]byte, error) {
	brokers, err := brokerlab.Brokers()
	if err != nil {
		return nil, err
	}
	data, err := json.Marshal(brokers)
	if err != nil {
		return nil, err
	}
	quoted, err := json.Marshal(string(data))
	if err != nil {
		return nil, err
	}
	built := api.Build(api.BuildOptions{
		AbsWorkingDir: r.root,
		EntryPoints:   []string{entry},
		Bundle:        true,
		Format:        api.FormatESModule,
		Target:        api.ES2022,
		External:      []string{"./sim.wasm"},
		Define:        map[string]string{"BROKERS": string(quoted)},
		Banner:        map[string]string{"js": string(r.modules[generator.FirstModule].Runtime)},
	})
	if len(built.Errors) > 0 {
		return nil, errors.New(strings.Join(api.FormatMessages(built.Errors, api.FormatMessagesOptions{}), ""))
	}
	return built.OutputFiles[0].Contents, nil
}
