package postlink

import "testing"

func TestSegmentsAreJoined(t *testing.T) {
	// "c" at 6 and "ab" at 2.
	split := []byte("\x02" + "\x00\x41\x06\x0b\x01c" + "\x00\x41\x02\x0b\x02ab")
	if got, err := initialMemory(split); err != nil || string(got) != "\x00\x00ab\x00\x00c" {
		t.Errorf("got %q, %v", got, err)
	}
	for length := range split {
		if _, err := initialMemory(split[:length]); err == nil {
			t.Errorf("a section cut at %d bytes was accepted", length)
		}
	}
}

func TestAMissingOrDamagedFunctionTableIsAnError(t *testing.T) {
	damaged := append(append([]byte(nil), tableMagic...), make([]byte, 8*headerWords)...)
	damaged[8*headerRecords] = 0xff
	for _, memory := range [][]byte{nil, tableMagic, damaged} {
		if stripTracebacks(memory) == nil {
			t.Errorf("% x was accepted", memory)
		}
	}
}
