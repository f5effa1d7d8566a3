package servers

import (
	"errors"
	"fmt"
	"os"
	"syscall"
)

// Program is a client's process, such as a Java producer or a Celery worker. It
// is kept as a broker's is: in a folder of its own, without the user's
// variables, and ended when this process ends.
type Program struct {
	server  *Server
	process *process
}

// StartProgram starts a command with these NAME=VALUE variables.
func StartProgram(env []string, command ...string) (*Program, error) {
	dir, err := os.MkdirTemp("", "brokerlab-client-")
	if err != nil {
		return nil, err
	}
	s := &Server{dir: dir}
	if err := s.launch(env, command[0], command[1:]...); err != nil {
		return nil, errors.Join(err, s.Stop())
	}
	return &Program{s, s.processes[0]}, nil
}

// Kill ends the program and all that it forked with SIGKILL.
func (p *Program) Kill() error { return p.server.Stop() }

// Pause freezes the program, or lets it go on.
func (p *Program) Pause(paused bool) error { return p.process.pause(paused) }

// Signal sends a signal to one process of the program, such as a pool's child.
func (p *Program) Signal(pid int, signal syscall.Signal) error {
	if !p.server.runsIn(pid) {
		return fmt.Errorf("process %d is not part of %s", pid, p.process.program)
	}
	return syscall.Kill(pid, signal)
}

// Exited is closed once the program has ended.
func (p *Program) Exited() <-chan struct{} { return p.process.exited }

// Output returns the end of what the program has printed.
func (p *Program) Output() string { return p.process.output.String() }
