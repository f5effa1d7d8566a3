package defaults

import (
	"context"
	"errors"
	"os"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/drivers"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/servers"
)

func readNATS(ctx context.Context, server *servers.Server, r *Readings) error {
	if err := readJetStream(ctx, server, r); err != nil {
		return err
	}
	// Only the server's own process can ask it for these, so start one that opens no port.
	dir, err := os.MkdirTemp("", "brokerlab-nats-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	stock, err := natsserver.NewServer(&natsserver.Options{DontListen: true, JetStream: true, StoreDir: dir, NoSigs: true, NoLog: true})
	if err != nil {
		return err
	}
	stock.Start()
	defer stock.Shutdown()
	if !stock.ReadyForConnections(time.Minute) {
		return errors.New("a stock nats-server did not become ready")
	}
	v, err := stock.Varz(nil)
	if err != nil {
		return err
	}
	for name, value := range map[string]any{
		"max_payload": v.MaxPayload, "max_pending": v.MaxPending, "write_deadline": v.WriteDeadline,
		"max_connections": v.MaxConn, "ping_interval": v.PingInterval, "ping_max": v.MaxPingsOut,
		"sync_interval": stock.JetStreamConfig().SyncInterval,
	} {
		r.set(name, value)
	}
	r.from = "nats-server's constants"
	r.set("jetstream/max_replicas", natsserver.StreamMaxReplicas)
	r.set("default_max_consumers", natsserver.JSDefaultMaxConsumersPerStream)

	r.from = "nats.go"
	r.set("PendingMsgsLimit", nats.DefaultSubPendingMsgsLimit)
	r.set("PendingBytesLimit", nats.DefaultSubPendingBytesLimit)
	r.set("PullMaxMessages", jetstream.DefaultMaxMessages)
	r.set("ReconnectBufSize", nats.GetDefaultOptions().ReconnectBufSize)
	r.set("MaxReconnect", nats.GetDefaultOptions().MaxReconnect)
	js, err := jetstream.New(&nats.Conn{})
	if err == nil {
		r.set("jetstream/request_timeout", js.Options().DefaultTimeout)
	}
	return err
}

// readJetStream creates a stream and a consumer with no settings, and reads what the server filled in.
func readJetStream(ctx context.Context, server *servers.Server, r *Readings) error {
	conn, err := nats.Connect(server.Addr, nats.Timeout(time.Minute))
	if err != nil {
		return err
	}
	defer conn.Close()
	js, err := jetstream.New(conn, jetstream.WithDefaultTimeout(time.Minute))
	if err != nil {
		return err
	}
	stream, err := js.CreateStream(ctx, jetstream.StreamConfig{Name: drivers.Prefix()})
	if err != nil {
		return err
	}
	consumer, err := stream.CreateConsumer(ctx, jetstream.ConsumerConfig{})
	if err != nil {
		return err
	}
	r.setFields(stream.CachedInfo().Config)
	r.setFields(consumer.CachedInfo().Config)
	return nil
}
