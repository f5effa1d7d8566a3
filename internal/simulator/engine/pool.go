package engine

import "slices"

// pool is a group's workers.
//
// Invariant: online counts the connected workers, and a worker is in woken at most once.
type pool struct {
	group   *group
	workers []*worker
	wanted  int // workers that the scenario asks for
	online  int
	// live counts the workers that are not stopped, and processes also those that are draining.
	live, processes int
	usage           usage
	// startup is 0 until the first workers have started, as they are ready at once.
	startup Time
	// generation counts the deploys, and rollout is the one under way.
	generation int
	rollout    *rollout
	// suspended counts the faults under way that affect every worker.
	suspended int
	// invocations counts the workers that are running a function's batch.
	invocations int
	// throttled workers may hold a batch for which the function had no room.
	throttled []*worker
	// woken workers may start a handler or take more; timedOut ones after the rest.
	woken, timedOut []*worker
}

// worker returns a worker by its number, which may not have started yet.
func (p *pool) worker(number int) *worker {
	for len(p.workers) < number {
		p.workers = append(p.workers, &worker{group: p.group, number: len(p.workers) + 1, process: process{stopped: true}})
	}
	return p.workers[number-1]
}

// usage adds up a pool's workers over time.
type usage struct {
	peak int
	// workerTime is in nanoseconds, up to counted.
	workerTime float64
	counted    Time
}

// count records that workers were started, were stopped or have exited.
func (p *pool) count(live, processes int) {
	u, now := &p.usage, p.group.run.now
	u.workerTime, u.counted = p.workerTimeUntil(now), now
	p.live, p.processes = p.live+live, p.processes+processes
	u.peak = max(u.peak, p.live)
}

func (p *pool) workerTimeUntil(end Time) float64 {
	return p.usage.workerTime + float64(float64(p.processes)*float64(end-p.usage.counted))
}

func (p *pool) scaleTo(n int, by Stopper) {
	g := p.group
	if p.wanted = n; !g.opened {
		return
	}
	if p.rollout == nil || n == 0 {
		if p.shrink(p.live-n, by); g.Function != nil {
			n = min(n, g.Function.First)
		}
		p.grow(n - p.live)
	}
	g.markDirty()
}

// grow starts n workers, with the lowest numbers that are free. It says whether it started any.
func (p *pool) grow(n int) (grew bool) {
	life := &p.group.Lifecycle
	for number := 1; n > 0; number++ {
		switch w := p.worker(number); {
		case !w.stopped:
		case life.Static && w.draining:
			n-- // It starts again when it has exited.
		case life.Managed && !life.Static && (w.draining || w.crashes+w.stalls > 0):
		default:
			w.start(p.startup)
			n, grew = n-1, true
		}
	}
	return grew
}

// shrink stops n workers. Like Kubernetes it takes those that are still starting and
// then the newest, whether or not they are busy. It says whether it stopped any.
func (p *pool) shrink(n int, by Stopper) bool {
	var chosen []*worker
	for _, starting := range []bool{true, false} {
		for i := len(p.workers) - 1; i >= 0 && len(chosen) < n; i-- {
			if w := p.workers[i]; !w.stopped && w.starting == starting {
				chosen = append(chosen, w)
			}
		}
	}
	for _, w := range slices.Backward(chosen) {
		w.stop(by)
	}
	return len(chosen) > 0
}

// numbered returns the worker that an event names. Where workers are replaced,
// that is the one at this place among the present ones, if there are so many.
func (p *pool) numbered(number int) []*worker {
	if !p.group.Lifecycle.Managed || !p.group.opened {
		return []*worker{p.worker(number)}
	}
	live := slices.DeleteFunc(slices.Clone(p.workers), func(w *worker) bool { return w.stopped })
	return live[min(number-1, len(live)):min(number, len(live))]
}

func (p *pool) serveWoken() {
	for i := 0; i < len(p.woken); i++ { //nolint:intrange // the list grows meanwhile
		w := p.woken[i]
		w.startHandlers()
		w.woken = false
		if w.draining && w.at[running].len == 0 {
			w.exit()
		}
		p.group.queue.offer(w)
	}
	p.woken = p.woken[:0]
}

func (p *pool) wakeTimedOut() {
	for _, w := range p.timedOut {
		w.wake()
	}
	p.timedOut = p.timedOut[:0]
}

// applyToWorkers begins something for one worker, or for all if number is 0.
func (p *pool) applyToWorkers(number int, begin, end func(*worker)) (undo func()) {
	var affected []*worker
	if number > 0 {
		affected = p.numbered(number)
	} else {
		p.suspended++
		if p.group.Function == nil && p.wanted > 0 {
			p.worker(p.wanted)
		}
		affected = append(affected, p.workers...)
	}
	for _, w := range affected {
		begin(w)
	}
	return func() {
		if number == 0 {
			p.suspended--
		}
		for _, w := range affected {
			end(w)
		}
		p.group.markDirty()
	}
}
