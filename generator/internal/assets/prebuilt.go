//go:build dist

package assets

import "embed"

// deploy/dist lays these files over the tree as it builds.
//
//go:embed _prebuilt/*.wasm.gz _prebuilt/*.js
var prebuiltFiles embed.FS

func init() {
	prebuilt = Modules{}
	for _, p := range programs {
		// deploy/dist writes both files for every module.
		gzipped, _ := prebuiltFiles.ReadFile("_prebuilt/" + p.name + ".wasm.gz")
		runtime, _ := prebuiltFiles.ReadFile("_prebuilt/" + p.name + ".js")
		prebuilt[p.name] = &Module{Gzipped: gzipped, Runtime: runtime}
	}
}
