package filter

// Glob is a Redis PSUBSCRIBE pattern: *, ?, [a-c], [^a] and \ to escape. Dots
// are ordinary, and as in Redis no pattern is malformed.
func Glob(source any) (Filter, error) {
	pattern, err := asText(source, "a Redis pattern", "orders.*")
	if err != nil {
		return nil, err
	}
	var steps []*byteSet // nil stands for *
	for pattern != "" {
		var step *byteSet
		step, pattern = globStep(pattern)
		steps = append(steps, step)
	}
	return func(m Message) bool {
		return matchRuns(len(steps), len(m.Subject),
			func(i int) bool { return steps[i] == nil },
			func(i, j int) bool { return steps[i].has(m.Subject[j]) })
	}, nil
}

func globStep(p string) (step *byteSet, rest string) {
	switch {
	case p[0] == '*':
		return nil, p[1:]
	case p[0] == '?':
		return &byteSet{negated: true}, p[1:]
	case p[0] == '[':
		return globClass(p[1:])
	case p[0] == '\\' && len(p) > 1:
		p = p[1:]
	}
	step = new(byteSet)
	step.add(p[0], p[0])
	return step, p[1:]
}

// globClass reads what follows [. The end of the pattern closes it too.
func globClass(p string) (class *byteSet, rest string) {
	class = new(byteSet)
	if p != "" && p[0] == '^' {
		class.negated, p = true, p[1:]
	}
	for p != "" {
		switch {
		case p[0] == '\\' && len(p) > 1:
			class.add(p[1], p[1])
			p = p[2:]
		case p[0] == ']':
			return class, p[1:]
		case len(p) > 2 && p[1] == '-':
			class.add(min(p[0], p[2]), max(p[0], p[2]))
			p = p[3:]
		default:
			class.add(p[0], p[0])
			p = p[1:]
		}
	}
	return class, ""
}

type byteSet struct {
	bits    [4]uint64
	negated bool
}

func (s *byteSet) add(from, to byte) {
	for b := int(from); b <= int(to); b++ {
		s.bits[b/64] |= 1 << (b % 64)
	}
}

func (s *byteSet) has(b byte) bool {
	return (s.bits[b/64]>>(b%64)&1 == 1) != s.negated
}
