package size

import (
	"cmp"
	"math"
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
)

// The bounds on the moves that follow the bisection.
const (
	// maxWork counts messages and deliveries, and is about 40 runs of 100,000 messages.
	maxWork = 8_000_000
	maxRuns = 1500
	// breadth is how many set-ups are tried side by side. It is fixed, so that the answer does not depend on the cores.
	breadth = 4
)

func (s *search) hasBudget() bool { return s.err == nil && s.work < maxWork && s.runs < maxRuns }

// find returns the cheapest trial that meets the whole goal, or else the cheapest of the nearest.
func (s *search) find(whole goal) *trial {
	var rungs []setup
	for _, first := range s.firstShapes() {
		rungs = append(rungs, s.climb(first, whole)...)
		if s.best(whole) != nil || s.err != nil || !s.hasBudget() && len(rungs) > 0 {
			break
		}
	}
	if s.err != nil || len(rungs) == 0 {
		return nil
	}
	// No rung need meet the whole goal: one may be too slow, and the next too costly. So descend
	// from the nearest rungs, each under the part of the goal that it meets.
	slices.SortStableFunc(rungs, func(a, b setup) int { return cmp.Compare(s.lookUp(a).gap(), s.lookUp(b).gap()) })
	var parts []goal
	var nearest goal
	var from setup
	for _, rung := range rungs {
		t := s.lookUp(rung)
		if s.run(s.Seeds, t); s.err != nil {
			return nil
		}
		part := t.met()
		if slices.ContainsFunc(parts, func(tried goal) bool { return tried.covers(part) }) {
			continue
		}
		parts = append(parts, part)
		low := s.descend(rung, part)
		if s.err != nil {
			return nil
		}
		if reached := s.lookUp(low).met(); nearest == nil || reached.count() > nearest.count() {
			nearest, from = reached, low
		}
		if t := s.best(whole); t != nil && !nearest.covers(whole) {
			nearest, from = whole, t.setup
		}
		if nearest.covers(whole) || len(parts) == breadth {
			break
		}
	}
	if s.refine(from, nearest); s.best(whole) != nil {
		return s.best(whole)
	}
	return s.nearest()
}

func (g goal) count() (n int) {
	for _, wanted := range g {
		if wanted {
			n++
		}
	}
	return n
}

// nearest returns the cheapest of the trials that come about as close to the goal as any.
func (s *search) nearest() (nearest *trial) {
	const tolerance = 0.01
	least := math.Inf(1)
	complete := slices.DeleteFunc(slices.Clone(s.order), func(t *trial) bool { return s.err != nil || len(t.verdicts) < s.Seeds })
	for _, t := range complete {
		least = min(least, t.gap())
	}
	for _, t := range complete {
		if t.gap() <= least+tolerance && (nearest == nil || s.cheaper(t, nearest)) {
			nearest = t
		}
	}
	return nearest
}

// firstShapes lists where to climb from. The leanest prefetch comes first, as it shares
// the work out best. Then come more partitions than handlers, and the scenario's own prefetch.
func (s *search) firstShapes() []setup {
	written := s.space.start()
	lean, spread := slices.Clone(written), slices.Clone(written)
	for i, k := range s.space.knobs {
		switch k.role {
		case prefetch:
			lean[i], spread[i] = k.group.Concurrency, k.group.Concurrency
		case partitions:
			spread[i] = -4
		}
	}
	return slices.CompactFunc([]setup{lean, spread, written}, slices.Equal)
}

// climb doubles every group's workers until the goal is met, or until that has twice made no difference.
func (s *search) climb(rung setup, whole goal) (rungs []setup) {
	var last *result.Result
	for flat := 0; flat < 2; {
		passes, t := s.passes(rung, whole), s.lookUp(rung)
		if s.err != nil || t.scenario == nil {
			break
		}
		if rungs = append(rungs, rung); passes {
			break
		}
		if flat++; last == nil || improved(last, t.result) {
			flat = 0
		}
		next := slices.Clone(rung)
		for i, k := range s.space.knobs {
			if k.role == workers || k.role == floor {
				next[i] *= 2
			}
		}
		if next = s.space.bounded(next); slices.Equal(next, rung) {
			break
		}
		last, rung = t.result, next
	}
	return rungs
}

// improved says whether any group was clearly served better.
func improved(before, after *result.Result) bool {
	const clearly = 0.97
	for i, a := range after.Groups {
		b := before.Groups[i]
		if float64(a.Acked)*clearly > float64(b.Acked) || a.LatencyMS.Mean < clearly*b.LatencyMS.Mean || a.LatencyMS.Max < clearly*b.LatencyMS.Max ||
			float64(a.Lost+a.Held+a.Duplicates) < clearly*float64(b.Lost+b.Held+b.Duplicates) {
			return true
		}
	}
	return float64(after.Refused) < clearly*float64(before.Refused)
}

// capacity lists the knobs that add workers, an autoscaler's min before its max.
func (s *search) capacity() (knobs []int) {
	for _, r := range []role{floor, workers} {
		for i, k := range s.space.knobs {
			if k.role == r {
				knobs = append(knobs, i)
			}
		}
	}
	return knobs
}

