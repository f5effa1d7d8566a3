package servers

import (
	"context"
	"errors"
	"net"
	"net/http"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/install"
)

const pulsarVersion = "4.2.4"

// pulsarOpens are the JDK packages that Pulsar reaches into by reflection.
var pulsarOpens = []string{
	"java.base/java.io", "java.base/java.nio", "java.base/sun.nio.ch", "java.base/sun.net",
	"java.base/jdk.internal.misc", "java.base/jdk.internal.platform", "java.management/sun.management",
}

// PulsarClassPath installs Pulsar, which includes its Java client.
func PulsarClassPath(ctx context.Context) (string, error) {
	return install.Maven(ctx, "pulsar", values{"version": pulsarVersion}.fill("pulsar-pom.xml"))
}

func startPulsar(ctx context.Context, s *Server) error {
	classPath, err := PulsarClassPath(ctx)
	if err != nil {
		return err
	}
	ports, err := freePorts(ctx, 3)
	if err != nil {
		return err
	}
	device, err := loopbackDevice()
	if err != nil {
		return err
	}
	s.Addr, s.Admin = "pulsar://"+local(ports[0]), "http://"+local(ports[1])
	if err := s.configure(values{"broker": ports[0], "admin": ports[1], "device": device}, "pulsar.conf"); err != nil {
		return err
	}

	var args []string
	for _, pkg := range pulsarOpens {
		args = append(args, "--add-opens="+pkg+"=ALL-UNNAMED")
	}
	args = append(args, "org.apache.pulsar.PulsarStandaloneStarter", "--config", "pulsar.conf",
		"--bookkeeper-port", ports[2], "--no-functions-worker", "--no-stream-storage")
	return s.boot(ctx, func(ctx context.Context, _ bool) error { return s.launchPulsar(ctx, s.javaArgs(classPath, args...)) })
}

func (s *Server) launchPulsar(ctx context.Context, args []string) error {
	if err := s.launch(nil, "java", args...); err != nil {
		return err
	}
	// The first call succeeds once the default namespace exists; the second sends
	// a message through the broker and its bookie.
	for _, path := range []string{"/admin/v2/namespaces/public/default", "/admin/v2/brokers/health"} {
		err := s.await(ctx, func(ctx context.Context) error {
			return request(ctx, http.MethodGet, s.Admin+path, nil)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// loopbackDevice returns "lo" or its like: a bookie binds by interface name.
func loopbackDevice() (string, error) {
	devices, err := net.Interfaces()
	if err != nil {
		return "", err
	}
	for _, d := range devices {
		if d.Flags&net.FlagLoopback != 0 {
			return d.Name, nil
		}
	}
	return "", errors.New("this machine has no loopback interface")
}
