package harness

import (
	"context"
	"fmt"
	"net"
	"sync"
	"time"
)

// Worker is one process of a group, from its start to its crash: a buffer of
// deliveries and the handlers that work through it.
type Worker struct {
	Group *Group

	number int
	ctx    context.Context
	cancel context.CancelFunc

	mu      sync.Mutex
	changed *sync.Cond
	buffer  []Delivery
	running int
	sockets []net.Conn
}

func newWorker(ctx context.Context, g *Group, number int) *Worker {
	w := &Worker{Group: g, number: number}
	w.changed = sync.NewCond(&w.mu)
	w.ctx, w.cancel = context.WithCancel(ctx)
	context.AfterFunc(w.ctx, func() { w.update(func() {}) })
	for range w.concurrency() {
		go w.serve()
	}
	return w
}

// Name is unique to this worker within its group.
func (w *Worker) Name() string { return fmt.Sprintf("worker-%d", w.number) }

func (w *Worker) concurrency() int { return Or(w.Group.Concurrency, 1) }

func (w *Worker) update(change func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	change()
	w.changed.Broadcast()
}

// when waits for a condition on the worker's state and then acts on that state.
// It is false if the worker ends first.
func (w *Worker) when(holds func() bool, act func()) bool {
	select {
	case <-w.Group.test.started:
	case <-w.ctx.Done():
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	for w.ctx.Err() == nil && !holds() {
		w.changed.Wait()
	}
	if w.ctx.Err() != nil {
		return false
	}
	act()
	return true
}

// Dial opens a socket that is closed abruptly when the worker crashes.
func (w *Worker) Dial(network, address string) (net.Conn, error) {
	socket, err := new(net.Dialer).DialContext(w.ctx, network, address)
	if err != nil {
		return nil, err
	}
	w.update(func() {
		if err = w.ctx.Err(); err == nil {
			w.sockets = append(w.sockets, socket)
		}
	})
	if err != nil {
		_ = socket.Close()
		return nil, err
	}
	return socket, nil
}

// crash cuts the sockets before it ends the context, so that no client gets
// to leave in good order.
func (w *Worker) crash() {
	w.update(func() {
		for _, socket := range w.sockets {
			_ = socket.Close()
		}
		w.cancel()
	})
}

// Check ends the test on a client's error, unless the worker's crash caused it.
func (w *Worker) Check(err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if err != nil && w.ctx.Err() == nil {
		w.Group.test.abort(fmt.Errorf("%s/%d: %w", w.Group.Name, w.number, err))
	}
}

// Holding counts the messages that are buffered or running.
func (w *Worker) Holding() int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return len(w.buffer) + w.running
}

// Offer takes deliveries from the broker and queues them for the handlers.
func (w *Worker) Offer(deliveries ...Delivery) {
	for _, d := range deliveries {
		if !w.Count(d) {
			return
		}
	}
	w.update(func() { w.buffer = append(w.buffer, deliveries...) })
}

// Count records a hand-out. A driver calls it only for one that it does not Offer.
func (w *Worker) Count(d Delivery) bool {
	g := w.Group
	g.test.mu.Lock()
	sent := len(g.test.messages)
	g.test.mu.Unlock()
	if d.Message < 1 || d.Message > sent {
		w.Check(fmt.Errorf("got message %d, which was never sent", d.Message))
	}
	if w.ctx.Err() != nil {
		return false
	}
	g.test.note(func() {
		id := w.copyOf(d)
		if g.copies[id] == nil {
			g.copies[id] = &record{}
		}
		g.copies[id].deliveries++
		g.shares[w.number-1].Deliveries++
	})
	return true
}

func (w *Worker) copyOf(d Delivery) copyID {
	if d.Private {
		return copyID{d.Message, w.number}
	}
	return copyID{message: d.Message}
}

// DropBuffer forgets the deliveries that have not started, as a client does
// when the broker closes its channel.
func (w *Worker) DropBuffer() { w.update(func() { w.buffer = nil }) }

