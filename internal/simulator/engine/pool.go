package engine

// pool is a group's workers.
//
// Invariant: online counts the connected workers, and a worker is in woken at most once.
type pool struct {
	group   *group
	workers []*worker
	wanted  int // workers that the scenario asks for
	online  int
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
		p.workers = append(p.workers, &worker{group: p.group, number: len(p.workers) + 1, stopped: true})
	}
	return p.workers[number-1]
}

func (p *pool) scaleTo(n int) {
	g := p.group
	p.wanted = n
	if !g.opened {
		return
	}
	for _, w := range p.workers[min(n, len(p.workers)):] {
		if !w.stopped {
			w.stop()
		}
	}
	if g.Function != nil {
		n = min(n, g.Function.First)
	}
	for i := range n {
		p.worker(i + 1).start()
	}
	g.markDirty()
}

func (p *pool) serveWoken() {
	for i := 0; i < len(p.woken); i++ { //nolint:intrange // the list grows meanwhile
		w := p.woken[i]
		w.startHandlers()
		w.woken = false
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
		affected = append(affected, p.worker(number))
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
