package generator

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/brokerlab-dev/brokerlab/generator/internal/project"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

//go:embed starter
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
	if err := os.CopyFS(dir, files); err != nil {
		return fmt.Errorf("cannot start a guide in %s: %w", dir, err)
	}
	ignore, err := os.OpenFile(filepath.Join(dir, ".gitignore"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if errors.Is(err, fs.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	_, err = ignore.WriteString("/site/\n")
	return errors.Join(err, ignore.Close())
}
