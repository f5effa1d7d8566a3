package simulator_test

import (
	"fmt"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
)

// ledger keeps its own books from the trace, to hold the result against.
type ledger struct {
	now    float64
	groups map[string]*account
	faults []string
}

type account struct {
	result.Group
	copies  map[int]*entry
	running map[[2]int]int // by worker and copy
	latest  map[string]int // the last message of each key to succeed
}

type entry struct {
	end       string
	successes int
}

func newLedger() *ledger { return &ledger{groups: map[string]*account{}} }

func (l *ledger) faultf(format string, args ...any) {
	if len(l.faults) < 5 {
		l.faults = append(l.faults, fmt.Sprintf(format, args...))
	}
}

func (l *ledger) account(group string) *account {
	if l.groups[group] == nil {
		l.groups[group] = &account{copies: map[int]*entry{}, running: map[[2]int]int{}, latest: map[string]int{}}
	}
	return l.groups[group]
}

func (l *ledger) observe(e *result.Event) {
	if e.AtMS < l.now {
		l.faultf("time runs back at %+v", *e)
	}
	if l.now = e.AtMS; e.Copy == 0 {
		return
	}
	a := l.account(e.Group)
	if e.Kind == "copy" {
		a.copies[e.Copy] = &entry{}
	}
	c, handler := a.copies[e.Copy], [2]int{e.Worker, e.Copy}
	switch e.Kind {
	case "deliver":
		if a.Deliveries++; c.end != "" {
			l.faultf("delivered after its %s: %+v", c.end, *e)
		}
	case "start":
		a.Runs++
		a.running[handler]++
	case "succeed", "fail", "abort":
		if a.running[handler]--; a.running[handler] < 0 {
			l.faultf("ended without a start: %+v", *e)
		}
		if e.Kind == "succeed" {
			a.succeed(c, e)
		}
	case "ack", "dead-letter", "lose":
		if c.end != "" || e.Kind == "ack" && c.successes == 0 {
			l.faultf("ends after %q and %d successes: %+v", c.end, c.successes, *e)
		}
		if c.end = string(e.Kind); e.Cause == "redrive" {
			c.end = "moved"
		}
	case "reopen":
		c.end = ""
	}
}

func (a *account) succeed(c *entry, e *result.Event) {
	switch c.successes++; {
	case c.successes > 1:
		a.Duplicates++
	case e.Key != "" && e.Message < a.latest[e.Key]:
		a.OutOfOrder++
	default:
		a.latest[e.Key] = e.Message
	}
}

// audit returns where the result and the trace disagree.
func (l *ledger) audit(r *result.Result) []string {
	for _, g := range r.Groups {
		a, ends := l.account(g.Name), map[string]int{}
		for _, c := range a.copies {
			ends[c.end]++
		}
		got := []int{g.Copies, g.Acked, g.DeadLettered, g.Lost, g.Held, g.Deliveries, g.Runs, g.Duplicates, g.OutOfOrder, sum(g.LostBy), sum(g.HeldBy)}
		want := []int{
			len(a.copies) - ends["moved"], ends["ack"], ends["dead-letter"], ends["lose"], ends[""], a.Deliveries, a.Runs, a.Duplicates, a.OutOfOrder,
			ends["lose"], ends[""],
		}
		if fmt.Sprint(got) != fmt.Sprint(want) {
			l.faultf("%s: the result has %v, the trace %v", g.Name, got, want)
		}
		if r.Drained && g.Held > 0 {
			l.faultf("%s holds %d in a drained run", g.Name, g.Held)
		}
	}
	return l.faults
}

func sum(counts map[string]int) (total int) {
	for _, n := range counts {
		total += n
	}
	return total
}
