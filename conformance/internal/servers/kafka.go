package servers

import (
	"context"
	"fmt"
	"os/exec"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/install"
)

const kafkaVersion = "4.2.2"

// KafkaClassPath installs Kafka, which includes its Java clients.
func KafkaClassPath(ctx context.Context) (string, error) {
	return install.Maven(ctx, "kafka", values{"version": kafkaVersion}.fill("kafka-pom.xml"))
}

func startKafka(ctx context.Context, s *Server) error {
	classPath, err := KafkaClassPath(ctx)
	if err != nil {
		return err
	}
	ports, err := freePorts(ctx, 2)
	if err != nil {
		return err
	}
	s.Addr = local(ports[0])
	if err := s.configure(values{"broker": s.Addr, "controller": local(ports[1])}, "kafka.properties"); err != nil {
		return err
	}

	format := exec.CommandContext(ctx, "java", s.javaArgs(classPath,
		"kafka.tools.StorageTool", "format", "--config", "kafka.properties", "--cluster-id", "brokerlab-conformanceA")...)
	format.Dir = s.dir
	if out, err := format.CombinedOutput(); err != nil {
		return fmt.Errorf("formatting its storage, which needs Java 17 or later: %w\n%s", err, out)
	}
	return s.boot(ctx, func(ctx context.Context, again bool) error { return s.launchKafka(ctx, classPath, again) })
}

func (s *Server) launchKafka(ctx context.Context, classPath string, again bool) error {
	args := s.javaArgs(classPath, "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn", "kafka.Kafka", "kafka.properties")
	if again {
		// A killed node cannot register again until its last session has expired.
		args = append(args, "--override", "broker.session.timeout.ms=6000", "--override", "broker.heartbeat.interval.ms=500")
	}
	if err := s.launch(nil, "java", args...); err != nil {
		return err
	}
	if err := s.await(ctx, accepts(s.Addr)); err != nil {
		return err
	}

	client, err := kgo.NewClient(kgo.SeedBrokers(s.Addr))
	if err != nil {
		return err
	}
	defer client.Close()
	return s.await(ctx, func(ctx context.Context) error { return findCoordinators(ctx, client) })
}

// findCoordinators makes Kafka create the internal topics behind consumer and
// share groups now, so that the first scenario does not wait for them.
func findCoordinators(ctx context.Context, client *kgo.Client) error {
	const groupCoordinator, shareCoordinator = 0, 2
	keys := map[int8]string{groupCoordinator: "ready", shareCoordinator: "ready:AAAAAAAAAAAAAAAAAAAAAQ:0"}
	for kind, key := range keys {
		req := kmsg.NewPtrFindCoordinatorRequest()
		req.CoordinatorType, req.CoordinatorKeys = kind, []string{key}
		resp, err := req.RequestWith(ctx, client)
		if err != nil {
			return err
		}
		for _, c := range resp.Coordinators {
			if err := kerr.ErrorForCode(c.ErrorCode); err != nil {
				return err
			}
		}
	}
	return nil
}
