// Package sharelink writes the links that open a scenario in the playground.
// The page reads and writes the same format; docs/playground.md specifies it.
package sharelink

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"net/url"
	"strings"
)

// Fragment returns what follows "playground.html#" in a link to a scenario
// file. Each change is a PATH=VALUE that the playground applies on opening.
func Fragment(source []byte, changes ...string) string {
	// zlib rather than raw deflate: its checksum exposes a damaged link.
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_, _ = w.Write(source) // a bytes.Buffer takes every write
	_ = w.Close()

	var b strings.Builder
	b.WriteString("v1=" + base64.RawURLEncoding.EncodeToString(packed.Bytes()))
	for _, change := range changes {
		b.WriteString("&set=" + url.QueryEscape(change))
	}
	return b.String()
}

// URL returns the whole link, for the site whose address ends in a slash.
func URL(site string, source []byte, changes ...string) string {
	return site + "playground.html#" + Fragment(source, changes...)
}
