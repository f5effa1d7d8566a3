package servers

import (
	"context"
	"fmt"
	"os"
	"slices"
)

// Restart kills the server without warning and starts it again, on the same
// ports and with whatever it had written to its files.
func (s *Server) Restart(ctx context.Context) error {
	if s.restart == nil {
		return fmt.Errorf("%s cannot be restarted: it is an emulator, or this suite did not start it", s.Product)
	}
	return s.restart(ctx)
}

// boot calls launch now and again on each restart, after killing the processes that it started.
func (s *Server) boot(ctx context.Context, launch func(ctx context.Context, again bool) error) error {
	kept := len(s.processes)
	s.restart = func(ctx context.Context) error {
		for _, p := range slices.Backward(s.processes[kept:]) {
			p.stop()
		}
		s.processes = s.processes[:kept]
		return launch(ctx, true)
	}
	return launch(ctx, false)
}

// embed is boot for a server inside this process, which cannot be killed. A
// clean stop would flush what it holds in memory, so a restart goes on from a
// copy of its files that was taken while it still ran.
func (s *Server) embed(start func(dir string) (stop func(), err error)) error {
	dir, stop := "", func() {}
	s.cleanups = append(s.cleanups, func() { stop() })
	s.restart = func(context.Context) error {
		next, err := os.MkdirTemp(s.dir, "data-")
		if err == nil && dir != "" {
			err = os.CopyFS(next, os.DirFS(dir))
		}
		if err != nil {
			return err
		}
		stop()
		dir, stop = next, func() {}
		stopNext, err := start(dir)
		if err == nil {
			stop = stopNext
		}
		return err
	}
	return s.restart(context.Background())
}
