package engine

// Totals is what happened to publishes.
type Totals struct {
	Events Counts
	// Resent counts publishes of a dedup id that no window covered.
	Resent int
	// UnclaimedLost counts what a restart took from topics that had no group yet.
	UnclaimedLost int
	// The latest message that was unrouted, and the topic that last found one too large.
	UnroutedSubject, UnroutedTopic string
	OversizedTopic                 int
	Sends
}

// Tally is what one group did, in the detail that findings need.
//
// Invariant: Copies is the sum of the subscription's copies in every state.
type Tally struct {
	Events Counts
	Copies int
	// Missed counts messages published while the group did not exist, and never read.
	Missed int
	// Refusals counts publishes turned away because this group was full.
	Refusals    int
	RefusedAcks int
	// Repeated counts the copies that succeeded again, by why they first did.
	Repeated [Causes]int
	// Revisits counts successes on a message that had succeeded here as another copy.
	Revisits int

	OutOfOrder, OvertakenInRetry int

	FirstArrival, LastArrival Time
	BacklogAtLastArrival      int
	// Buffered says that a copy waited in a worker for a handler.
	Buffered bool
	// Unhandled counts the copies left at the end that no handler ever ran on.
	Unhandled int
	// Lanes has the copies of each partition, where partitions have owners.
	Lanes      []int
	CapReached bool

	Finished          int
	WorkTime          float64 // of finished runs, in nanoseconds
	LongestRun        Time
	LongestTimedOut   Time // the longest handler whose lease ran out
	MostTries, Looper int  // the most tries that a copy came back from, and its message
	LooperCause       Cause
	// Looping counts the copies left at the end that had come back at least LoopTries times.
	Looping int

	// Blocked is the most copies seen waiting in order behind Blocker's retry.
	Blocked, Blocker, BlockerTries int

	// Healthy counts the copies given up on through no fault of their own, by cause.
	Healthy [Causes]int
	// QuickestGiveUp is the shortest time from publish to giving up on a healthy copy.
	QuickestGiveUp Time

	ExpiredLate int
	LongestLate Time

	// HandlerCrashes counts the workers that a message killed, and Crasher is the last such message.
	// CutShort counts the runs on other messages that died with them.
	HandlerCrashes, Crasher, CutShort int
	// Throttles counts the times that a batch had to wait for room in its function.
	Throttles int
	// DeadLettersExpired counts the dead letters that a redrive came too late for.
	DeadLettersExpired int
	// DeadLettersKept counts the times that a copy stayed because no queue would take it as a dead letter.
	DeadLettersKept int
	// UncommittedResumes counts the times that a reader took over a backlog on a partition with no commit.
	UncommittedResumes int
	// OffsetExpiries counts the times that the group came back to find its offsets gone.
	OffsetExpiries int

	Visibility

	SessionsExpired int
	// Paused is how long eager rebalances stopped the group. PausedBySessions is the
	// part of it that ended only when a dead member's session did.
	Paused, PausedBySessions Time
	sessionExpiredAt         Time

	Waits Waits
	// Receives counts the batches in which messages were handed out, which is what a queue bills.
	Receives int

	Rebalances, PeakBacklog int
	Scaling                 Scaling

	latency latencies
	// endToEnd is kept only in a pipeline. Anywhere else it equals latency.
	endToEnd    *latencies
	worstMinute worstMinute
}

// LoopTries is the number of tries from which retries count as a loop.
const LoopTries = 4

func (t *Tally) arrived(now Time, backlog int) {
	if t.Copies++; t.Copies == 1 {
		t.FirstArrival = now
	}
	t.LastArrival, t.BacklogAtLastArrival = now, backlog
	t.PeakBacklog = max(t.PeakBacklog, backlog)
}

func (t *Tally) sawRun(length Time) {
	t.Finished++
	t.WorkTime += float64(length)
	t.LongestRun = max(t.LongestRun, length)
}

func (t *Tally) sawTimeout(d *delivery) {
	if d.stage == running {
		t.LongestTimedOut = max(t.LongestTimedOut, d.length)
	}
}

func (t *Tally) sawReturn(c *msgCopy) {
	if int(c.tries) > t.MostTries {
		t.MostTries, t.Looper, t.LooperCause = int(c.tries), int(c.number), c.returned
	}
}

func (t *Tally) sawBlock(c *msgCopy, behind int) {
	if c.returned.isFailure() && behind > 0 && (int(c.tries) > t.BlockerTries || int(c.tries) == t.BlockerTries && behind > t.Blocked) {
		t.Blocked, t.Blocker, t.BlockerTries = behind, int(c.number), int(c.tries)
	}
}

func (t *Tally) sawGiveUp(c *msgCopy, now Time) {
	cause := c.faulted
	if cause == NoCause {
		cause = c.returned
	}
	if cause == Poison || cause == Failed || cause == NoCause {
		return
	}
	t.Healthy[cause]++
	if age := now - c.born; t.QuickestGiveUp == 0 || age < t.QuickestGiveUp {
		t.QuickestGiveUp = age
	}
}

func (t *Tally) sawDelivery(w *worker, now Time) {
	if w.fetched == 0 || w.fetched == w.group.Prefetch || w.fetchedAt != now {
		w.fetched, w.fetchedAt = 0, now
		t.Receives++
	}
	w.fetched++
}
