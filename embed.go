// Package brokerlab holds the files that are built into the command.
package brokerlab

import (
	"embed"
	"sync"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
)

// Files is the built-in guide, and the sources from which the generator
// compiles the simulator to WebAssembly. go:embed leaves out any folder that has
// a go.mod of its own, and names that start with . or _.
//
//go:embed content static templates
//go:embed go.mod go.sum internal wasm cmd/brokerlab/default.pgo
var Files embed.FS

// brokerFiles repeats a part of Files, so that the linker leaves the rest out of a program that only simulates.
//
//go:embed content/brokers
var brokerFiles embed.FS

var brokers = sync.OnceValues(func() (*catalog.Catalog, error) {
	return catalog.Load(brokerFiles, "content/brokers")
})

// Brokers returns the built-in broker data. It is shared, and must not be changed.
func Brokers() (*catalog.Catalog, error) { return brokers() }
