package project

import (
	"bytes"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/generator/internal/markdown"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// IsPage reports whether a file is markdown.
func IsPage(name string) bool {
	ext := strings.ToLower(path.Ext(name))
	return ext == ".md" || ext == ".markdown" || ext == ".mdx"
}

// PageURL gives the address of a markdown file, or of a link to one.
func PageURL(name string) string { return strings.TrimSuffix(name, path.Ext(name)) + ".html" }

// IndexRank says whether a file can be its folder's index. The lowest rank in a
// folder wins, and -1 is a file that cannot.
func IndexRank(name string) int {
	return slices.Index([]string{"index.html", "_index.html", "readme.html"}, strings.ToLower(PageURL(path.Base(name))))
}

// IsHTMLPage reports whether a file is HTML with front matter, which Jekyll and
// Hugo treat as a page. Jekyll keeps its layouts in folders that start with _.
func IsHTMLPage(fsys fs.FS, name string) bool {
	if path.Ext(name) != ".html" || !strings.HasPrefix(name, Content+"/") || strings.Contains(path.Dir(name), "/_") {
		return false
	}
	_, header, _ := split(fsys, name)
	return header != nil
}

// header is front matter that has not been parsed yet.
type header struct {
	start  diag.Pos
	text   []byte
	isTOML bool
}

var firstKey = regexp.MustCompile(`^\s*(?:#.*\n\s*)*(?:[\w-]+\s*[:=]|\[[\w.]+\]\n)`)

// split reads a file, and separates its front matter, which may be nil, from its body.
func split(fsys fs.FS, name string) (markdown.Source, *header, error) {
	text, err := ReadText(fsys, name)
	src := markdown.Source{File: name, Body: text}
	if err != nil {
		return src, nil, err
	}
	opened := bytes.TrimLeft(text, " \t\n")
	first, rest, _ := bytes.Cut(opened, []byte("\n"))
	start, fence := src.Pos(len(text)-len(opened)), string(bytes.TrimSpace(first))
	if fence != "---" && fence != "+++" || start.Line > 1 && !firstKey.Match(rest) {
		return src, nil, nil
	}
	length, lines := 0, 0
	for line := range bytes.Lines(rest) {
		lines++
		if end := string(bytes.TrimRight(line, " \t\n")); end == fence || end == "..." && fence == "---" {
			if fence == "+++" && length > 0 && !firstKey.Match(rest) {
				break
			}
			src.Body, src.Skipped = rest[length+len(line):], start.Line+lines
			return src, &header{diag.Pos{File: name, Line: start.Line + 1}, rest[:length], fence == "+++"}, nil
		}
		length += len(line)
	}
	if leadingKey.Match(rest) {
		return src, nil, diag.Problem{Pos: start, What: "the front matter is never closed", Remedy: "end it with a line of " + fence}
	}
	return src, nil, nil
}

var leadingKey = regexp.MustCompile(`^\s*[\w-]+\s*[:=]`)

// ReadTemplate reads a template and decodes its front matter, in which an unknown key is an error.
func ReadTemplate(fsys fs.FS, name string, meta any) (markdown.Source, error) {
	src, header, err := split(fsys, name)
	if header != nil {
		err = yamlfile.DecodeAt(header.start, header.text, meta)
	}
	return src, err
}

var indentation = regexp.MustCompile(`(?ms)(<pre\b.*?</pre>|\{%-? *highlight.*?endhighlight)|^[ \t]+`)

// ReadPage reads a page. The body is returned even if the front matter has
// errors, so that its own errors are found in the same run.
func ReadPage(fsys fs.FS, name string) (markdown.Source, FrontMatter, diag.List) {
	src, header, err := split(fsys, name)
	if !IsPage(name) { // HTML is valid markdown, once its indentation cannot be taken for code.
		src.Body = indentation.ReplaceAll(src.Body, []byte("$1"))
	}
	if header == nil {
		return markdown.Translate(src), FrontMatter{}, diag.From(err)
	}
	meta, problems := header.decode()
	return markdown.Translate(src), meta, problems
}
