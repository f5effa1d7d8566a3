package project

import (
	"bytes"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"github.com/brokerlab-dev/brokerlab/generator/internal/markdown"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// FrontMatter is what a page says about itself.
type FrontMatter struct {
	Title       string `yaml:"title"`
	Description string `yaml:"description"`
	// Section is its group in the navigation; the default is its folder's name.
	Section string `yaml:"section"`
	// Order places it in its section. Pages without one come last.
	Order  *float64 `yaml:"order"`
	Layout string   `yaml:"layout" oneof:"page home app"`
}

// IsPage reports whether a file is markdown.
func IsPage(name string) bool {
	ext := strings.ToLower(path.Ext(name))
	return ext == ".md" || ext == ".markdown"
}

// PageURL gives the address of a markdown file, or of a link to one.
func PageURL(name string) string { return strings.TrimSuffix(name, path.Ext(name)) + ".html" }

var firstKey = regexp.MustCompile(`^\s*[\w-]+\s*[:=]`)

// ReadPage reads a file, decodes its front matter into meta and returns the
// rest. Faulty front matter still gives the body, for its own faults to be found.
func ReadPage(fsys fs.FS, name string, meta any) (markdown.Source, error) {
	text, err := ReadText(fsys, name)
	src := markdown.Source{File: name, Body: text}
	if err != nil {
		return src, err
	}
	opened := bytes.TrimLeft(text, " \t\n")
	first, rest, _ := bytes.Cut(opened, []byte("\n"))
	start := src.Pos(len(text) - len(opened))
	switch fence := string(bytes.TrimSpace(first)); {
	case fence == "+++" && firstKey.Match(rest):
		return src, diag.Problem{Pos: start, What: "TOML front matter is not read", Remedy: "write YAML between two lines of ---"}
	case fence != "---", start.Line > 1 && !firstKey.Match(rest):
		return src, nil
	}
	length, lines := 0, 0
	for line := range bytes.Lines(rest) {
		lines++
		if end := string(bytes.TrimRight(line, " \t\n")); end == "---" || end == "..." {
			src.Body, src.Skipped = rest[length+len(line):], start.Line+lines
			return src, yamlfile.DecodeAt(diag.Pos{File: name, Line: start.Line + 1}, rest[:length], meta)
		}
		length += len(line)
	}
	if firstKey.Match(rest) {
		return src, diag.Problem{Pos: start, What: "the front matter is never closed", Remedy: "end it with a line of ---"}
	}
	return src, nil
}
