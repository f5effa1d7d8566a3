package samples

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/servers"
)

// promise is what a broker's samples say that they do.
type promise struct {
	watch func(*testing.T, *servers.Server, string) *watcher
	// tries is the limit on tries, if it is not 3.
	tries int
	// ordered samples keep each customer's orders in order, retries included.
	ordered bool
	// dedups is set if an order that is sent twice is stored once.
	dedups bool
	// transient brokers store nothing, so they have no setup and no dead letters.
	transient bool
	// feeds names the sample whose queue and consumer this one relies on.
	feeds string
}

var promises = map[string]promise{
	"kafka":           {watch: watchKafka, ordered: true},
	"kafka-share":     {watch: watchShareGroup},
	"nsq":             {watch: watchNSQ},
	"nats":            {watch: watchNATS, transient: true, ordered: true},
	"jetstream":       {watch: watchJetStream, dedups: true},
	"rabbitmq":        {watch: watchRabbitQueue},
	"rabbitmq-quorum": {watch: watchRabbitQueue},
	"rabbitmq-stream": {watch: watchRabbitStream, ordered: true},
	"redis-streams":   {watch: watchRedisStream},
	"redis-pubsub":    {watch: watchRedisChannel, transient: true, ordered: true},
	"redis-list":      {watch: watchRedisList},
	"pulsar":          {watch: watchPulsar},
	"sqs":             {watch: watchSQS},
	"sqs-fifo":        {watch: watchFIFO, ordered: true, dedups: true},
	"sns":             {watch: watchSNS, feeds: "sqs"},
	"eventbridge":     {watch: watchEventBridge, feeds: "sqs"},
	"google-pubsub":   {watch: watchPubSub, tries: 5},
}

type order struct {
	ID       string `json:"id"`
	Customer string `json:"customer"`
	Fails    int    `json:"fails,omitempty"`
	Millis   int    `json:"millis,omitempty"`
	Padding  string `json:"padding,omitempty"`
}

func (o order) String() string {
	body, _ := json.Marshal(o)
	return string(body)
}

var (
	poison = order{ID: "2-poison", Customer: "alice", Fails: 1000}
	first  = []order{
		{ID: "1", Customer: "alice"}, poison, {ID: "3", Customer: "alice"},
		{ID: "4-flaky", Customer: "bob", Fails: 1}, {ID: "5", Customer: "bob"}, {ID: "6", Customer: "carol"},
	}
	// slow is being handled when the consumer is told to stop.
	slow = order{ID: "7-slow", Customer: "alice", Millis: 2000}
	all  = append(slices.Clone(first), slow)
)

// TestOrders runs each sample in each of its languages.
func TestOrders(t *testing.T) {
	// Everything is installed, built and started before any sample connects, as
	// that work would starve the clients' timeouts. The runs mostly wait, so
	// more of them go at once than t.Parallel allows.
	var prepared, finished sync.WaitGroup
	slots := make(chan struct{}, 14)
	dirs := must(filepath.Glob("../../content/samples/*/*"))(t)
	dirs = slices.DeleteFunc(dirs, func(dir string) bool {
		return slices.Contains([]string{"app", "lambda", "ops"}, filepath.Base(filepath.Dir(dir)))
	})
	if len(dirs) < len(promises) {
		t.Fatalf("found %d samples for %d brokers", len(dirs), len(promises))
	}
	prepared.Add(len(dirs))
	for _, dir := range dirs {
		id, language := filepath.Base(filepath.Dir(dir)), filepath.Base(dir)
		done := sync.OnceFunc(prepared.Done)
		finished.Go(func() {
			defer done() // -run may leave this one out
			t.Run(id+"/"+language, func(t *testing.T) {
				defer done()
				r := prepare(t, id, language)
				done()
				prepared.Wait()
				slots <- struct{}{}
				defer func() { <-slots }()
				r.play(t)
			})
		})
	}
	finished.Wait()
}

// trial is one sample in one language.
type trial struct {
	promise
	server             *servers.Server
	producer, consumer []string
	env                []string
}

func prepare(t *testing.T, id, language string) *trial {
	p, ok := promises[id]
	if !ok {
		t.Fatal("nothing checks this sample; add it to promises")
	}
	name, _ := servers.For(id)
	r := &trial{promise: p, server: must(pool.Get(t.Context(), name))(t), producer: must(commandFor(id, language))(t)}
	r.consumer = r.producer
	if p.feeds != "" {
		r.consumer = must(commandFor(p.feeds, language))(t)
	}
	return r
}

func (r *trial) start(t *testing.T, program []string, command string, orders ...order) *process {
	var input strings.Builder
	for _, o := range orders {
		fmt.Fprintln(&input, o)
	}
	return start(t, r.env, input.String(), append(slices.Clone(program), command)...)
}

