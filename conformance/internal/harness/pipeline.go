package harness

import (
	"context"
	"fmt"
	"slices"
)

// Source is the name of the topic that the group reads.
func (g *Group) Source() string { return g.Bindings[0].Topic }

// DeadLetterTopic is the name of the topic that takes the group's dead
// letters. It is empty if the group has none, or has a queue of its own.
func (g *Group) DeadLetterTopic() string {
	if g.DeadLetter == nil {
		return ""
	}
	return g.DeadLetter.Topic
}

// readsDeadLetters reports whether the group's topic is another's dead-letter topic.
func (g *Group) readsDeadLetters() bool {
	return slices.ContainsFunc(g.test.groups, func(from *Group) bool { return from.DeadLetterTopic() == g.Source() })
}

// forward publishes what a handler produced. That is a new message on the
// wire, so a message that is handled twice shows as two copies downstream.
func (g *Group) forward(ctx context.Context, number int) error {
	t := g.test
	t.mu.Lock()
	m := *t.messages[number-1]
	producer := *m.Producer
	producer.Topic, producer.TTL, producer.Delay = g.Handler.Publish, nil, nil
	m.Producer, m.Number, m.DedupID = &producer, len(t.messages)+1, ""
	t.messages = append(t.messages, &m)
	t.mu.Unlock()
	return t.publish(ctx, &m)
}

// GiveUp is what an application does with a message that it will not try again,
// on a broker without dead letters: it keeps it aside if the scenario says so.
func (g *Group) GiveUp(number int) {
	t := g.test
	if g.DeadLetters() {
		g.Decides(DeadLetters)
	}
	var m *Message
	t.note(func() {
		if m = t.messages[number-1]; g.DeadLetters() && g.DeadLetterTopic() == "" {
			g.dead = append(g.dead, number)
		}
	})
	if name := g.DeadLetterTopic(); name != "" {
		g.Decides(DeadLetterTopic)
		if _, err := t.system.Topics[name].Publish(t.ctx, m); err != nil {
			t.abort(fmt.Errorf("dead-lettering message %d: %w", number, err))
		}
	}
}

// arrivedAt lists the messages that the workers of a topic's groups received.
// No broker counts what it sent to a dead-letter topic, so a test has to read it.
func (t *test) arrivedAt(topic string) (numbers []int) {
	for _, g := range t.groups {
		for id := range g.copies {
			if g.Source() == topic && !slices.Contains(numbers, id.message) {
				numbers = append(numbers, id.message)
			}
		}
	}
	return numbers
}
