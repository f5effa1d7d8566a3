package postlink

// function is a body as Go's compiler lays it out. Goroutines must be able to
// resume after any call, so the code is cut into pieces that a table picks from
// by local 0. A jump sets that local, and goes round by the table too:
//
//	block                      ;; left to unwind the stack, if there are calls
//	  loop                     ;; if there are jumps
//	    block block block
//	      local.get 0  br_table
//	    end  piece 0  end  piece 1  end  piece 2
//	  end
//	  ...
type function struct {
	head   []byte // up to the loop
	table  []int  // the piece for each value of local 0
	pieces []piece
	tail   []byte // after the loop
}

type piece []step

// A step is one instruction, or the three of a jump.
type step struct {
	code  []byte // of a jump, only the constant for local 0
	depth int    // of the piece's own blocks around it
	kind  stepKind
	to    int // the piece that a jump leads to
}

type stepKind int

const (
	plain stepKind = iota
	jump
	unwindIf // follows a call, which says whether the goroutine is to give way
)

func (s step) is(code ...byte) bool { return s.kind == plain && string(s.code) == string(code) }

// parseFunction reports false for a body with no jumps, or with another layout.
func parseFunction(body []byte) (*function, bool) {
	r := &reader{rest: body}
	r.skipNumbers(2 * min(r.number(), len(body)))
	if !r.accept(opGlobalGet, 0, opLocalSet, 1) { // a copy of the stack pointer
		return nil, false
	}
	r.accept(opBlock, noResult)
	f := &function{head: body[:len(body)-len(r.rest)]}
	if !r.accept(opLoop, noResult) {
		return nil, false
	}
	count := 0
	for r.accept(opBlock, noResult) {
		count++
	}
	if !r.accept(opLocalGet, 0, opBrTable) {
		return nil, false
	}
	for left := r.number() + 1; left > 0 && r.err == nil; left-- {
		to := r.number()
		if to >= count {
			return nil, false
		}
		f.table = append(f.table, to)
	}
	if !r.accept(opEnd) {
		return nil, false
	}
	for later := count - 1; later >= 0; later-- {
		f.pieces = append(f.pieces, f.parsePiece(r, later))
	}
	f.tail = r.rest
	return f, r.err == nil
}

// parsePiece reads up to the end of a piece that has later ones after it.
func (f *function) parsePiece(r *reader, later int) piece {
	var p piece
	for depth := 0; ; {
		s := step{code: r.instruction(), depth: depth}
		if r.err != nil {
			return nil
		}
		switch op := s.code[0]; op {
		case opBlock, opLoop, opIf:
			depth++
		case opEnd:
			if depth--; depth < 0 {
				return p
			}
		case opBr, opBrIf:
			switch label, loop := operand(s.code), depth+later; {
			case label < depth:
			case label == loop+1 && op == opBrIf:
				s.kind = unwindIf
			case label == loop && op == opBr && p.endsBySettingTarget():
				target := p[len(p)-2].code
				p = p[:len(p)-2]
				s = step{code: target, depth: depth, kind: jump, to: f.table[min(operand(target), len(f.table)-1)]}
			default:
				r.err = errLayout
			}
		}
		p = append(p, s)
	}
}

func (p piece) endsBySettingTarget() bool {
	n := len(p)
	return n >= 2 && p[n-2].kind == plain && p[n-2].code[0] == opConst && p[n-1].is(opLocalSet, 0)
}

func (p piece) endsWithCall() bool {
	return len(p) > 0 && p[len(p)-1].kind == unwindIf
}

// startsWithCall looks for the start of a call with no arguments: making room for the return address.
func (p piece) startsWithCall() bool {
	return len(p) > 2 && p[0].is(opLocalGet, 1) && p[1].is(opConst, 8) && p[2].is(opSub)
}

func operand(code []byte) int {
	return (&reader{rest: code[1:]}).number()
}
