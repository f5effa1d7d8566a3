package servers

import (
	"context"
	"errors"
	"io"
	"log"
	"net"
	"time"

	"cloud.google.com/go/pubsub/v2/pstest"
	natsserver "github.com/nats-io/nats-server/v2/server"
	"github.com/nsqio/nsq/nsqd"
)

// These three run inside this process, at the versions in go.mod.
const (
	natsVersion = natsserver.VERSION
	nsqVersion  = "1.3.0"
	// pstest 2.9.0 publishes a dead-lettered message again without end.
	pstestVersion = "2.5.1"
)

func startNATS(_ context.Context, s *Server) error {
	port := natsserver.RANDOM_PORT
	return s.embed(func(dir string) (func(), error) {
		server, err := natsserver.NewServer(&natsserver.Options{
			Host: loopback, Port: port, JetStream: true, StoreDir: dir, NoSigs: true, NoLog: true,
		})
		if err != nil {
			return nil, err
		}
		server.Start()
		stop := func() {
			server.Shutdown()
			server.WaitForShutdown()
		}
		if !server.ReadyForConnections(startLimit) {
			stop()
			return nil, errors.New("it did not become ready")
		}
		s.Addr, port = server.ClientURL(), server.Addr().(*net.TCPAddr).Port
		return stop, nil
	})
}

func startNSQ(_ context.Context, s *Server) error {
	tcp, admin := local("0"), local("0")
	return s.embed(func(dir string) (func(), error) {
		opts := nsqd.NewOptions()
		opts.TCPAddress, opts.HTTPAddress, opts.HTTPSAddress = tcp, admin, ""
		opts.BroadcastAddress = loopback
		opts.DataPath = dir
		opts.Logger = log.New(io.Discard, "", 0)
		// By default a new channel's timeouts go unnoticed for up to 5 s, and each
		// scan looks at only 20 channels.
		opts.QueueScanRefreshInterval = 100 * time.Millisecond
		opts.QueueScanInterval = 20 * time.Millisecond
		opts.QueueScanSelectionCount = 1000
		server, err := nsqd.New(opts)
		if err != nil {
			return nil, err
		}
		if err = server.LoadMetadata(); err != nil {
			server.Exit()
			return nil, err
		}
		// New has bound the listeners, and Main returns only once they close.
		go func() { _ = server.Main() }()
		tcp, admin = server.RealTCPAddr().String(), server.RealHTTPAddr().String()
		s.Addr, s.Admin = tcp, "http://"+admin
		return server.Exit, nil
	})
}

func startPstest(_ context.Context, s *Server) error {
	server := pstest.NewServerWithAddress(local("0"))
	s.cleanups = append(s.cleanups, func() { _ = server.Close() })
	s.Addr = server.Addr
	return nil
}