// AwaitFree waits until the buffer is empty and a handler is free.
func (w *Worker) AwaitFree() bool {
	return w.when(func() bool { return len(w.buffer) == 0 && w.running < w.concurrency() }, func() {})
}

// AwaitEmpty waits until every message in hand has been answered.
func (w *Worker) AwaitEmpty() bool {
	return w.when(func() bool { return len(w.buffer)+w.running == 0 }, func() {})
}

// Pull runs a pulling client: whenever a handler would otherwise be idle, it
// fetches as many messages as bring the worker up to prefetch.
func (w *Worker) Pull(prefetch int, fetch func(room int) ([]Delivery, error)) {
	room := 0
	hungry := func() bool { return len(w.buffer) == 0 && w.running < min(w.concurrency(), prefetch) }
	for w.when(hungry, func() { room = prefetch - w.running }) {
		deliveries, err := fetch(room)
		w.Check(err)
		w.Offer(deliveries...)
	}
}

func (w *Worker) serve() {
	var d Delivery
	take := func() {
		d, w.buffer = w.buffer[0], w.buffer[1:]
		w.running++
		w.changed.Broadcast()
	}
	for w.when(func() bool { return len(w.buffer) > 0 }, take) {
		w.work(d)
	}
}

// Handle runs the handler on a counted delivery and answers it, for a client
// that keeps the buffer and the handlers' threads itself.
func (w *Worker) Handle(d Delivery) {
	if w.when(func() bool { return true }, func() { w.running++ }) {
		w.work(d)
	}
}

func (w *Worker) work(d Delivery) {
	if ok := w.run(d); w.ctx.Err() == nil {
		w.answer(d, ok)
	}
	w.update(func() { w.running-- })
}

// run is the handler. A crash ends it without an outcome.
func (w *Worker) run(d Delivery) bool {
	g := w.Group
	var left time.Duration
	g.test.note(func() {
		m := g.test.messages[d.Message-1]
		g.history.Start(m.origin, m.Key)
		g.shares[w.number-1].Runs++
		left = handlerTime(g.Handler.Time, m.origin, g.random)
	})
	end := time.Now().Add(left)
	if renewal := Span(g.AckTimeout) / 4; d.Extend != nil && renewal > 0 {
		for time.Until(end) > renewal && Pause(w.ctx, renewal) {
			w.call(d.Extend)
		}
	}
	if !Pause(w.ctx, time.Until(end)) {
		return false
	}
	ok := g.finish(w.copyOf(d))
	if ok && g.Handler.Publish != "" {
		w.Check(g.forward(w.ctx, d.Message))
	}
	return ok
}

func (w *Worker) answer(d Delivery, ok bool) {
	switch g := w.Group; {
	case ok:
		w.call(d.Ack)
	case g.OnFailure == "ignore":
	case g.OnFailure == "reject":
		w.call(d.Reject)
	case d.Retry != nil:
		w.call(func() error { return d.Retry(g.RetryDelay(d.Attempt)) })
	}
}

// call makes a request that the scenario takes to be instant.
func (w *Worker) call(request func() error) {
	if request != nil {
		w.Check(w.Group.test.timed(request))
	}
}

// HandleInPlace is the loop body of a log's reader, which has no way to hand a
// record back: it tries until the handler succeeds or the application gives
// up, and then commits. It is false if the worker ended first.
func (w *Worker) HandleInPlace(message int, commit func() error) bool {
	g, d := w.Group, Delivery{Message: message}
	if !w.when(func() bool { return true }, func() { w.running++ }) {
		return false
	}
	defer w.update(func() { w.running-- })
	for attempt := 1; w.Count(d) && !w.run(d) && w.ctx.Err() == nil; attempt++ {
		if g.OnFailure == "ignore" {
			return true
		}
		if g.OnFailure == "reject" || g.Exhausted(attempt) {
			g.GiveUp(message)
			break
		}
		if g.Decides(Retries); g.RetryDelay(attempt) > 0 {
			g.Decides(RetryDelay)
		}
		Pause(w.ctx, g.RetryDelay(attempt))
	}
	if w.ctx.Err() != nil {
		return false
	}
	w.call(commit)
	return true
}
