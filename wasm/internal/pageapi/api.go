// Package pageapi is how a page asks things of the Go core: named operations
// that take and return JSON. It is plain Go, so the same calls run natively in
// tests and inside a WebAssembly module.
//
// Each package below this one holds the operations of one module. The first call
// must be "load", which passes in the broker data: a module holds none, so that
// editing a fact does not mean compiling again.
package pageapi

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// API answers calls, one at a time.
type API struct {
	Operations Operations
	Brokers    *catalog.Catalog
	// Progress, if set, hears how far the current call has come; see simulator.Options.
	Progress func(done float64) bool
}

// Operations is what one module can do, by name.
type Operations map[string]Operation

// Operation is one thing that a page can ask for.
type Operation struct {
	perform func(a *API, request []byte) (any, error)
	// A test writes the page's TypeScript types from these two.
	Request, Reply reflect.Type
}

// reply holds either a value or the problems that stood in its way.
type reply struct {
	Value    any       `json:"value,omitempty"`
	Problems diag.List `json:"problems,omitempty"`
}

// Call performs an operation and returns {"value": …} or {"problems": […]}.
func (a *API) Call(op string, request []byte) []byte {
	value, err := a.perform(op, request)
	if err == nil {
		// Most replies are markup, which escapes would make half as long again.
		var out bytes.Buffer
		encoder := json.NewEncoder(&out)
		encoder.SetEscapeHTML(false)
		if err = encoder.Encode(reply{Value: value}); err == nil {
			return bytes.TrimSpace(out.Bytes())
		}
	}
	out, _ := json.Marshal(reply{Problems: diag.From(err)}) // Strings and integers always encode.
	return out
}

func (a *API) perform(op string, request []byte) (value any, err error) {
	// A panic would end the module, and every other demo on the page with it.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the simulator failed: %v; this is a bug in brokerlab", cause)
		}
	}()
	if op == "load" {
		a.Brokers = new(catalog.Catalog)
		return true, json.Unmarshal(request, a.Brokers)
	}
	if a.Brokers == nil {
		return nil, errors.New(`there is no broker data; call "load" first`)
	}
	if found, ok := a.Operations[op]; ok {
		return found.perform(a, request)
	}
	return nil, fmt.Errorf("there is no operation %q", op)
}

// Typed makes an operation of a function with its own request and reply types.
func Typed[Request, Reply any](f func(*API, Request) (Reply, error)) Operation {
	perform := func(a *API, text []byte) (any, error) {
		var request Request
		if err := json.Unmarshal(text, &request); err != nil {
			return nil, fmt.Errorf("reading the request: %w", err)
		}
		return f(a, request)
	}
	return Operation{perform, reflect.TypeFor[Request](), reflect.TypeFor[Reply]()}
}
