package postlink

import (
	"bytes"
	"encoding/binary"
)

// Go's linker writes a table that describes every function (runtime.pcHeader and
// runtime._func). The garbage collector and recover need its stack layouts. The
// names, files and lines serve only the traceback of a crash, which no reader of
// a page sees, and are a tenth of the download.

// tableMagic starts the table of a WebAssembly module.
var tableMagic = []byte{0xf1, 0xff, 0xff, 0xff, 0, 0, 1, 8}

// These are the words of the table's header.
const (
	headerFunctions = 1
	headerNames     = 4
	headerUnits     = 5
	headerValues    = 7
	headerRecords   = 8
	headerWords     = 9
)

// These are offsets into a function's record. Its pcdata and funcdata follow the fixed part.
const (
	recordName          = 4
	recordStackPointer  = 16
	recordFile          = 20
	recordLine          = 24
	recordPCDataCount   = 28
	recordUnit          = 32
	recordStartLine     = 36
	recordFuncDataCount = 43
	recordFixed         = 44
)

// These pcdata and funcdata serve only tracebacks, or the preemption by signal that WebAssembly lacks.
const (
	pcDataUnsafePoint = 0
	pcDataArgsLive    = 3
	funcDataArgs      = 5
	funcDataArgsLive  = 6
)

// strippedName has the form of a method's name, which runtime.panicwrap takes apart.
const strippedName = "go.(*stripped).function"

// The runtime knows the frames of these two functions by name.
var keptNames = map[string]bool{"reflect.makeFuncStub": true, "reflect.methodValueCall": true}

var littleEndian = binary.LittleEndian

// stripTracebacks overwrites with zeros, which compress to nothing, what only a traceback reads. Nothing else moves.
func stripTracebacks(memory []byte) (err error) {
	start := bytes.Index(memory, tableMagic)
	if start < 0 || len(memory)-start < 8*headerWords {
		return errLayout
	}
	defer func() {
		if recover() != nil { // An offset has led outside the table.
			err = errLayout
		}
	}()
	table := memory[start:]
	header := func(word int) int { return int(littleEndian.Uint64(table[8*word:])) }
	s := stripper{
		oldNames:  table[header(headerNames):header(headerUnits)],
		oldValues: table[header(headerValues):header(headerRecords)],
		// Offset 0 stands for no name, and for no table of values.
		names: []byte("\x00" + strippedName + "\x00"), values: []byte{0}, moved: map[uint32]uint32{0: 0},
	}
	records := table[header(headerRecords):]
	for i := range header(headerFunctions) {
		s.strip(records[littleEndian.Uint32(records[8*i+4:]):])
	}
	clear(table[header(headerNames):header(headerRecords)])
	if copy(s.oldNames, s.names) < len(s.names) || copy(s.oldValues, s.values) < len(s.values) {
		return errLayout
	}
	return nil
}

// stripper gathers the names and the tables of values that are kept.
type stripper struct {
	oldNames, oldValues []byte
	names, values       []byte
	// moved maps the old offset of a table of values to its new one.
	moved map[uint32]uint32
}

func (s *stripper) strip(record []byte) {
	get := func(at int) uint32 { return littleEndian.Uint32(record[at:]) }
	put := func(at int, value uint32) { littleEndian.PutUint32(record[at:], value) }

	name, _, _ := bytes.Cut(s.oldNames[get(recordName):], []byte{0})
	if put(recordName, 1); keptNames[string(name)] {
		put(recordName, uint32(len(s.names)))
		s.names = append(append(s.names, name...), 0)
	}
	for _, at := range []int{recordFile, recordLine, recordUnit, recordStartLine} {
		put(at, 0)
	}
	put(recordStackPointer, s.keep(get(recordStackPointer)))
	pcData := int(get(recordPCDataCount))
	for i := range pcData {
		if at := recordFixed + 4*i; i == pcDataUnsafePoint || i == pcDataArgsLive {
			put(at, 0)
		} else {
			put(at, s.keep(get(at)))
		}
	}
	for i := range int(record[recordFuncDataCount]) {
		if i == funcDataArgs || i == funcDataArgsLive {
			put(recordFixed+4*(pcData+i), ^uint32(0))
		}
	}
}

// keep copies a table of values. It is pairs of numbers, and ends at a zero in place of any pair but the first.
func (s *stripper) keep(offset uint32) uint32 {
	if _, done := s.moved[offset]; !done {
		r := &reader{rest: s.oldValues[offset:]}
		for r.skipNumbers(2); !r.accept(0) && r.err == nil; {
			r.skipNumbers(2)
		}
		s.moved[offset] = uint32(len(s.values))
		s.values = append(s.values, s.oldValues[offset:len(s.oldValues)-len(r.rest)]...)
	}
	return s.moved[offset]
}
