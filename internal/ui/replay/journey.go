package replay

import (
	"cmp"
	"math"
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
)

const (
	// A message in a loop has thousands of events. A journey keeps the first and the last of them.
	firstSteps = 60
	lastSteps  = 10
)

// Journey is all that happened to one message, from its producer to its workers.
type Journey struct {
	Message int
	// Steps has its own events, what its log did with its record, and the faults of nodes that came before any of those.
	Steps []result.Event
	// Skipped counts the steps left out before SkippedAt.
	Skipped, SkippedAt int
	Records            []Placement
	Histories          Histories

	// faults waits for a step that it may explain.
	faults []result.Event
}

// Placement is where a log held the message, and for how long.
type Placement struct {
	Log             LogID
	Offset          int
	FromMS, UntilMS float64

	holders   []int
	committed bool
}

// Follow gathers the journey of a message. A sampled run is simulated again for it.
func (r *Run) Follow(message int, progress func(float64) bool) (*Journey, error) {
	j := &Journey{Message: message, SkippedAt: firstSteps}
	if message < 1 || message > r.Result.Published {
		return j, nil
	}
	return j, r.Trace(progress, j.observe)
}

func (j *Journey) observe(e *result.Event) {
	switch {
	case e.Message == j.Message:
		if e.Kind == result.Append {
			j.Records = append(j.Records, Placement{Log: logOf(e), Offset: e.Offset, FromMS: e.AtMS, UntilMS: math.Inf(1), holders: []int{e.Node}})
		}
		j.Histories.Observe(e)
		j.add(e)
	case len(j.Steps) == 0:
	case e.Kind == result.NodeChange || e.Kind == result.Leader && j.uses(logOf(e)):
		j.faults = append(j.faults, *e)
	default:
		for i := range j.Records {
			if j.Records[i].changesWith(e) {
				j.add(e)
			}
		}
	}
}

// uses says whether the message was sent to a log, or is stored in it.
func (j *Journey) uses(log LogID) bool {
	return log == logOf(&j.Steps[0]) || slices.ContainsFunc(j.Records, func(r Placement) bool { return r.Log == log })
}

// changesWith applies an event of the record's log, and says whether that changed anything for this record.
func (r *Placement) changesWith(e *result.Event) bool {
	if r.Log != logOf(e) || r.UntilMS <= e.AtMS {
		return false
	}
	covered := e.Offset >= r.Offset
	switch {
	case e.Kind == result.Replicate && covered && !slices.Contains(r.holders, e.Node):
		r.holders = append(r.holders, e.Node)
	case e.Kind == result.Commit && covered && !r.committed:
		r.committed = true
	case e.Kind == result.Truncate && !covered:
		r.UntilMS = e.AtMS
	default:
		return false
	}
	return true
}

func (j *Journey) add(e *result.Event) {
	// What a worker does with its copy has causes of its own.
	if e.Copy == 0 {
		j.Steps, j.faults = append(j.Steps, j.faults...), nil
	}
	j.Steps = append(j.Steps, *e)
	// The faults came before any step of a worker that was added since.
	for i := 1; e.Copy == 0 && i < len(j.Steps); i++ {
		for n := i; n > 0 && j.Steps[n].AtMS < j.Steps[n-1].AtMS; n-- {
			j.Steps[n], j.Steps[n-1] = j.Steps[n-1], j.Steps[n]
		}
	}
	if extra := len(j.Steps) - firstSteps - lastSteps; extra > 0 {
		j.Steps, j.Skipped = slices.Delete(j.Steps, firstSteps, firstSteps+extra), j.Skipped+extra
	}
}

// Notable has the first message to meet each kind of trouble, and the slowest. Any of them may be 0.
type Notable struct {
	ConfirmedLost, StoredTwice, Failed, Resent int
	Repeated, Lost, Dead, Retried, Slowest     int

	slowestMS float64
}

func (n *Notable) observe(e *result.Event) {
	var first *int
	switch {
	case e.Kind == result.LoseConfirmed:
		first = &n.ConfirmedLost
	case e.Kind == result.Append && e.Duplicate:
		first = &n.StoredTwice
	case e.Kind == result.GiveUp:
		first = &n.Failed
	case e.Kind == result.Resend:
		first = &n.Resent
	case e.Copy == 0:
	case e.Duplicate:
		first = &n.Repeated
	case e.Kind == result.Lose:
		first = &n.Lost
	case e.Kind == result.DeadLetter:
		first = &n.Dead
	case e.Attempt > 1:
		first = &n.Retried
	}
	if first != nil && *first == 0 {
		*first = e.Message
	}
	if e.LatencyMS > n.slowestMS {
		n.Slowest, n.slowestMS = e.Message, e.LatencyMS
	}
}

// First is the message whose journey is most worth a look.
func (n *Notable) First() int {
	return cmp.Or(n.ConfirmedLost, n.StoredTwice, n.Repeated, n.Lost, n.Failed, n.Dead, n.Resent, n.Retried, n.Slowest, 1)
}

// FirstSend is the message whose way from its producer to the nodes is most worth a look.
func (n *Notable) FirstSend() int {
	return cmp.Or(n.ConfirmedLost, n.StoredTwice, n.Failed, n.Resent, n.Slowest, 1)
}
