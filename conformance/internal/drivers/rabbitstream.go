package drivers

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	amqp "github.com/rabbitmq/amqp091-go"
	amqp10 "github.com/rabbitmq/rabbitmq-stream-go-client/pkg/amqp"
	"github.com/rabbitmq/rabbitmq-stream-go-client/pkg/logs"
	"github.com/rabbitmq/rabbitmq-stream-go-client/pkg/stream"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
)

// rabbitStreams publishes over AMQP and reads over the stream protocol, which
// alone has single active consumers and stored offsets. Each group has a stream
// of its own, bound by its filter, and all of them exist from the start.
type rabbitStreams struct {
	*exchange
	environment *stream.Environment
	routed      map[string]*ledger
}

// quiet drops the client's log, which complains of every socket that closes.
type quiet struct{}

func (quiet) Info(string, ...any)  {}
func (quiet) Error(string, ...any) {}
func (quiet) Debug(string, ...any) {}
func (quiet) Warn(string, ...any)  {}

func init() { logs.SetLogger(quiet{}) }

func streamEnvironment(t *topic) (*stream.Environment, error) {
	return stream.NewEnvironment(stream.NewEnvironmentOptions().SetUri(t.server.Stream).SetRPCTimeout(requestLimit))
}

func openRabbitStream(_ context.Context, t *topic) (harness.Broker, error) {
	if harness.Or(t.Partitions, 1) > 1 {
		return nil, errors.New("the driver has no super streams; leave partitions out")
	}
	e, err := declareExchange(t)
	if err != nil {
		return nil, err
	}
	r := &rabbitStreams{exchange: e, routed: map[string]*ledger{}}
	arguments := amqp.Table{"x-queue-type": "stream"}
	if age := harness.Span(t.Retention); age > 0 {
		// Only whole segments are deleted, so a message of this size gets one of its own.
		arguments["x-max-age"], arguments["x-stream-max-segment-size-bytes"] = fmt.Sprintf("%ds", seconds(age)), 1000
	}
	for _, g := range t.scenario.Groups {
		if g.Bindings[0].Topic != t.Name {
			continue
		}
		name := t.name(&g)
		if err = e.declare(name, arguments, g.Bindings); err != nil {
			return nil, err
		}
		if r.routed[name], err = e.record(name+"-witness", g.Bindings); err != nil {
			return nil, err
		}
	}
	if r.environment, err = streamEnvironment(t); err != nil {
		return nil, err
	}
	t.onClose(func(context.Context) error { return r.environment.Close() })
	return r, nil
}

func (t *rabbitStreams) Reconnect(ctx context.Context) error {
	if err := t.exchange.Reconnect(ctx); err != nil {
		return err
	}
	environment, err := streamEnvironment(t.topic)
	if err != nil {
		return err
	}
	_ = t.environment.Close() // Its connection died with the server.
	t.environment = environment
	// A stream is recovered some time after the listeners open.
	return harness.Await(ctx, pollEvery, func() (bool, error) {
		for name := range t.routed {
			if _, err := environment.StreamStats(name); err != nil {
				return false, nil //nolint:nilerr // The stream is not back yet.
			}
		}
		return true, nil
	})
}

func (t *rabbitStreams) Subscribe(_ context.Context, g *harness.Group) (harness.Subscription, error) {
	r := &streamReaders{topic: t, name: t.name(g.Group), start: stream.OffsetSpecification{}.First()}
	// On a stream that is still empty, first pins the start to this moment.
	if g.StartFrom != "earliest" && g.JoinAt > 0 {
		r.start, r.first = r.start.Next(), len(t.routed[r.name].list())
	}
	return r, nil
}

type streamReaders struct {
	topic *rabbitStreams
	name  string
	// start is where a reader begins while no offset is stored, and first
	// counts the messages that this passed over when the group was made.
	start  stream.OffsetSpecification
	first  int
	active atomic.Bool
	// rewound is where the next reader begins, whatever offset is stored.
	rewound atomic.Pointer[int64]
	// read maps an offset to its message. Stored offsets are entries of the
	// stream too, so an offset is not a count of messages.
	read sync.Map
}

// stored returns the offset after the last one stored, if there is one.
func (r *streamReaders) stored() (next int64, ok bool, err error) {
	offset, err := r.topic.environment.QueryOffset(r.name, r.name)
	if errors.Is(err, stream.OffsetNotFoundError) {
		return 0, false, nil
	}
	return offset + 1, err == nil, err
}

func (r *streamReaders) Connect(ctx context.Context, w *harness.Worker) error {
	environment, err := streamEnvironment(r.topic.topic)
	if err != nil {
		return err
	}
	context.AfterFunc(ctx, func() { _ = environment.Close() })
	promoted := func(string, bool) stream.OffsetSpecification {
		defer r.active.Store(true)
		if ctx.Err() != nil {
			return r.start
		}
		if offset := r.rewound.Swap(nil); offset != nil {
			return r.start.Offset(*offset)
		}
		next, ok, err := r.stored()
		if w.Check(err); ok {
			return r.start.Offset(next)
		}
		return r.start
	}
	options := stream.NewConsumerOptions().SetConsumerName(r.name).SetManualCommit().
		SetSingleActiveConsumer(stream.NewSingleActiveConsumer(promoted))
	return second(environment.NewConsumer(r.name, func(at stream.ConsumerContext, m *amqp10.Message) {
		number := harness.Number(m.GetData())
		r.read.Store(at.Consumer.GetOffset(), number)
		w.HandleInPlace(number, at.Consumer.StoreOffset)
	}, options))
}

// Evict forgets the active reader. The broker sees its connection close by itself.
func (r *streamReaders) Evict(context.Context) error {
	r.active.Store(false)
	return nil
}

func (r *streamReaders) Assigned(context.Context, int) (bool, error) { return r.active.Load(), nil }

func (r *streamReaders) Backlog(context.Context) (harness.Backlog, error) {
	routed := r.topic.routed[r.name].list()
	next, _, err := r.stored()
	done := r.first
	if last, ok := r.read.Load(next - 1); ok {
		done = slices.Index(routed, last.(int)) + 1
	}
	return harness.Backlog{Outstanding: len(routed) - done, Routed: routed[r.first:]}, err
}
