//go:build js && wasm

// Command wasm is the bridge from JavaScript to the simulator, and nothing else.
//
// It defines one global function, brokerlabCall(op, request, onProgress), which
// takes and returns JSON text. Package pageapi lists the operations.
package main

import (
	"syscall/js"

	"github.com/brokerlab-dev/brokerlab/wasm/internal/pageapi"
)

func main() {
	var api pageapi.API
	js.Global().Set("brokerlabCall", js.FuncOf(func(_ js.Value, args []js.Value) any {
		api.Progress = nil
		if len(args) > 2 && args[2].Type() == js.TypeFunction {
			api.Progress = func(done float64) bool {
				args[2].Invoke(done)
				return true
			}
		}
		return string(api.Call(args[0].String(), []byte(args[1].String())))
	}))
	select {}
}
