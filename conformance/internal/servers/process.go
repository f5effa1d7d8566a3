package servers

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"syscall"
	"time"
)

// watchdog runs a program and kills the whole process group when the program
// ends or standard input closes. The kernel closes that pipe even when this
// process panics or is killed, so no broker is ever left behind.
// It survives SIGHUP, which a paused group gets when this process dies.
const watchdog = `trap : HUP; ("$@" </dev/null; kill -KILL 0) & read -r _; kill -KILL 0`

// startLimit is generous because a JVM on a busy machine takes minutes.
const startLimit = 5 * time.Minute

// process is a server's program with everything that it forks.
type process struct {
	program  string
	group    int
	lifeline io.Closer
	exited   chan struct{}
	output   tail
}

// launch starts a program that lives until Stop. It inherits no variables but
// PATH, so the user's credentials, proxies and broker settings do not reach it.
func (s *Server) launch(env []string, program string, args ...string) error {
	if _, err := exec.LookPath(program); err != nil {
		return fmt.Errorf("%w; install it and run again", err)
	}
	p := &process{program: program, exited: make(chan struct{})}
	cmd := exec.CommandContext(context.Background(), "sh", append([]string{"-c", watchdog, "sh", program}, args...)...)
	cmd.Dir = s.dir
	cmd.Env = append([]string{"PATH=" + os.Getenv("PATH"), "HOME=" + s.dir, "TMPDIR=" + s.dir, "LANG=C.UTF-8"}, env...)
	cmd.Stdout, cmd.Stderr = &p.output, &p.output
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.WaitDelay = 30 * time.Second
	var err error
	if p.lifeline, err = cmd.StdinPipe(); err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	p.group = cmd.Process.Pid
	go func() {
		_ = cmd.Wait() // The watchdog always ends by a signal.
		close(p.exited)
	}()
	s.processes = append(s.processes, p)
	return nil
}

func (p *process) stop() {
	_ = p.lifeline.Close()
	<-p.exited
}

// await calls probe until it succeeds, and gives up at once if the program
// launched last has ended.
func (s *Server) await(ctx context.Context, probe func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	p := s.processes[len(s.processes)-1]
	for {
		attempt, done := context.WithTimeout(ctx, 20*time.Second)
		err := probe(attempt)
		done()
		if err == nil {
			return nil
		}
		select {
		case <-p.exited:
			return fmt.Errorf("%s ended before it was ready:\n%s", p.program, &p.output)
		case <-ctx.Done():
			return fmt.Errorf("%w: the last probe said: %w\n%s", ctx.Err(), err, &p.output)
		case <-time.After(100 * time.Millisecond):
		}
	}
}

// tail keeps the end of a program's output for an error message.
type tail struct {
	mu   sync.Mutex
	text []byte
}

func (t *tail) Write(b []byte) (int, error) {
	const keep = 8 << 10
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text = append(t.text, b...)
	t.text = t.text[max(0, len(t.text)-keep):]
	return len(b), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return string(t.text)
}
