package simulator_test

import (
	"maps"
	"reflect"
	"slices"
	"testing"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog/catalogtest"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
)

// resending leaves room for a producer that tries again through every fault.
var resending = simulator.Options{MaxEvents: 200_000}

func allBut(t *testing.T, ids []string) []string {
	return slices.DeleteFunc(simulator.BrokerIDs(catalogtest.BuiltIn(t)), func(id string) bool { return slices.Contains(ids, id) })
}

// The handlers' own count is the witness here, so that a loss which the engine fails to count shows too.
func TestSafeSettingsLoseNothingConfirmedAndDrainOnceNodesHeal(t *testing.T) {
	forSeeds(t, allBut(t, slices.Collect(maps.Keys(durable))), drawing.safe, func(t *testing.T, text string) {
		handled, traced := map[int]bool{}, resending
		traced.Observe = func(e *result.Event) {
			if e.Kind == result.Succeed {
				handled[e.Message] = true
			}
		}
		_, r := play(t, text, traced)
		if r.Confirmed != r.Published || r.ConfirmedLost > 0 || len(handled) != r.Published || !r.Drained {
			t.Errorf("of %d, %d were confirmed, %d lost and %d handled; drained: %v", r.Published, r.Confirmed, r.ConfirmedLost, len(handled), r.Drained)
		}
	})
}

func TestIdempotenceStoresNothingTwiceWithinItsWindow(t *testing.T) {
	recognising := []string{"kafka", "kafka-share", "rabbitmq-stream", "jetstream", "pulsar", "sqs-fifo", "redis-streams"}
	forSeeds(t, allBut(t, recognising), drawing.safe, func(t *testing.T, text string) {
		// Redis shows an entry before it is replicated, so a group may get both one that is then lost and its resend.
		if _, r := play(t, text, resending); r.StoredTwice > 0 || r.Groups[0].Copies != r.Published && r.Broker != "redis-streams" {
			t.Errorf("%d were stored twice, and the group has %d copies of %d messages", r.StoredTwice, r.Groups[0].Copies, r.Published)
		}
	})
}

func TestEverySendIsAnsweredOnceNodesHeal(t *testing.T) {
	forSeeds(t, nil, func(d drawing, broker string) fields {
		s := d.clustered(broker)
		for _, p := range s["producers"].([]fields) {
			p["request_timeout"] = "5s"
		}
		return s
	}, func(t *testing.T, text string) {
		if _, r := play(t, text, resending); r.Unanswered > 0 || r.Groups[0].HeldBy["waiting"] > 0 {
			t.Errorf("%d are unanswered, and the group holds %v", r.Unanswered, r.Groups[0].HeldBy)
		}
	})
}

func TestTheSendsOfAResultAreThoseOfItsTrace(t *testing.T) {
	forSeeds(t, nil, drawing.careless, func(t *testing.T, text string) {
		books, kinds, traced := newLedger(), map[result.Kind]int{}, resending
		traced.Observe = func(e *result.Event) {
			books.observe(e)
			kinds[e.Kind]++
		}
		_, r := play(t, text, traced)
		for _, fault := range books.audit(r) {
			t.Error(fault)
		}
		got := []int{r.Published, r.Confirmed, r.Failed, r.Resent, r.ConfirmedLost}
		want := []int{kinds[result.Publish], kinds[result.Confirm], kinds[result.GiveUp], kinds[result.Resend], kinds[result.LoseConfirmed]}
		if !slices.Equal(got, want) || r.Published != r.Confirmed+r.Failed+r.Unanswered || r.StoredTwice < 0 || r.StoredTwice > r.Resent || r.ConfirmedLost > r.Confirmed {
			t.Errorf("the result has %v, the trace %v; %d are unanswered and %d stored twice", got, want, r.Unanswered, r.StoredTwice)
		}
		if _, again := play(t, text, resending); !reflect.DeepEqual(r, again) {
			t.Errorf("one run gave %+v, the next %+v", r, again)
		}
	})
}

// A message that was confirmed and that its only group never got must be counted as lost, whatever the settings.
func TestNoConfirmedMessageVanishesUncounted(t *testing.T) {
	forSeeds(t, atMostOnce, func(d drawing, broker string) fields {
		s := d.clustered(broker)
		d.maybe(s["topics"].([]fields)[0], "unclean_election", 2, true)
		d.maybe(s["topics"].([]fields)[0], "replicas", 3, 1+d.IntN(2))
		for _, p := range s["producers"].([]fields) {
			p["confirm"], p["resend"] = d.oneOf("none", "leader", "all"), d.IntN(2) == 0
		}
		return s
	}, func(t *testing.T, text string) {
		owed, traced := map[int]bool{}, resending
		settled := map[int]bool{}
		traced.Observe = func(e *result.Event) {
			owed[e.Message] = owed[e.Message] || e.Kind == result.Confirm
			settled[e.Message] = settled[e.Message] || e.Kind == result.Succeed || e.Kind == result.LoseConfirmed
		}
		_, r := play(t, text, traced)
		for message, confirmed := range owed {
			if confirmed && !settled[message] && r.Groups[0].Held == 0 && findingsOf(r, "group-lost-in-restart") == nil {
				t.Fatalf("message %d was confirmed, and neither handled nor counted as lost", message)
			}
		}
	})
}

func TestNoBadClusterRunIsSilent(t *testing.T) {
	forSeeds(t, nil, drawing.careless, func(t *testing.T, text string) {
		_, r := play(t, text, resending)
		need := func(harmed bool, harm string, ids ...string) {
			if harmed && !slices.ContainsFunc(r.Findings, func(f result.Finding) bool { return slices.Contains(ids, f.ID) || f.ID == "event-limit" }) {
				t.Errorf("no finding explains the %s", harm)
			}
		}
		need(r.ConfirmedLost > 0, "confirmed messages that were lost", "confirmed-lost", "lost-in-restart")
		need(r.Failed > 0, "failed sends", "send-failed", "publish-refused", "message-too-large")
		need(r.Unanswered > 0 && r.Drained, "unanswered sends", "send-unanswered")
		need(r.StoredTwice > 0, "second copies", "stored-twice")
		for _, g := range r.Groups {
			need(g.Lost > 0, "loss of "+g.Name, append(explainsLoss, "confirmed-lost")...)
			need(g.Duplicates > 0, "duplicates of "+g.Name, explainsDuplicates...)
		}
		checkWording(t, r)
	})
}

func TestEveryVerifiedFixOfAClusterWorks(t *testing.T) {
	forSomeSeeds(t, max(*seeds/10, 1), nil, drawing.careless, func(t *testing.T, text string) {
		_, r := playVerified(t, text, short)
		checkWording(t, r)
		checkFixes(t, text, r, short)
	})
}
