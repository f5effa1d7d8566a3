package generator

import (
	"context"
	"io/fs"

	"github.com/brokerlab-dev/brokerlab/generator/internal/assets"
)

// Module is the simulator compiled to WebAssembly, as the pages load it.
type Module = assets.Module

// CompileModule returns the module for the Go sources in files, which has go.mod at its root.
func CompileModule(ctx context.Context, files fs.FS) (*Module, error) {
	return assets.Compile(ctx, files)
}
