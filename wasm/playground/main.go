//go:build js && wasm

// Command playground is the WebAssembly module of the playground and the calculators.
package main

import (
	"github.com/brokerlab-dev/brokerlab/wasm/internal/bridge"
	"github.com/brokerlab-dev/brokerlab/wasm/internal/pageapi/playgroundapi"
)

func main() { bridge.Serve(playgroundapi.Operations()) }
