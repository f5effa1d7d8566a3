package drivers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/nats-io/nats.go"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
)

// natsTopic is the subjects under the prefix.
type natsTopic struct {
	*topic
	conn      *nats.Conn
	witnesses []*nats.Subscription
}

func dialNATS(t *topic) (*natsTopic, error) {
	conn, err := nats.Connect(t.server.Addr, nats.Timeout(requestLimit), nats.ReconnectWait(pollEvery), nats.MaxReconnects(-1))
	if err != nil {
		return nil, err
	}
	t.onClose(func(context.Context) error { conn.Close(); return nil })
	return &natsTopic{topic: t, conn: conn}, nil
}

func openNATS(_ context.Context, t *topic) (harness.Broker, error) { return dialNATS(t) }

// Reconnect waits for the client, which connects and subscribes again by itself.
func (t *natsTopic) Reconnect(ctx context.Context) error {
	return harness.Await(ctx, pollEvery, func() (bool, error) { return t.conn.IsConnected() && t.conn.Flush() == nil, nil })
}

func (t *natsTopic) subject(m *harness.Message) string {
	return t.prefix + "." + cmp.Or(m.Subject, "message")
}

// subjects spells a group's filters in NATS wildcards. A final # takes two
// subjects, because > needs at least one word.
func (t *natsTopic) subjects(g *harness.Group) ([]string, error) {
	var subjects []string
	for _, b := range g.Bindings {
		if native, ok := b.Native["filter"].(string); ok {
			subjects = append(subjects, t.prefix+"."+native)
			continue
		}
		pattern := t.prefix + "." + harness.Or(b.Filter, "#")
		stem, open := strings.CutSuffix(pattern, ".#")
		if strings.Contains(stem, "#") {
			return nil, fmt.Errorf("NATS has no wildcard for the # in %q; move it to the end", *b.Filter)
		}
		if stem != t.prefix {
			subjects = append(subjects, stem)
		}
		if open {
			subjects = append(subjects, stem+".>")
		}
	}
	return subjects, nil
}

// witness subscribes plainly to the same subjects as a group, and so learns
// from the server what was routed there even while no worker listens.
func (t *natsTopic) witness(subjects []string) (*ledger, error) {
	routed := &ledger{}
	for _, subject := range subjects {
		witness, err := t.conn.Subscribe(subject, func(m *nats.Msg) { routed.add(harness.Number(m.Data)) })
		if err != nil {
			return nil, err
		}
		t.witnesses = append(t.witnesses, witness)
	}
	return routed, t.conn.Flush()
}

// connect opens a worker's own connection.
func (t *natsTopic) connect(ctx context.Context, w *harness.Worker) (*nats.Conn, error) {
	conn, err := nats.Connect(t.server.Addr, nats.SetCustomDialer(w), nats.NoReconnect(), nats.Timeout(requestLimit),
		nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}))
	if err == nil {
		context.AfterFunc(ctx, conn.Close)
	}
	return conn, err
}

func (t *natsTopic) Publish(_ context.Context, m *harness.Message) (harness.Receipt, error) {
	err := t.conn.Publish(t.subject(m), m.Payload())
	if errors.Is(err, nats.ErrMaxPayload) {
		return harness.Refused, nil
	}
	return harness.Accepted, cmp.Or(err, t.conn.Flush())
}

func (t *natsTopic) Subscribe(_ context.Context, g *harness.Group) (harness.Subscription, error) {
	subjects, err := t.subjects(g)
	if err != nil {
		return nil, err
	}
	routed, err := t.witness(subjects)
	return &queueGroup{t, subjects, routed}, err
}

type queueGroup struct {
	topic    *natsTopic
	subjects []string
	routed   *ledger
}

func (q *queueGroup) Connect(ctx context.Context, w *harness.Worker) error {
	conn, err := q.topic.connect(ctx, w)
	if err != nil {
		return err
	}
	limit := harness.Limit(w.Group.Prefetch)
	if limit == 0 {
		return q.subscribeInOrder(ctx, conn, w)
	}
	for _, subject := range q.subjects {
		subscription, err := conn.QueueSubscribe(subject, q.topic.name(w.Group.Group), func(m *nats.Msg) {
			w.Offer(unanswerable(w, harness.Number(m.Data)))
			// The client's limit acts on what queues up behind this callback.
			w.AwaitFree()
		})
		if err == nil {
			err = subscription.SetPendingLimits(limit, -1)
		}
		if err != nil {
			return err
		}
	}
	return conn.Flush()
}

// subscribeInOrder feeds all of a worker's subjects into one channel. With
// callbacks each would have its own goroutine, and they would race.
func (q *queueGroup) subscribeInOrder(ctx context.Context, conn *nats.Conn, w *harness.Worker) error {
	messages := make(chan *nats.Msg, nats.DefaultMaxChanLen)
	for _, subject := range q.subjects {
		if _, err := conn.ChanQueueSubscribe(subject, q.topic.name(w.Group.Group), messages); err != nil {
			return err
		}
	}
	go func() {
		for {
			select {
			case m := <-messages:
				w.Offer(unanswerable(w, harness.Number(m.Data)))
			case <-ctx.Done():
				return
			}
		}
	}()
	return conn.Flush()
}

func (q *queueGroup) Backlog(context.Context) (harness.Backlog, error) {
	err := q.topic.conn.Flush()
	return harness.Backlog{Routed: q.routed.list()}, err
}
