package generator

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

type served struct {
	*testing.T
	dir, url string
	updates  chan Update
}

func serve(t *testing.T, content files) *served {
	opts := newProject(t, content)
	s := &served{T: t, dir: opts.Dir, updates: make(chan Update, 1000)}
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan error, 1)
	go func() { ended <- Serve(ctx, opts, "127.0.0.1:0", func(u Update) { s.updates <- u }) }()
	select {
	case first := <-s.updates:
		s.url = first.URL
	case err := <-ended:
		t.Fatal(err)
	}
	t.Cleanup(func() {
		stop()
		ok(t, <-ended)
	})
	return s
}

// save writes as editors do: to another name first, and then over the file.
func (s *served) save(name, text string) {
	write(s.T, s.dir, files{name + ".tmp": text})
	ok(s.T, os.Rename(filepath.Join(s.dir, name+".tmp"), filepath.Join(s.dir, name)))
}

func (s *served) get(path string) (int, string) {
	response, err := http.Get(s.url + path)
	ok(s.T, err)
	defer response.Body.Close()
	return response.StatusCode, string(must(io.ReadAll(response.Body)))
}

func (s *served) await(what string, done func(Update) bool) {
	s.Helper()
	for limit := time.After(2 * time.Minute); ; {
		select {
		case update := <-s.updates:
			if done(update) {
				return
			}
		case <-limit:
			s.Fatalf("no build gave %s", what)
		}
	}
}

func (s *served) awaitText(path, text string) {
	s.Helper()
	s.await(text+" in "+path, func(Update) bool {
		_, body := s.get(path)
		return strings.Contains(body, text)
	})
}

func TestServeFollowsAtomicSavesAndNewFolders(t *testing.T) {
	s := serve(t, files{"content/a.md": "# A", "content/site.yaml": "title: Zero"})
	for i := range 3 {
		s.save("content/site.yaml", fmt.Sprintf("title: Save %d", i))
		s.awaitText("a.html", fmt.Sprintf("Save %d</title>", i))
	}
	s.save("content/a.md", "# A\n\nxylophone")
	s.awaitText("search/index.js", "xylophone")
	s.save("templates/parts/footer.html", "first footer")
	s.awaitText("a.html", "first footer")
	s.save("templates/parts/footer.html", "second footer")
	s.awaitText("a.html", "second footer")
	ok(t, os.Remove(filepath.Join(s.dir, "content", "a.md")))
	s.awaitText("a.html", "Page not found")
}

func TestServeKeepsTheLastGoodSite(t *testing.T) {
	s := serve(t, files{"content/a.md": "# A\n\n[b](b.md#part)", "content/b.md": "# B\n\n## Part"})
	s.save("content/b.md", "# B\n\n## Renamed")
	s.await("the broken anchor", func(u Update) bool { return u.Failed && strings.HasPrefix(u.Problems[0], "content/a.md:3:1: ") })
	_, page := s.get("b.html")
	wantNone(t, page, "Renamed")

	s.save("content/a.md", "# A\n\n[b](b.md#renamed)")
	s.awaitText("b.html", "Renamed")
}

func TestServeShowsOnlyTheSite(t *testing.T) {
	s := serve(t, files{"content/guides/a.md": "# A", "notes.txt": "private"})
	for path, want := range map[string]int{
		"": 200, "guides": 200, "guides/a.html": 200,
		"guides/a.md": 404, "content/guides/a.md": 404, "notes.txt": 404, "../notes.txt": 404, "guides/no/such": 404,
	} {
		if status, body := s.get(path); status != want || !strings.Contains(body, "/.brokerlab/reload.js") {
			t.Errorf("/%s gave %d: %.100s", path, status, body)
		}
	}
}

func TestAnIncrementalBuildEqualsAFullOne(t *testing.T) {
	content := files{"content/glossary.md": "### Lease", "content/a.md": "{{term lease}} [x](guides/p7.md#a-b)"}
	for i := range 100 {
		content[fmt.Sprintf("content/guides/p%d.md", i)] = fmt.Sprintf("# Page %d", i)
	}
	opts := newProject(t, content)
	d := &draft{opts: opts}
	defer d.close()
	ok(t, d.rebuild(t.Context()))

	for _, edit := range []struct {
		file, text string
		inPlace    bool
	}{
		{"content/guides/p50.md", "# Page 50\n\nMore text.", true},
		{"content/guides/p50.md", "# Another title", true},
		{"content/guides/p50.md", "---\nsection: Apart\norder: 1\ndescription: New\n---\n# Moved", true},
		{"content/guides/p7.md", "# Page 7\n\n## A & b", true},
		{"content/guides/p7.md", "---\npermalink: /moved.html\n---\n## A b", false},
		{"content/glossary.md", "## Lease\n### Lease", false},
		{"content/guides/new.md", "# New", false},
	} {
		before := d.site
		write(t, opts.Dir, files{edit.file: edit.text})
		ok(t, d.update(t.Context(), []string{edit.file, "content/guides/sed4Xq1"}))
		if inPlace := d.site == before; inPlace != edit.inPlace {
			t.Errorf("%q: in place is %t", edit.text, inPlace)
		}
		full := &draft{opts: opts}
		ok(t, full.rebuild(t.Context()))
		full.close()
		got := d.files.Files()
		for name, want := range full.files.Files() {
			if string(got[name]) != string(want) {
				t.Errorf("%q: %s is stale", edit.text, name)
			}
		}
	}
}

func TestServeFollowsLinkedFilesAndTheTeamsSettings(t *testing.T) {
	s := serve(t, files{"content/a.md": "{{fact sqs.ack_timeout}} ![](.img/x.png)", "content/.img/x.png": "old", "NOTES.md": "first", "shared/deep/c.md": "one"})
	ok(t, os.Symlink(filepath.Join("..", "NOTES.md"), filepath.Join(s.dir, "content", "b.md")))
	ok(t, os.Symlink(filepath.Join("..", "shared"), filepath.Join(s.dir, "content", "linked")))
	s.awaitText("linked/deep/c.html", "one")
	for _, edit := range [][4]string{
		{"NOTES.md", "second", "b.html", "second"}, {"shared/deep/c.md", "another", "linked/deep/c.html", "another"},
		{"content/.img/x.png", "newer", "dot-img/x.png", "newer"}, {"brokerlab.yaml", "defaults: {sqs: {ack_timeout: 77s}}", "a.html", "77 s"},
	} {
		s.save(edit[0], edit[1])
		s.awaitText(edit[2], edit[3])
	}
}

func TestServeFollowsAProjectFolderThatIsReplaced(t *testing.T) {
	s := serve(t, files{"content/a.md": "first"})
	write(t, s.dir+"-new", files{"content/a.md": "second"})
	ok(t, os.Rename(s.dir, s.dir+"-old"))
	ok(t, os.Rename(s.dir+"-new", s.dir))
	s.awaitText("a.html", "second")

	ok(t, os.RemoveAll(s.dir))
	s.await("word of the missing folder", func(u Update) bool { return u.Failed && strings.Contains(u.Problems[0], "no content folder") })
	write(t, s.dir, files{"content/a.md": "third"})
	s.awaitText("a.html", "third")
	s.save("content/a.md", "fourth")
	s.awaitText("a.html", "fourth")
}
