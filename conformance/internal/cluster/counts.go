package cluster

import (
	"slices"
	"sync"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
	"github.com/brokerlab-dev/brokerlab/internal/model/evidence"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// answer is what a producer was told about a message.
type answer string

const (
	unanswered answer = "unanswered"
	confirmed  answer = "confirmed"
	failed     answer = "failed"
)

// answers holds the last answer for each message that was sent.
type answers struct {
	mu        sync.Mutex
	byMessage map[int]answer
	closed    bool
}

func (a *answers) set(message int, to answer) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.byMessage == nil {
		a.byMessage = map[int]answer{}
	}
	if !a.closed {
		a.byMessage[message] = to
	}
}

// close ignores later answers, such as the errors of a client that is shut down.
func (a *answers) close() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.closed = true
}

func (a *answers) with(wanted answer) []int {
	a.mu.Lock()
	defer a.mu.Unlock()
	var messages []int
	for message, got := range a.byMessage {
		if got == wanted {
			messages = append(messages, message)
		}
	}
	return messages
}

// Figures lists the paths of the result that a run of s measures.
func Figures(s *scenario.Scenario) []string {
	paths := []string{"published", "confirmed", "failed", "unanswered", "stored_twice", "confirmed_lost"}
	for _, g := range s.Groups {
		for _, count := range []string{"acked", "deliveries", "runs", "duplicates", "repeated_effects"} {
			paths = append(paths, g.Name+"."+count)
		}
		// At `until` there may be no leader to ask for the backlog.
		if s.Until == nil {
			paths = append(paths, g.Name+".held")
		}
	}
	return paths
}

func (a *application) outcome() *evidence.Outcome {
	r := &result.Result{
		Broker: a.scenario.Broker, Seed: a.scenario.Seed, Drained: !a.stopsEarly(), Findings: []result.Finding{},
		Confirmed: len(a.answers.with(confirmed)), Failed: len(a.answers.with(failed)), Unanswered: len(a.answers.with(unanswered)),
	}
	r.Published = r.Confirmed + r.Failed + r.Unanswered
	stored := messagesOf(a.survivors)
	r.StoredTwice = len(a.survivors) - len(stored)
	for _, message := range a.answers.with(confirmed) {
		if !stored[message] && !a.compacted(message) {
			r.ConfirmedLost++
		}
	}
	for _, g := range a.groups {
		r.Groups = append(r.Groups, g.counts())
		r.Drained = r.Drained && g.held == 0
	}
	return &evidence.Outcome{Result: r}
}

// compacted reports whether a later record of the message's key took its place.
func (a *application) compacted(message int) bool {
	return harness.Or(a.settings().Compact, false) && slices.ContainsFunc(a.survivors, func(later record) bool {
		return later.message > message && a.messages[later.message-1].Key == a.messages[message-1].Key
	})
}

func (g *group) counts() result.Group {
	g.mu.Lock()
	defer g.mu.Unlock()
	copies := map[record]bool{}
	for _, r := range g.delivered {
		copies[r] = true
	}
	runs := len(g.delivered)
	return result.Group{
		Name: g.Name, Copies: len(copies) + g.held, Acked: len(copies), Held: g.held,
		Deliveries: runs, Runs: runs, Duplicates: runs - len(copies), RepeatedEffects: runs - len(messagesOf(g.delivered)),
	}
}

func messagesOf(records []record) map[int]bool {
	messages := map[int]bool{}
	for _, r := range records {
		messages[r.message] = true
	}
	return messages
}
