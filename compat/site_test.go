package compat_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

func TestSite(t *testing.T) {
	t.Parallel()
	site := build(t, tree)
	today := addresses(t, site)
	today["brokers.json"] = keysOf(figures(must(fs.ReadFile(site, "brokers.json"))), 4)
	today.check(t, "site")
}

// marked matches what testdata/team/content/guides/syntax.md puts between =[ and ]=.
var marked, tag = regexp.MustCompile(`=\[(.*?)\]=`), regexp.MustCompile(`<[^>]*>`)

func TestTeamsFolder(t *testing.T) {
	t.Parallel()
	site := build(t, "testdata/team")
	today := addresses(t, site)
	page := must(fs.ReadFile(site, "guides/syntax.html"))
	for i, m := range marked.FindAllSubmatch(page, -1) {
		today[fmt.Sprint("reference ", i+1)] = html.UnescapeString(string(tag.ReplaceAll(m[1], nil)))
	}
	for _, element := range []string{"broker-sim", "broker-tool", "math"} {
		today["elements "+element] = bytes.Count(page, []byte("</"+element+">"))
	}
	today.check(t, "team")
}

func build(t *testing.T, dir string) fs.FS {
	out := t.TempDir()
	if _, status := brokerlab(t, nil, "build", dir, "--out", out); status != 0 {
		t.Fatalf("%s does not build", dir)
	}
	return os.DirFS(out)
}

// addresses lists each file that has a stable name, with the anchors of those that are pages.
func addresses(t *testing.T, site fs.FS) recording {
	observed := recording{}
	err := fs.WalkDir(site, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case name == "assets" || name == "search":
			return fs.SkipDir
		case path.Ext(name) == ".html":
			observed["file "+name] = anchors(must(fs.ReadFile(site, name)))
		case !entry.IsDir():
			observed["file "+name] = true
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return observed
}

// anchors lists a page's ids. A recording keeps those that readers link to: headings, rows and folded sections.
func anchors(page []byte) map[string]any {
	ids := map[string]any{}
	for n := range must(html.Parse(bytes.NewReader(page))).Descendants() {
		linkable := slices.Contains(strings.Fields("h2 h3 h4 tr details"), n.Data)
		for _, a := range n.Attr {
			if a.Key == "id" && (*record == "" || linkable && !strings.HasPrefix(a.Val, "pg-")) {
				ids["#"+a.Val] = true
			}
		}
	}
	return ids
}

// keysOf keeps the keys of nested objects, down to a depth.
func keysOf(value any, depth int) any {
	object, isObject := value.(map[string]any)
	if !isObject || depth == 0 {
		return true
	}
	keys := map[string]any{}
	for key, field := range object {
		keys[key] = keysOf(field, depth-1)
	}
	return keys
}
