package replay

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
)

const (
	maxHistories = 5000
	// maxAttempts bounds a history. The further runs of a message in a loop are merged into one attempt.
	maxAttempts = 120
)

// History is everything that happened to one copy.
type History struct {
	Mark
	Group, Key string
	// UntilMS is when the copy last settled.
	FromMS, UntilMS float64
	Runs            int
	// Sibling counts the group's earlier copies of the same message. Where each worker gets its own, they are made in order.
	Sibling int
	// Overtaken says that a later message with the same key succeeded first.
	Overtaken bool
	Attempts  []Attempt
	Timeouts  []float64
	// Lanes is the most attempts that ran at the same time.
	Lanes int
}

// Attempt is one run of the handler.
type Attempt struct {
	Worker, Lane    int
	FromMS, UntilMS float64
	Outcome         Outcome
}

// Outcome is how an attempt ended.
type Outcome uint8

// An attempt is Unfinished until it ends in one of the other ways.
const (
	Unfinished Outcome = iota
	Succeeded
	SucceededAgain
	Failed
	Interrupted
)

// Histories follows the first copies that it is shown. Its zero value is ready to use.
type Histories struct {
	All    []*History
	byCopy map[copyID]*History
	// latest has, for each group and key, the latest message that has succeeded.
	latest map[[2]string]int
}

type copyID struct {
	group  string
	number int
}

// Observe adds an event to the history of its copy.
func (hs *Histories) Observe(e *result.Event) {
	id := copyID{e.Group, e.Copy}
	if e.Kind == result.Copy && len(hs.All) < maxHistories {
		if hs.byCopy == nil {
			hs.byCopy, hs.latest = map[copyID]*History{}, map[[2]string]int{}
		}
		hs.byCopy[id] = &History{Mark: Mark{Message: e.Message}, Group: e.Group, Key: e.Key, FromMS: e.AtMS, Lanes: 1}
		if n := len(hs.All); n > 0 && hs.All[n-1].Group == e.Group && hs.All[n-1].Message == e.Message {
			hs.byCopy[id].Sibling = hs.All[n-1].Sibling + 1
		}
		hs.All = append(hs.All, hs.byCopy[id])
	}
	h := hs.byCopy[id]
	if h == nil {
		return
	}
	h.observe(e)
	if key := [2]string{h.Group, h.Key}; e.Kind == result.Succeed && h.Key != "" && !e.Duplicate {
		h.Overtaken = hs.latest[key] > h.Message
		hs.latest[key] = max(hs.latest[key], h.Message)
	}
}

func (h *History) observe(e *result.Event) {
	h.apply(e)
	switch e.Kind {
	case result.Start:
		h.start(e)
	case result.Succeed:
		if e.Duplicate {
			h.finish(e, SucceededAgain)
		} else {
			h.finish(e, Succeeded)
		}
	case result.Fail:
		h.finish(e, Failed)
	case result.Abort:
		h.finish(e, Interrupted)
	case result.Timeout:
		if len(h.Timeouts) < maxAttempts {
			h.Timeouts = append(h.Timeouts, e.AtMS)
		}
	case result.Ack, result.DeadLetter, result.Lose:
		h.UntilMS = e.AtMS
	}
}

func (h *History) start(e *result.Event) {
	if h.Runs++; len(h.Attempts) > maxAttempts {
		h.Attempts[maxAttempts].UntilMS = e.AtMS
		return
	}
	lane := 0
	for slices.ContainsFunc(h.Attempts, func(a Attempt) bool { return a.Outcome == Unfinished && a.Lane == lane }) {
		lane++
	}
	h.Lanes = max(h.Lanes, lane+1)
	h.Attempts = append(h.Attempts, Attempt{Worker: e.Worker, Lane: lane, FromMS: e.AtMS})
}

func (h *History) finish(e *result.Event, outcome Outcome) {
	if i := slices.IndexFunc(h.Attempts, func(a Attempt) bool { return a.Outcome == Unfinished && a.Worker == e.Worker }); i >= 0 {
		h.Attempts[i].UntilMS, h.Attempts[i].Outcome = e.AtMS, outcome
	}
}

// Trouble scores how badly a copy fared. It is 0 for one that ran once, in order, and was acknowledged.
func (h *History) Trouble() int {
	trouble := 2 * max(h.Runs-1, 0)
	switch {
	case h.Status == DeadLettered || h.Status == Lost:
		trouble += 2
	case h.Status != Acked || h.Overtaken:
		trouble++
	}
	return trouble
}
