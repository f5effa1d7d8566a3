//go:build js && wasm

// Command importer is the WebAssembly module of the importers and the audit.
package main

import (
	"github.com/brokerlab-dev/brokerlab/wasm/internal/bridge"
	"github.com/brokerlab-dev/brokerlab/wasm/internal/pageapi/importapi"
)

func main() { bridge.Serve(importapi.Operations()) }
