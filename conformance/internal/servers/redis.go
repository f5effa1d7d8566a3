package servers

import (
	"context"
	"path/filepath"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/install"
)

const redisVersion = "8.8.0"

func startRedis(ctx context.Context, s *Server) error {
	bin, err := install.Conda(ctx, "redis", "redis-server="+redisVersion)
	if err != nil {
		return err
	}
	ports, err := freePorts(ctx, 1)
	if err != nil {
		return err
	}
	s.Addr = local(ports[0])
	if err := s.configure(values{"port": ports[0]}, "redis.conf"); err != nil {
		return err
	}
	return s.boot(ctx, func(ctx context.Context, _ bool) error {
		if err := s.launch(nil, filepath.Join(bin, "redis-server"), filepath.Join(s.dir, "redis.conf")); err != nil {
			return err
		}
		return s.await(ctx, accepts(s.Addr))
	})
}
