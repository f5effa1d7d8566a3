package generator

import (
	"bytes"
	"compress/gzip"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/brokerlab-dev/brokerlab"
	"github.com/brokerlab-dev/brokerlab/generator/internal/inspect"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
)

// TestTheFieldGuide builds the project's own content, which checks every link,
// fact and expectation in it.
func TestTheFieldGuide(t *testing.T) {
	site := built(t, options(".."))
	copied := options(t.TempDir())
	ok(t, os.CopyFS(copied.Dir, brokerlab.Files))

	t.Run("builds to the same bytes in another folder", func(t *testing.T) {
		again := built(t, copied)
		for name := range site {
			if again[name] != site[name] {
				t.Errorf("%s differs", name)
			}
		}
		if len(again) != len(site) {
			t.Errorf("%d files, then %d", len(site), len(again))
		}
	})

	t.Run("explains every finding", func(t *testing.T) {
		for _, kind := range simulator.FindingKinds() {
			page, anchor, _ := strings.Cut(kind.Guide, "#")
			if !slices.Contains(inspect.Page([]byte(site[page])).IDs, anchor) {
				t.Errorf("%s links to %q, which is no section", kind.ID, kind.Guide)
			}
		}
		wantAll(t, site["guides/retries.html"], `">Why this happens</a>`)
	})

	t.Run("has a live scenario in 14 guides", func(t *testing.T) {
		live := slices.DeleteFunc(pagesOf(site), func(name string) bool {
			return !strings.HasPrefix(name, "guides/") || !strings.Contains(site[name], "<broker-sim")
		})
		if len(live) < 14 {
			t.Errorf("only %v have one", live)
		}
	})

	t.Run("has demos that run at every position of each control", func(t *testing.T) { checkEveryControl(t, site) })

	t.Run("uses each id once a page", func(t *testing.T) {
		for _, name := range pagesOf(site) {
			ids := slices.Sorted(slices.Values(inspect.Page([]byte(site[name])).IDs))
			for i := 1; i < len(ids); i++ {
				if ids[i] == ids[i-1] {
					t.Errorf("%s has #%s twice", name, ids[i])
				}
			}
		}
	})

	t.Run("has a home page under 100 KB with all that it loads first", func(t *testing.T) {
		names := []string{"index.html"}
		for _, asset := range regexp.MustCompile(`<(?:script src|link [^>]*href)="([^"]+)"`).FindAllStringSubmatch(site["index.html"], -1) {
			names = append(names, asset[1])
		}
		var zipped bytes.Buffer
		for _, name := range names {
			w := gzip.NewWriter(&zipped)
			must(w.Write([]byte(site[name])))
			ok(t, w.Close())
		}
		if t.Logf("%d files, %d bytes gzipped", len(names), zipped.Len()); zipped.Len() > 100_000 || len(names) < 4 {
			t.Fail()
		}
	})

	t.Run("shows an edited fact and title everywhere", func(t *testing.T) {
		edit := func(file, pattern, replacement string) {
			text := regexp.MustCompile(pattern).ReplaceAllString(string(must(brokerlab.Files.ReadFile(file))), replacement)
			write(t, copied.Dir, files{file: text})
		}
		edit("content/brokers/sqs.yaml", `(?m)^(  retention: .*value: )"4d"`, `$1"11d"`)
		edit("content/guides/retries.md", `(?m)^title: .*`, "title: Second chances")
		after := built(t, copied)

		fact := regexp.MustCompile(`#sqs\.retention" title="[^"]*">([^<]+)</a>`)
		places := 0
		for _, name := range pagesOf(after) {
			for _, shown := range fact.FindAllStringSubmatch(after[name], -1) {
				if places++; shown[1] == "4 days" {
					t.Errorf("%s still shows the old retention", name)
				}
			}
		}
		if places < 3 {
			t.Errorf("the fact shows in only %d places", places)
		}
		wantAll(t, after["index.html"], ">11 days</a>")
		wantAll(t, after["systems/sqs.html"], "<td>11 days")
		for name := range maps.Keys(after) {
			if name == "brokers.json" || strings.HasPrefix(name, "assets/brokers-") { // the latter feeds the simulator
				wantAll(t, after[name], `"value":"11d"`)
			}
		}
		for _, name := range []string{"guides/retries.html", "guides/index.html", "guides/dead-letters.html", "llms.txt", "search/index.js"} {
			wantAll(t, after[name], "Second chances")
		}
	})
}

func TestAnEditedDefaultChangesTheRunsThatPagesQuote(t *testing.T) {
	// The handler takes 40 s. With the 30 s default the idle worker gets the message too; with 50 s it does not.
	content := files{
		"content/a.md":             "{{fact sqs.ack_timeout}} gives {{run s g.deliveries}}.",
		"content/scenarios/s.yaml": "broker: sqs\nproducers: [{count: 1}]\ngroups: [{name: g, workers: 2, handler: {time: 40s}}]\n",
	}
	wantAll(t, built(t, newProject(t, content))["a.html"], ">30 s</a> gives", ">2</span>.")

	sqs := string(must(brokerlab.Files.ReadFile("content/brokers/sqs.yaml")))
	content["content/brokers/sqs.yaml"] = regexp.MustCompile(`(?m)^(  ack_timeout: .*value: )"30s"`).ReplaceAllString(sqs, `$1"50s"`)
	wantAll(t, built(t, newProject(t, content))["a.html"], ">50 s</a> gives", ">1</span>.")
}
