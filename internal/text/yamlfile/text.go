package yamlfile

import (
	"bytes"
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// Text returns src as UTF-8 with no byte order mark and with LF line ends,
// whichever editor or shell wrote it.
func Text(name string, src []byte) ([]byte, error) {
	if order := utf16Order(src); order != nil {
		units := make([]uint16, len(src)/2)
		for i := range units {
			units[i] = order.Uint16(src[2*i:])
		}
		src = []byte(string(utf16.Decode(units)))
	}
	src = bytes.TrimPrefix(src, []byte("\uFEFF"))
	if bytes.IndexByte(src, '\r') >= 0 {
		src = bytes.ReplaceAll(src, []byte("\r\n"), []byte("\n"))
		src = bytes.ReplaceAll(src, []byte("\r"), []byte("\n"))
	}
	for i := 0; i < len(src); {
		r, size := utf8.DecodeRune(src[i:])
		if r == 0 || r == utf8.RuneError && size == 1 {
			at := cursor{src: src}
			line, column := at.advance(i)
			return nil, diag.List{{
				Pos:  diag.Pos{File: name, Line: line, Column: column},
				What: "this is not UTF-8 text", Remedy: "check that it is the right file, and save it as UTF-8",
			}}
		}
		i += size
	}
	return src, nil
}

// utf16Order recognises UTF-16 by its mark, or by two ASCII characters at the start.
func utf16Order(src []byte) binary.ByteOrder {
	switch {
	case len(src) < 4 || len(src)%2 != 0:
		return nil
	case src[0] == 0xFF && src[1] == 0xFE, src[0] != 0 && src[1] == 0 && src[2] != 0 && src[3] == 0:
		return binary.LittleEndian
	case src[0] == 0xFE && src[1] == 0xFF, src[0] == 0 && src[1] != 0 && src[2] == 0 && src[3] != 0:
		return binary.BigEndian
	}
	return nil
}

// cursor turns rising byte offsets into lines and columns in one pass.
type cursor struct {
	src                  []byte
	offset, line, column int
}

func (c *cursor) advance(to int) (line, column int) {
	for ; c.offset < min(to, len(c.src)); c.offset++ {
		switch b := c.src[c.offset]; {
		case b == '\n':
			c.line, c.column = c.line+1, 0
		case utf8.RuneStart(b):
			c.column++
		}
	}
	return c.line + 1, c.column + 1
}
