package defaults

import (
	"context"
	"embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

//go:embed java
var programs embed.FS

// runJava runs one of the programs in java/, and adds the NAME=VALUE lines that it prints.
func (r *Readings) runJava(ctx context.Context, classPath, program string, args ...string) error {
	dir, err := os.MkdirTemp("", "brokerlab-defaults-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err = os.CopyFS(dir, programs); err != nil {
		return err
	}
	var complaints strings.Builder
	cmd := exec.CommandContext(ctx, "java", append([]string{"-XX:TieredStopAtLevel=1", "-cp", classPath, filepath.Join(dir, "java", program)}, args...)...)
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		return fmt.Errorf("running %s, which needs a JDK: %w\n%s", program, err, &complaints)
	}
	for line := range strings.Lines(string(out)) {
		if name, value, ok := strings.Cut(strings.TrimSpace(line), "="); ok {
			r.set(name, value)
		}
	}
	return nil
}
