package postlink

import (
	"bytes"
	"slices"
	"testing"
)

func TestSegmentsAreJoined(t *testing.T) {
	head := []byte("\x00asm\x01\x00\x00\x00" + "\x05\x03\x01\x00\x01")
	// "c" at 6 and "ab" at 2, in a section whose length is padded as Go's linker pads it.
	split := slices.Concat(head, []byte("\x0b\x8e\x80\x00"+"\x02"+"\x00\x41\x06\x0b\x01c"+"\x00\x41\x02\x0b\x02ab"))
	want := slices.Concat(head, []byte("\x0b\x0d"+"\x01"+"\x00\x41\x00\x0b\x07\x00\x00ab\x00\x00c"))
	if got, err := Rewrite(split); err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
	for length := len(head) + 1; length < len(split); length++ {
		if _, err := Rewrite(split[:length]); err == nil {
			t.Errorf("a module cut at %d bytes was accepted", length)
		}
	}
}
