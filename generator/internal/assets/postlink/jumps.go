package postlink

import "bytes"

// withDirectJumps returns a body in which a jump forward is one branch, and the
// table leads only where it must. An engine can then keep values in registers
// from one piece to the next.
func (f *function) withDirectJumps() []byte {
	l := f.layOut()
	out := bytes.Clone(f.head)
	if l.loops {
		out = append(out, opLoop, noResult)
	}
	out = append(out, bytes.Repeat([]byte{opBlock, noResult}, l.lastLabel()+1)...)
	out = l.appendTable(out, f.table)
	for i, p := range f.pieces {
		if i == 0 || l.labels[i] != l.labels[i-1] {
			out = append(out, opEnd)
		}
		out = l.appendPiece(out, p, i)
	}
	if l.loops {
		out = append(out, opEnd)
	}
	return append(out, f.tail...)
}

type layout struct {
	loops  bool   // some jump leads backward, and still goes round by the table
	tabled []bool // for each piece, whether the table must lead to it
	labels []int  // for each piece; one that is only fallen into shares the label before it
}

func (f *function) layOut() layout {
	n := len(f.pieces)
	l := layout{tabled: make([]bool, n), labels: make([]int, n)}
	ahead := make([]bool, n)
	for i, p := range f.pieces {
		// A goroutine resumes after a call. A recovered panic resumes at the call
		// that runs what was deferred, which has a piece to itself.
		if i == 0 || f.pieces[i-1].endsWithCall() || p.startsWithCall() {
			l.tabled[i] = true
		}
		for _, s := range p {
			if s.kind == jump && s.to > i {
				ahead[s.to] = true
			} else if s.kind == jump {
				l.tabled[s.to], l.loops = true, true
			}
		}
	}
	for i := 1; i < n; i++ {
		l.labels[i] = l.labels[i-1]
		if ahead[i] || l.tabled[i] {
			l.labels[i]++
		}
	}
	return l
}

func (l layout) lastLabel() int { return l.labels[len(l.labels)-1] }

// appendTable fills an entry that nothing uses with the one before, which compresses best.
func (l layout) appendTable(out []byte, pieces []int) []byte {
	table := make([]int, len(pieces))
	for i, p := range pieces {
		if l.tabled[p] {
			table[i] = l.labels[p]
		} else if i > 0 {
			table[i] = table[i-1]
		}
	}
	// The last entry stands for all beyond it.
	for len(table) > 1 && table[len(table)-1] == table[len(table)-2] {
		table = table[:len(table)-1]
	}
	out = appendNumber(append(out, opLocalGet, 0, opBrTable), len(table)-1)
	for _, label := range table {
		out = appendNumber(out, label)
	}
	return out
}

func (l layout) appendPiece(out []byte, p piece, index int) []byte {
	for ; len(p) > 0; p = p[1:] {
		s := p[0]
		reach := func(label int) int { return s.depth + label - l.labels[index] - 1 }
		beyond := reach(l.lastLabel() + 1)
		switch {
		case len(p) > 2 && s.is(opIf, noResult) && p[1].kind == jump && p[1].to > index && p[2].is(opEnd):
			out = appendNumber(append(out, opBrIf), reach(l.labels[p[1].to]))
			p = p[2:]
		case s.kind == jump && s.to > index:
			out = appendNumber(append(out, opBr), reach(l.labels[s.to]))
		case s.kind == jump:
			out = appendNumber(append(append(out, s.code...), opLocalSet, 0, opBr), beyond)
		case s.kind == unwindIf && l.loops:
			out = appendNumber(append(out, opBrIf), beyond+1)
		case s.kind == unwindIf:
			out = appendNumber(append(out, opBrIf), beyond)
		default:
			out = append(out, s.code...)
		}
	}
	return out
}
