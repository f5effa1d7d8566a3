package sharelink

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"io"
	"net/url"
	"slices"
	"testing"
)

func TestFragmentFollowsTheDocumentedFormat(t *testing.T) {
	source := "title: Größe <b> & more\nbroker: sqs\n"
	changes := []string{"groups.a.filter=\"x.#\"", "title=a & b+c"}

	fields, err := url.ParseQuery(Fragment([]byte(source), changes...))
	if err != nil {
		t.Fatal(err)
	}
	packed, err := base64.RawURLEncoding.DecodeString(fields.Get("v1"))
	if err != nil {
		t.Fatal(err)
	}
	r, err := zlib.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := io.ReadAll(r); err != nil || string(got) != source {
		t.Errorf("source = %q, %v; want %q", got, err, source)
	}
	if !slices.Equal(fields["set"], changes) {
		t.Errorf("changes = %q; want %q", fields["set"], changes)
	}
}
