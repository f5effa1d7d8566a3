package postlink

// rewriteData writes a module's data as one segment. Go's linker cuts the data at every run
// of zeros, into as many as 100,000 pieces, and their addresses compress far worse than the zeros did.
func rewriteData(section []byte) ([]byte, error) {
	memory, err := initialMemory(section)
	if err == nil {
		err = stripTracebacks(memory)
	}
	return appendSized([]byte{1, 0, opConst, 0, opEnd}, memory), err
}

// initialMemory returns what the segments of a data section fill memory with.
func initialMemory(section []byte) ([]byte, error) {
	r := &reader{rest: section}
	var memory []byte
	for count := r.number(); count > 0 && r.err == nil; count-- {
		// An address is signed, but never negative, so it reads as any other number.
		kind, op, address, end := r.byte(), r.byte(), r.number(), r.byte()
		if kind != 0 || op != opConst || end != opEnd {
			return nil, errLayout
		}
		data := r.take(r.number())
		memory = append(memory, make([]byte, max(address+len(data)-len(memory), 0))...)
		copy(memory[address:], data)
	}
	return memory, r.err
}
