//go:build js && wasm

// Package bridge connects JavaScript to a module's operations.
package bridge

import (
	"runtime"
	"syscall/js"

	"github.com/brokerlab-dev/brokerlab/wasm/internal/pageapi"
)

// ballastBytes are allocated and never touched. They count as live, so the collector waits for as much garbage
// again, and does not run at every second move of a control.
const ballastBytes = 12 << 20

// Serve defines one global function, brokerlabCall(op, request, onProgress),
// which takes and returns JSON text. It never returns.
func Serve(operations pageapi.Operations) {
	ballast := make([]byte, ballastBytes)
	api := pageapi.API{Operations: operations}
	js.Global().Set("brokerlabCall", js.FuncOf(func(_ js.Value, args []js.Value) any {
		api.Progress = nil
		if len(args) > 2 && args[2].Type() == js.TypeFunction {
			api.Progress = func(done float64) bool {
				args[2].Invoke(done)
				return true
			}
		}
		defer runtime.KeepAlive(ballast)
		return string(api.Call(args[0].String(), []byte(args[1].String())))
	}))
	select {}
}
