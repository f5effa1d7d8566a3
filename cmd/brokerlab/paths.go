package main

import (
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/brokerlab-dev/brokerlab/internal/importer/source"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/team"
)

func somePaths(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return usageError(cmd, "this takes files or folders, or - for standard input, and was given none")
	}
	return nil
}

// readPaths gathers the files that are named, and those under the folders that are.
func readPaths(cmd *cobra.Command, paths []string) (*source.Set, error) {
	files := &source.Set{}
	for _, path := range paths {
		if err := addPath(cmd, files, path); err != nil {
			return nil, err
		}
	}
	return files, nil
}

func addPath(cmd *cobra.Command, files *source.Set, path string) error {
	from, name := cmd.InOrStdin(), "<stdin>"
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return fileError("read", path, err)
		}
		defer func() { _ = file.Close() }()
		from, name = file, filepath.ToSlash(path)
		if info, err := file.Stat(); err == nil && info.IsDir() {
			return files.AddFolder(os.DirFS(path), name)
		}
	}
	// One byte past the limit is enough for the reader to refuse the file.
	content, err := io.ReadAll(io.LimitReader(from, source.MaxFileBytes+1))
	if err != nil {
		return fileError("read", name, err)
	}
	return files.Add(name, content)
}

// teamOfAll returns the settings for files that are joined, which must all have the same.
func teamOfAll(cmd *cobra.Command, paths []string) (*team.Settings, error) {
	first, err := teamOf(paths[0])
	if err != nil {
		return nil, err
	}
	for _, path := range paths[1:] {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			path = filepath.Dir(path)
		}
		if other := team.Find(path); other != "" && !sameFile(other, first.File) {
			cmd.PrintErrln(printable("warning: " + other + " is not used, as the first path decides the team's settings; give that path by itself"))
		}
	}
	return first, nil
}
