package clients

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/timeline"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// ending is how one run of the handler ends.
type ending int

const (
	succeeded ending = iota
	failed
	crashed
	// cutShort is the ending of a run whose worker was killed meanwhile.
	cutShort
)

// handler is the scenario's handler, for all of the group's workers.
type handler struct {
	scenario.Handler
	outage atomic.Bool

	mu                  sync.Mutex
	runs, finished      int
	lastFinish          time.Time
	failures, successes map[int]int
}

func newHandler(h scenario.Handler) *handler {
	return &handler{Handler: h, failures: map[int]int{}, successes: map[int]int{}}
}

// run lets the message's time pass and says how the run ends. It cannot end
// while held is true.
func (h *handler) run(ctx context.Context, message int, held func() bool) ending {
	h.mu.Lock()
	h.runs++
	h.mu.Unlock()
	if times := h.Time.Values; len(times) > 0 {
		harness.Pause(ctx, times[(message-1)%len(times)])
	}
	_ = harness.Await(ctx, timeline.PollEvery, func() (bool, error) { return !held(), nil })

	h.mu.Lock()
	defer h.mu.Unlock()
	h.finished++
	h.lastFinish = time.Now()
	switch {
	case ctx.Err() != nil:
		return cutShort
	case slices.Contains(h.Crash, message):
		return crashed
	case h.outage.Load() || slices.Contains(h.Poison, message) || h.failures[message] < h.FailFirst[message]:
		h.failures[message]++
		return failed
	default:
		h.successes[message]++
		return succeeded
	}
}

// busy reports whether a run is under way or may be about to start. A library
// can sleep between tries while it holds messages that RabbitMQ does not count.
func (h *handler) busy() bool {
	const longestBackOff = 2 * time.Second
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.runs > h.finished || time.Since(h.lastFinish) < longestBackOff
}

// counts joins what the handler saw with what the broker has left. A message that
// is gone from the broker without having succeeded is lost.
func (h *handler) counts(copies, held, dead int) result.Group {
	h.mu.Lock()
	defer h.mu.Unlock()
	g := result.Group{Copies: copies, Held: held, DeadLettered: dead, Runs: h.runs}
	g.Acked = min(len(h.successes), copies-held-dead)
	g.Lost = copies - held - dead - g.Acked
	for _, times := range h.failures {
		g.Failures += times
	}
	for _, times := range h.successes {
		g.Duplicates += times - 1
	}
	return g
}
