// Package postlink makes the output of Go's WebAssembly linker smaller and
// faster, without changing what it computes. It stands in for wasm-opt, because
// building the site must need nothing but Go.
package postlink

import (
	"encoding/binary"
	"go/version"
	"slices"
)

// Version changes whenever Rewrite's output does, so that no cache outlives it.
const Version = 2

// tested lists the Go releases whose output Rewrite is tested on. The rewriting
// depends on how the compiler lays out a function, which any release may change.
// To add a release, run this package's tests and the browser tests under it.
var tested = []string{"go1.26"}

// Supports reports whether Rewrite may be used on the output of this version of Go.
func Supports(goVersion string) bool { return slices.Contains(tested, version.Lang(goVersion)) }

const (
	headerLength = 8
	codeSection  = 10
	dataSection  = 11
	countSection = 12
)

// Rewrite returns a module that differs only in the traceback of a crash, or an error if wasm is not laid out as
// Go's linker is known to lay it out.
func Rewrite(wasm []byte) ([]byte, error) {
	r := &reader{rest: wasm}
	out := append([]byte(nil), r.take(headerLength)...)
	for len(r.rest) > 0 && r.err == nil {
		id := r.byte()
		section := r.take(r.number())
		switch id {
		case codeSection:
			section, r.err = rewriteFunctions(section)
		case dataSection:
			section, r.err = rewriteData(section)
		case countSection:
			section = []byte{1}
		}
		out = appendSized(append(out, id), section)
	}
	return out, r.err
}

func rewriteFunctions(section []byte) ([]byte, error) {
	r := &reader{rest: section}
	count := r.number()
	out := appendNumber(nil, count)
	for ; count > 0 && r.err == nil; count-- {
		body := r.take(r.number())
		// A function that is laid out in another way, as some in assembly are, stays as it is.
		if f, ok := parseFunction(body); ok {
			body = f.withDirectJumps()
		}
		out = appendSized(out, body)
	}
	return out, r.err
}

func appendNumber(out []byte, n int) []byte {
	return binary.AppendUvarint(out, uint64(n))
}

func appendSized(out, content []byte) []byte {
	return append(appendNumber(out, len(content)), content...)
}