func (r *trial) run(t *testing.T, program []string, command string, orders ...order) {
	t.Helper()
	if p := r.start(t, program, command, orders...); p.wait() != 0 {
		t.Fatalf("%s failed:\n%s", command, p)
	}
}

func (r *trial) play(t *testing.T) {
	prefix := "sample-" + strings.ToLower(rand.Text()[:10]) + "-"
	w := r.watch(t, r.server, prefix)
	r.env = append(slices.Clone(w.env), "PREFIX="+prefix)
	consumer := r.begin(t, w)
	defer func() {
		if t.Failed() {
			t.Logf("the consumer said:\n%s", consumer)
		}
	}()

	// The poison order is given up, whole, and the others get through.
	givenUp := func(ctx context.Context) error {
		if r.transient {
			return same("lost", consumer.said("lost"), []string{poison.String() + ": card declined"})
		}
		dead, err := w.dead(ctx)
		return errors.Join(err, same("dead letters", dead, []string{poison.String()}))
	}
	consumer.await(t, func(ctx context.Context) error { return errors.Join(givenUp(ctx), charged(consumer, first)) })

	// A shutdown finishes and acknowledges the order in hand.
	producer := r.start(t, r.producer, "produce", slow)
	consumer.await(t, func(context.Context) error {
		if !slices.Contains(consumer.said("charging"), slow.ID) {
			return fmt.Errorf("the slow order did not arrive; its producer said:\n%s", producer)
		}
		return nil
	})
	check(t, consumer.cmd.Process.Signal(syscall.SIGTERM))
	const jvmAfterSIGTERM = 143
	if status := consumer.wait(); status != 0 && status != jvmAfterSIGTERM || len(consumer.said("done")) != 1 {
		t.Fatalf("the consumer did not stop cleanly: status %d", status)
	}
	if producer.wait() != 0 {
		t.Fatalf("produce failed:\n%s", producer)
	}
	check(t, errors.Join(charged(consumer, all), r.tried(consumer.said("charging"))))
	if !r.transient {
		await(t, func(ctx context.Context) error {
			left, err := w.unsettled(ctx)
			if err == nil && left != 0 {
				return fmt.Errorf("the broker still holds %d for the consumer", left)
			}
			return errors.Join(err, givenUp(ctx))
		})
	}

	// The producer notices an order that was not stored.
	refused := order{ID: "8-refused", Customer: "alice"}
	if w.breaks != nil {
		check(t, w.breaks(t.Context()))
	} else {
		refused.Padding = strings.Repeat("x", 6<<20)
	}
	if p := r.start(t, r.producer, "produce", refused); p.wait() != 1 {
		t.Errorf("the producer ended with status %d on an order that was refused:\n%.2000s", p.wait(), p)
	}
}

// begin sends the first orders and starts the consumer. Where the broker stores
// them, they are sent first, which shows that the consumer starts at the beginning.
func (r *trial) begin(t *testing.T, w *watcher) *process {
	orders := first
	if r.dedups {
		orders = slices.Concat(first[:1], first)
	}
	if r.transient {
		consumer := r.start(t, r.consumer, "consume")
		consumer.await(t, func(context.Context) error { return same("subscriptions", consumer.said("subscribed"), []string{""}) })
		r.run(t, r.producer, "produce", orders...)
		return consumer
	}
	r.run(t, r.consumer, "setup")
	if r.feeds != "" {
		r.run(t, r.producer, "setup")
	}
	if w.ready != nil {
		await(t, w.ready)
	}
	r.run(t, r.producer, "produce", orders...)
	return r.start(t, r.consumer, "consume")
}

// charged requires one success for each order but the poison one.
func charged(consumer *process, orders []order) error {
	var want []string
	for _, o := range orders {
		if o != poison {
			want = append(want, o.ID)
		}
	}
	return same("charged", slices.Sorted(slices.Values(consumer.said("charged"))), want)
}

// tried checks how often each order reached the handler, and in what order.
func (r *trial) tried(got []string) error {
	var want []string
	customers := map[string]string{}
	for _, o := range all {
		want = append(want, slices.Repeat([]string{o.ID}, min(o.Fails+1, cmp.Or(r.tries, 3)))...)
		customers[o.ID] = o.Customer
	}
	if !r.ordered {
		slices.Sort(got)
	}
	for _, ids := range [][]string{got, want} {
		slices.SortStableFunc(ids, func(a, b string) int { return cmp.Compare(customers[a], customers[b]) })
	}
	return same("tries", got, want)
}

func same(what string, got, want []string) error {
	if !slices.Equal(got, want) {
		return fmt.Errorf("%s: got %q, want %q", what, got, want)
	}
	return nil
}