// descend lowers each group's workers in turn, as far as a set-up that passes allows.
func (s *search) descend(at setup, g goal) setup {
	for _, i := range s.capacity() {
		// An autoscaler that may go higher catches up sooner, so it can start from fewer workers.
		if s.space.knobs[i].role == floor && at[i] == at[i-1] {
			if roomier := s.space.bounded(at.with(i-1, 2*at[i])); s.passes(roomier, g) {
				at = roomier
			}
		}
		at = s.lower(at, i, g)
	}
	return at
}

// lower returns the set-up with the least value of one knob that passes. It steps down ever
// further and then bisects, because runs that are far too small are the slowest.
func (s *search) lower(at setup, i int, g goal) setup {
	good, bad := at[i], s.space.knobs[i].least-1
	for step := max(good/8, 1); good-bad > 1; step *= 2 {
		probe := max(good-step, (good+bad)/2)
		if s.passes(at.with(i, probe), g) {
			good = probe
		} else {
			bad, step = probe, good
		}
	}
	return s.space.bounded(at.with(i, good))
}

// refine tries the moves that a descent cannot make, for as long as they find something cheaper.
func (s *search) refine(at setup, g goal) {
	for s.hasBudget() {
		next := s.firstCheaper(at, g, s.moves(at))
		if next == nil {
			next = s.exchange(at, g)
		}
		if next == nil {
			break
		}
		if at = s.descend(next, g); s.err == nil && !s.cheaper(s.lookUp(at), s.lookUp(next)) {
			at = next // with requests billed, fewer workers are not always cheaper
		}
	}
	for i, k := range s.space.knobs {
		switch best := s.best(g); {
		case best == nil:
		case k.role == partitions:
			s.lower(best.setup, i, g)
		case k.role == prefetch:
			s.passes(best.setup.with(i, k.written), g) // no need to change what works
		}
	}
}

// moves lists a set-up's neighbours, the most promising first. Each has another prefetch
// or number of partitions, or both, and up to two workers fewer in one group.
func (s *search) moves(at setup) []setup {
	type move struct {
		setup
		rank int
	}
	var moves []move
	for _, i := range s.capacity() {
		g := s.space.knobs[i].group
		fetch, parts := s.space.find(prefetch, g), s.space.find(partitions, g)
		for fewer := range min(3, at[i]-s.space.knobs[i].least+1) {
			smaller := at.with(i, at[i]-fewer)
			for a, withFetch := range s.vary(smaller, fetch) {
				for b, withBoth := range s.vary(withFetch, parts) {
					// With the same workers, only another prefetch can lower the bill.
					if fewer == 0 && a > 0 && b == 0 && s.billsByUse() {
						moves = append(moves, move{withBoth, 0})
					} else if fewer > 0 {
						moves = append(moves, move{withBoth, (2*a + 1) * (b + 1) * fewer * fewer})
					}
				}
			}
		}
	}
	slices.SortStableFunc(moves, func(a, b move) int { return a.rank - b.rank })
	setups := make([]setup, len(moves))
	for i, m := range moves {
		setups[i] = m.setup
	}
	return setups
}

// vary returns a set-up, and then its variants with each other value of one knob.
func (s *search) vary(at setup, i int) []setup {
	variants := []setup{at}
	if i >= 0 {
		for _, v := range s.space.alternatives(i, at) {
			if v != at[i] {
				variants = append(variants, at.with(i, v))
			}
		}
	}
	return variants
}

func (s *search) billsByUse() bool {
	return slices.ContainsFunc(s.space.knobs, func(k knob) bool { return k.group.Topic.Hosted })
}

// firstCheaper returns the first of the moves that passes and is cheaper, or nil.
func (s *search) firstCheaper(at setup, g goal, moves []setup) setup {
	current := s.lookUp(at)
	for chunk := range slices.Chunk(moves, breadth) {
		if !s.hasBudget() {
			break
		}
		trials := make([]*trial, len(chunk))
		for i, move := range chunk {
			trials[i] = s.lookUp(move)
		}
		s.run(1, trials...)
		for i, t := range trials {
			if s.err == nil && t.scenario != nil && s.cheaper(t, current) && s.passes(chunk[i], g) {
				return chunk[i]
			}
		}
	}
	return nil
}

// exchange gives one knob more, to see whether another can then do with much less. It
// finds the trade between two stages of a pipeline, between an autoscaler's min and max,
// and between more workers and larger batches.
func (s *search) exchange(at setup, g goal) setup {
	current := s.lookUp(at)
	for _, more := range s.capacity() {
		for _, value := range slices.Compact([]int{at[more] + 1, at[more] + 2, max(2*at[more], at[more]+2)}) {
			larger := s.space.bounded(at.with(more, value))
			for _, less := range s.capacity() {
				if less == more || !s.hasBudget() || at[less] == s.space.knobs[less].least || !s.passes(larger.with(less, at[less]-1), g) {
					continue
				}
				if next := s.lower(larger.with(less, at[less]-1), less, g); s.err == nil && s.cheaper(s.lookUp(next), current) {
					return next
				}
			}
			if s.billsByUse() && s.space.knobs[more].role == workers {
				if next := s.firstCheaper(at, g, s.vary(larger, s.space.find(prefetch, s.space.knobs[more].group))[1:]); next != nil {
					return next
				}
			}
		}
	}
	return nil
}
