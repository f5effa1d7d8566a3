//go:build js && wasm

// Command wasm is the WebAssembly module of the demos and of the Cloudflare Worker.
package main

import (
	"github.com/brokerlab-dev/brokerlab/wasm/internal/bridge"
	"github.com/brokerlab-dev/brokerlab/wasm/internal/pageapi/demoapi"
)

func main() { bridge.Serve(demoapi.Operations()) }
