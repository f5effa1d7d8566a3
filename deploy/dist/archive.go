package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"testing/fstest"
	"time"
)

// stamp dates every entry, so that the same sources give the same archive.
var stamp = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

type format struct {
	extension string
	pack      func(io.Writer, fs.FS) error
}

var (
	zipped = format{".zip", packZip}
	tarred = format{".tar.gz", packTar}
)

// archive packs a folder so that it unpacks as one called name.
func (r *release) archive(name string, f format, dir string) error {
	files, entries := os.DirFS(dir), fstest.MapFS{}
	err := fs.WalkDir(files, ".", func(file string, d fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		entry := &fstest.MapFile{Mode: d.Type() | 0o644, ModTime: stamp}
		if d.IsDir() || file == "brokerlab" {
			entry.Mode |= 0o111
		}
		if entries[path.Join(name, file)] = entry; !d.IsDir() {
			entry.Data, err = fs.ReadFile(files, file)
		}
		return err
	})
	var packed bytes.Buffer
	if err := errors.Join(err, f.pack(&packed, entries)); err != nil {
		return err
	}
	return r.save(name+f.extension, packed.Bytes())
}

func packZip(out io.Writer, files fs.FS) error {
	archive := zip.NewWriter(out)
	return errors.Join(archive.AddFS(files), archive.Close())
}

func packTar(out io.Writer, files fs.FS) error {
	compressed := gzip.NewWriter(out)
	archive := tar.NewWriter(compressed)
	return errors.Join(archive.AddFS(files), archive.Close(), compressed.Close())
}
