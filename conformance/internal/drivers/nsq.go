package drivers

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/nsqio/go-nsq"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
)

type nsqTopic struct {
	*topic
	producer *nsq.Producer
}

func openNSQ(ctx context.Context, t *topic) (harness.Broker, error) {
	config := nsq.NewConfig()
	config.DialTimeout, config.WriteTimeout = requestLimit, requestLimit
	producer, err := nsq.NewProducer(t.server.Addr, config)
	if err != nil {
		return nil, err
	}
	producer.SetLogger(nil, nsq.LogLevelError)
	n := &nsqTopic{t, producer}
	if err = n.admin(ctx, http.MethodPost, "/topic/create", "", nil); err != nil {
		return nil, err
	}
	t.onClose(func(ctx context.Context) error {
		producer.Stop()
		return n.admin(ctx, http.MethodPost, "/topic/delete", "", nil)
	})
	return n, producer.Ping()
}

// Reconnect waits until the producer has noticed that its connection is gone, and has made another.
func (t *nsqTopic) Reconnect(ctx context.Context) error {
	// An embedded nsqd that has exited still answers on the HTTP connections that it had.
	http.DefaultClient.CloseIdleConnections()
	return harness.Await(ctx, pollEvery, func() (bool, error) { return t.producer.Ping() == nil, nil })
}

func (t *nsqTopic) admin(ctx context.Context, method, path, channel string, reply any) error {
	query := url.Values{"topic": {t.prefix}, "channel": {channel}, "format": {"json"}}
	return request(ctx, method, t.server.Admin+path+"?"+query.Encode(), nil, reply)
}

func (t *nsqTopic) Publish(_ context.Context, m *harness.Message) (harness.Receipt, error) {
	if delay := harness.Span(m.Delay); delay > 0 {
		return harness.Accepted, t.producer.DeferredPublish(t.prefix, delay, m.Payload())
	}
	return harness.Accepted, t.producer.Publish(t.prefix, m.Payload())
}

func (t *nsqTopic) Subscribe(ctx context.Context, g *harness.Group) (harness.Subscription, error) {
	c := &nsqChannel{t, t.name(g.Group)}
	return c, t.admin(ctx, http.MethodPost, "/channel/create", c.name, nil)
}

type nsqChannel struct {
	topic *nsqTopic
	name  string
}

func (c *nsqChannel) Connect(ctx context.Context, w *harness.Worker) error {
	g, config := w.Group, nsq.NewConfig()
	config.DialTimeout, config.WriteTimeout = requestLimit, requestLimit
	config.MsgTimeout = harness.Span(g.AckTimeout)
	// Without this nsqd holds a message back for up to 250 ms to fill a packet.
	config.OutputBufferSize = -1
	if g.Prefetch != nil {
		config.MaxInFlight = harness.Limit(g.Prefetch)
	}
	if g.MaxDeliveries != nil {
		config.MaxAttempts = uint16(harness.Limit(g.MaxDeliveries))
	}
	consumer, err := nsq.NewConsumer(c.topic.prefix, c.name, config)
	if err != nil {
		return err
	}
	consumer.SetLogger(nil, nsq.LogLevelError)
	consumer.AddConcurrentHandlers(nsqHandler{ctx, w}, harness.Or(g.Concurrency, 1))
	context.AfterFunc(ctx, consumer.Stop)
	address, err := relay(ctx, w, c.topic.server.Addr)
	if err != nil {
		return err
	}
	return consumer.ConnectToNSQD(address)
}

// relay returns a loopback address that leads to the server over a socket of
// the worker's. go-nsq takes no dialer, and has no way to drop a connection.
func relay(ctx context.Context, w *harness.Worker, server string) (string, error) {
	far, err := w.Dial("tcp", server)
	if err != nil {
		return "", err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	context.AfterFunc(ctx, func() { _ = listener.Close() })
	go func() {
		near, err := listener.Accept()
		if err != nil {
			return
		}
		// Either copy ends with an error when the worker does.
		go func() { _, _ = io.Copy(far, near) }()
		countFrames(near, far, w)
		_ = near.Close()
	}()
	return listener.Addr().String(), nil
}

// countFrames passes on what nsqd sends, and counts the messages in it. The
// client shows nothing of those that wait for a handler.
func countFrames(to io.Writer, from io.Reader, w *harness.Worker) {
	for {
		var raw bytes.Buffer
		frame, err := nsq.ReadResponse(io.TeeReader(from, &raw))
		if err != nil {
			return
		}
		if kind, data, err := nsq.UnpackResponse(frame); err == nil && kind == nsq.FrameTypeMessage {
			m, err := nsq.DecodeMessage(data)
			if w.Check(err); err == nil {
				w.Count(harness.Delivery{Message: harness.Number(m.Body)})
			}
		}
		if _, err = raw.WriteTo(to); err != nil {
			return
		}
	}
}

type nsqHandler struct {
	ctx    context.Context
	worker *harness.Worker
}

func (h nsqHandler) HandleMessage(m *nsq.Message) error {
	m.DisableAutoResponse()
	g := h.worker.Group
	d := harness.Delivery{Message: harness.Number(m.Body), Attempt: int(m.Attempts)}
	d.Ack = func() error { m.Finish(); return nil }
	d.Reject = func() error { g.GiveUp(d.Message); return d.Ack() }
	d.Retry = func(delay time.Duration) error {
		if g.Retry == nil {
			delay = -1 // the client's own schedule
		}
		m.RequeueWithoutBackoff(delay)
		return nil
	}
	if harness.Or(g.Extend, false) {
		d.Extend = func() error { m.Touch(); return nil }
	}
	h.worker.Handle(d)
	return nil
}

// LogFailedMessage is called by the client when it discards a message.
func (h nsqHandler) LogFailedMessage(m *nsq.Message) {
	if h.ctx.Err() == nil {
		h.worker.Group.GiveUp(harness.Number(m.Body))
	}
}

type nsqStats struct {
	Depth    int `json:"depth"`
	InFlight int `json:"in_flight_count"`
	Deferred int `json:"deferred_count"`
	Clients  []struct {
		Ready int `json:"ready_count"`
	} `json:"clients"`
}

func (c *nsqChannel) stats(ctx context.Context) (nsqStats, error) {
	var stats struct {
		Topics []struct {
			Channels []nsqStats `json:"channels"`
		} `json:"topics"`
	}
	if err := c.topic.admin(ctx, http.MethodGet, "/stats", c.name, &stats); err != nil {
		return nsqStats{}, err
	}
	if len(stats.Topics) != 1 || len(stats.Topics[0].Channels) != 1 {
		return nsqStats{}, fmt.Errorf("nsqd has no channel %s", c.name)
	}
	return stats.Topics[0].Channels[0], nil
}

func (c *nsqChannel) Assigned(ctx context.Context, workers int) (bool, error) {
	stats, err := c.stats(ctx)
	for _, client := range stats.Clients {
		if client.Ready > 0 {
			workers--
		}
	}
	return workers == 0, err
}

func (c *nsqChannel) Backlog(ctx context.Context) (harness.Backlog, error) {
	stats, err := c.stats(ctx)
	return harness.Backlog{Outstanding: stats.Depth + stats.InFlight + stats.Deferred, Unfiltered: true}, err
}
