package generator

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/brokerlab-dev/brokerlab/generator/internal/project"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/team"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

//go:embed all:starter
var starter embed.FS

// Init starts a guide in dir, which it creates if need be. It overwrites
// nothing, and refuses a folder that already has content.
func Init(dir string) error {
	content := filepath.Join(dir, project.Content)
	if entries, _ := os.ReadDir(content); len(entries) > 0 {
		return diag.Problem{What: content + " already has files", Remedy: "build it as it is, or name a new folder"}
	}
	files, err := fs.Sub(starter, "starter")
	if err != nil {
		return err
	}
	err = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		// A new file would hide the settings that the team already has, here or in a folder above.
		if team.IsFile(name) && team.Find(dir) != "" {
			return nil
		}
		return copyIfAbsent(files, name, filepath.Join(dir, filepath.FromSlash(name)))
	})
	if err != nil {
		return fmt.Errorf("cannot start a guide in %s: %w", dir, err)
	}
	return nil
}

func copyIfAbsent(files fs.FS, name, target string) error {
	data, err := fs.ReadFile(files, name)
	if err := errors.Join(err, os.MkdirAll(filepath.Dir(target), 0o755)); err != nil {
		return err
	}
	file, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if errors.Is(err, fs.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}
