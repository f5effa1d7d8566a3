package generator

import (
	"context"
	"io/fs"

	"github.com/brokerlab-dev/brokerlab/generator/internal/assets"
)

type (
	// Module is a part of the simulator compiled to WebAssembly, as the pages load it.
	Module = assets.Module
	// Modules holds the site's modules by name.
	Modules = assets.Modules
)

// FirstModule names the module that runs a scenario and draws the demos.
const FirstModule = assets.FirstModule

// CompileModules returns the modules for the Go sources in files, which has go.mod at its root.
func CompileModules(ctx context.Context, files fs.FS) (Modules, error) {
	return assets.Compile(ctx, files)
}
