//go:build unix

// Package meter measures whole processes.
package meter

import (
	"bytes"
	"cmp"
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// Cost is what one process took.
type Cost struct {
	Wall, CPU time.Duration
	Megabytes float64
}

func (c Cost) String() string {
	return fmt.Sprintf("%6.2f s  %6.2f s of CPU  %5.0f MB", c.Wall.Seconds(), c.CPU.Seconds(), c.Megabytes)
}

// Run runs a command, and returns its cost and its standard output.
func Run(command ...string) (Cost, []byte, error) {
	var stderr bytes.Buffer
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stderr = &stderr
	start := time.Now()
	stdout, err := cmd.Output()
	if err != nil {
		return Cost{}, nil, fmt.Errorf("%s: %w\n%s%s", command[0], err, stdout, &stderr)
	}
	c := Cost{Wall: time.Since(start), CPU: cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()}
	c.Megabytes = float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1e6
	if runtime.GOOS != "darwin" { // the others count in KiB
		c.Megabytes *= 1024
	}
	return c, stdout, nil
}

// Median is by wall time.
func Median(costs []Cost) Cost {
	slices.SortFunc(costs, func(a, b Cost) int { return cmp.Compare(a.Wall, b.Wall) })
	return costs[len(costs)/2]
}

// Fastest returns the run that took the least wall time.
func Fastest(runs []Cost) Cost {
	return slices.MinFunc(runs, func(a, b Cost) int { return cmp.Compare(a.Wall, b.Wall) })
}
