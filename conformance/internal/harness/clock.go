package harness

import (
	"sync"
	"time"
)

// clock is the scenario's time. The zero value stands still at time 0.
type clock struct {
	mu sync.Mutex
	// before is the time that had passed when the clock was last stopped.
	before time.Duration
	// since is when it was last started, and is zero while it stands still.
	since time.Time
}

func (c *clock) now() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.since.IsZero() {
		return c.before
	}
	return c.before + time.Since(c.since)
}

func (c *clock) start() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.since = time.Now()
}

func (c *clock) stop() {
	now := c.now()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.before, c.since = now, time.Time{}
}
