package servers

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/install"
)

const rabbitMQVersion = "4.2.5"

func startRabbitMQ(ctx context.Context, s *Server) error {
	bin, err := install.Conda(ctx, "rabbitmq", "rabbitmq-server="+rabbitMQVersion)
	if err != nil {
		return err
	}
	ports, err := freePorts(ctx, 5)
	if err != nil {
		return err
	}
	amqp, admin, stream, epmd, distribution := ports[0], ports[1], ports[2], ports[3], ports[4]
	const user = "guest:guest@"
	s.Addr = "amqp://" + user + local(amqp) + "/"
	s.Admin = "http://" + user + local(admin)
	s.Stream = "rabbitmq-stream://" + user + local(stream) + "/"
	err = s.configure(values{"amqp": amqp, "admin": admin, "stream": stream}, "rabbitmq.conf", "rabbitmq-advanced.config", "rabbitmq-plugins")
	if err != nil {
		return err
	}

	// Left to itself, Erlang starts its port mapper as a daemon on every interface.
	if err := s.launch(nil, filepath.Join(bin, "epmd"), "-address", loopback, "-port", epmd); err != nil {
		return err
	}
	if err := s.await(ctx, accepts(local(epmd))); err != nil {
		return err
	}
	env := []string{
		"PATH=" + bin + string(os.PathListSeparator) + os.Getenv("PATH"),
		"ERL_EPMD_ADDRESS=" + loopback,
		"ERL_EPMD_PORT=" + epmd,
		"ERL_AFLAGS=-start_epmd false -kernel inet_dist_use_interface {127,0,0,1}",
		"RABBITMQ_NODENAME=brokerlab@localhost",
		"RABBITMQ_DIST_PORT=" + distribution,
		"RABBITMQ_CONFIG_FILE=" + filepath.Join(s.dir, "rabbitmq.conf"),
		"RABBITMQ_ADVANCED_CONFIG_FILE=" + filepath.Join(s.dir, "rabbitmq-advanced.config"),
		"RABBITMQ_ENABLED_PLUGINS_FILE=" + filepath.Join(s.dir, "rabbitmq-plugins"),
		"RABBITMQ_MNESIA_BASE=" + filepath.Join(s.dir, "data"),
		"RABBITMQ_LOG_BASE=" + filepath.Join(s.dir, "log"),
	}
	s.control = func(ctx context.Context, args ...string) ([]byte, error) {
		cmd := exec.CommandContext(ctx, filepath.Join(bin, "rabbitmqctl"), args...)
		cmd.Env = append([]string{"HOME=" + s.dir, "LANG=C.UTF-8"}, env...)
		return cmd.CombinedOutput()
	}
	return s.boot(ctx, func(ctx context.Context, _ bool) error {
		if err := s.launch(env, filepath.Join(bin, "rabbitmq-server")); err != nil {
			return err
		}
		// The AMQP listener opens last, after the plugins have started.
		for _, port := range []string{admin, stream, amqp} {
			if err := s.await(ctx, accepts(local(port))); err != nil {
				return err
			}
		}
		return nil
	})
}

// Eval evaluates an Erlang expression on a RabbitMQ node that this suite started, and returns what it printed.
func (s *Server) Eval(ctx context.Context, expression string) (string, error) {
	if s.control == nil {
		return "", fmt.Errorf("%s is not a RabbitMQ node that this suite started", s.Product)
	}
	out, err := s.control(ctx, "eval", expression)
	if err != nil {
		return "", fmt.Errorf("rabbitmqctl eval: %w\n%s", err, out)
	}
	return string(out), nil
}

// ImportDefinitions loads a RabbitMQ definitions file, virtual hosts and all,
// through the management API.
func (s *Server) ImportDefinitions(ctx context.Context, definitions []byte) error {
	if s.Name != RabbitMQ || s.Admin == "" {
		return fmt.Errorf("importing definitions needs RabbitMQ's management API; set %s", s.variable("ADMIN"))
	}
	return request(ctx, http.MethodPost, s.Admin+"/api/definitions", definitions)
}
