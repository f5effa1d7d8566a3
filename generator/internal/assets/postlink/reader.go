package postlink

import (
	"encoding/binary"
	"errors"
)

// The opcodes that this package reads or writes by name.
const (
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opEnd          = 0x0b
	opBr           = 0x0c
	opBrIf         = 0x0d
	opBrTable      = 0x0e
	opCall         = 0x10
	opCallIndirect = 0x11
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opGlobalGet    = 0x23
	opConst        = 0x41
	opSub          = 0x6b

	noResult = 0x40 // the type of a block that leaves nothing on the stack
)

var errLayout = errors.New("the module is not laid out as expected")

// reader gives zeros after its first error.
type reader struct {
	rest []byte
	err  error
}

func (r *reader) take(n int) []byte {
	if r.err != nil || n > len(r.rest) {
		r.err = errLayout
		return nil
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

// accept takes the given bytes if they come next.
func (r *reader) accept(want ...byte) bool {
	if r.err != nil || len(r.rest) < len(want) || string(r.rest[:len(want)]) != string(want) {
		return false
	}
	r.take(len(want))
	return true
}

func (r *reader) byte() byte {
	if taken := r.take(1); taken != nil {
		return taken[0]
	}
	return 0
}

func (r *reader) number() int {
	n, length := binary.Uvarint(r.rest)
	if length <= 0 || n > 1<<30 {
		r.err = errLayout
		return 0
	}
	r.take(length)
	return int(n)
}

func (r *reader) skipNumbers(count int) {
	for ; count > 0; count-- {
		for more := true; more; {
			more = r.byte() >= 0x80
		}
	}
}

// instruction takes one instruction of the kinds that Go emits, other than br_table.
func (r *reader) instruction() []byte {
	start := r.rest
	switch op := r.byte(); {
	case op <= 0x01, op == 0x05, op == opEnd, op == 0x0f, op == 0x1a, op == 0x1b, op >= 0x45 && op <= 0xc4:
		// No operands.
	case op >= opBlock && op <= opIf, op == opBr, op == opBrIf, op == opCall, op >= opLocalGet && op <= 0x24, op >= 0x3f && op <= 0x42:
		r.skipNumbers(1)
	case op == opCallIndirect, op >= 0x28 && op <= 0x3e: // loads and stores have an alignment and an offset
		r.skipNumbers(2)
	case op == 0x43: // f32.const
		r.take(4)
	case op == 0x44: // f64.const
		r.take(8)
	case op == 0xfc:
		switch kind := r.number(); {
		case kind == 10: // memory.copy
			r.take(2)
		case kind == 11: // memory.fill
			r.take(1)
		case kind > 7:
			r.err = errLayout
		}
	default:
		r.err = errLayout
	}
	return start[:len(start)-len(r.rest)]
}
