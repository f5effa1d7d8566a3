// Package result defines what a run reports. The simulator and the drivers of
// real brokers both fill it in.
package result

// Result is the outcome of one run, as `brokerlab run --json` prints it.
type Result struct {
	Broker    string  `json:"broker"`
	Seed      uint64  `json:"seed"`
	ElapsedMS float64 `json:"elapsed_ms"`
	// Drained says that every message was sent and no copy is still held.
	Drained bool `json:"drained"`
	// Published counts what producers and handlers sent, whatever became of it.
	Published    int       `json:"published"`
	Refused      int       `json:"refused"`
	Deduplicated int       `json:"deduplicated"`
	Unrouted     int       `json:"unrouted"`
	Groups       []Group   `json:"groups"`
	Findings     []Finding `json:"findings"`

	// Published = Confirmed + Failed + Unanswered. A producer that waits for no
	// confirm believes that every message was taken. One that failed may be stored all the same.
	Confirmed  int `json:"confirmed"`
	Failed     int `json:"failed"`
	Unanswered int `json:"unanswered"`
	// Resent counts the sends after a message's first.
	Resent int `json:"resent"`
	// StoredTwice counts the copies after a message's first in the log that survives.
	StoredTwice int `json:"stored_twice"`
	// ConfirmedLost counts the confirmed messages that a fault kept out of the broker or removed from it, read or not.
	ConfirmedLost int `json:"confirmed_lost"`
	// UnavailableMS is the longest time for which a partition or queue could confirm no write.
	UnavailableMS float64 `json:"unavailable_ms"`
	// Aborted counts the messages of transactions that were aborted.
	Aborted int `json:"aborted"`

	Cost Cost `json:"cost"`
	// Prices is nil in the result of a real broker.
	Prices *Prices `json:"prices,omitempty"`
}

// Group is what one group did. Copies = Acked + DeadLettered + Lost + Held.
type Group struct {
	Name         string         `json:"name"`
	Copies       int            `json:"copies"`
	Acked        int            `json:"acked"`
	DeadLettered int            `json:"dead_lettered"`
	Lost         int            `json:"lost"`
	Held         int            `json:"held"`
	LostBy       map[string]int `json:"lost_by"`
	HeldBy       map[string]int `json:"held_by"`
	Deliveries   int            `json:"deliveries"`
	Runs         int            `json:"runs"`
	Duplicates   int            `json:"duplicates"`
	// RepeatedEffects counts the duplicates that did their work again: none
	// if the handler is idempotent.
	RepeatedEffects int      `json:"repeated_effects"`
	Failures        int      `json:"failures"`
	Timeouts        int      `json:"timeouts"`
	OutOfOrder      int      `json:"out_of_order"`
	IdleWorkers     int      `json:"idle_workers"`
	Workers         []Worker `json:"workers"`
	LatencyMS       Latency  `json:"latency_ms"`
	// Evictions counts the times that a live worker was removed from its group for being slow.
	Evictions int `json:"evictions"`
	// Broker is the one whose rules the group ran by. It differs from the result's where the group or its topic names its own.
	Broker string `json:"broker,omitempty"`
	// Client is the library or framework whose defaults the group ran with, or "".
	Client string `json:"client"`
	// Succeeded says that a handler succeeded, which the counts cannot always tell.
	Succeeded bool `json:"-"`

	// PeakBacklog is the most copies that were unsettled at one time.
	PeakBacklog int `json:"peak_backlog"`
	// PeakWorkers counts workers that are starting too, and WorkerHours also those that are stopping.
	PeakWorkers int     `json:"peak_workers"`
	WorkerHours float64 `json:"worker_hours"`
	Rebalances  int     `json:"rebalances"`
	// WorstMinuteP99MS is the highest p99 of latency among the minutes of the run.
	WorstMinuteP99MS float64 `json:"worst_minute_p99_ms"`
	// EndToEndMS runs from the producer's first send, across every hop.
	EndToEndMS Latency `json:"end_to_end_ms"`
}

// Worker is one worker's share.
type Worker struct {
	Deliveries int `json:"deliveries"`
	Runs       int `json:"runs"`
}

// Latency runs from publish to first success.
type Latency struct {
	Mean float64 `json:"mean"`
	P50  float64 `json:"p50"`
	P95  float64 `json:"p95"`
	P99  float64 `json:"p99"`
	Max  float64 `json:"max"`
}

// SendsWereDisturbed says whether anything happened to the producers but a prompt confirm or a refusal.
func (r *Result) SendsWereDisturbed() bool {
	return r.Failed > r.Refused || r.Unanswered+r.Resent+r.ConfirmedLost > 0 || r.UnavailableMS > 0
}
