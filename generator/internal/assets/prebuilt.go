//go:build dist

package assets

import _ "embed"

// deploy/dist lays these files over the tree as it builds.
var (
	//go:embed _prebuilt/sim.wasm.gz
	prebuiltGzipped []byte
	//go:embed _prebuilt/wasm_exec.js
	prebuiltRuntime []byte
)

func init() { prebuilt = &Module{Gzipped: prebuiltGzipped, Runtime: prebuiltRuntime} }
