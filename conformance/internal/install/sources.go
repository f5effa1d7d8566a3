package install

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// Java installs the dependencies of a POM, compiles source files against them
// with every warning an error, and returns the class path of both.
func Java(ctx context.Context, name string, pom []byte, sources map[string][]byte) (string, error) {
	libraries, err := Maven(ctx, name, pom)
	if err != nil {
		return "", err
	}
	dir, err := once(ctx, name+"-classes", fmt.Sprintf("%s%s", pom, sources), func(dir string) error {
		if err := writeFiles(dir, sources); err != nil {
			return err
		}
		// The libraries' class files name annotations that they do not depend on.
		args := []string{"-J-XX:TieredStopAtLevel=1", "-Xlint:all,-path,-classfile", "-Werror", "--release", "17", "-cp", libraries}
		return run(ctx, dir, "javac", slices.AppendSeq(args, maps.Keys(sources))...)
	})
	return dir + string(os.PathListSeparator) + libraries, err
}

// Files puts scripts into the cache and returns their folder. A folder named by
// beside, such as node_modules, is linked into it.
func Files(ctx context.Context, name string, files map[string][]byte, beside string) (string, error) {
	return once(ctx, name, fmt.Sprintf("%s%s", files, beside), func(dir string) error {
		if err := writeFiles(dir, files); err != nil || beside == "" {
			return err
		}
		return os.Symlink(beside, filepath.Join(dir, filepath.Base(beside)))
	})
}
