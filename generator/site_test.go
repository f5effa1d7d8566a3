package generator

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/brokerlab-dev/brokerlab"
)

func pagesOf(site files) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(site)), func(name string) bool { return path.Ext(name) != ".html" })
}

func TestASiteOfMarkdownAlone(t *testing.T) {
	site := built(t, newProject(t, files{
		"content/guides/part-10.md": "# Ten\n\n![a](../images/a.png) [home](/) [two](/guides/part-2.md)\n\n```sim\nscenario: home-retry\n```\n",
		"content/guides/part-2.md":  "# Two\n\n{{fact sqs.ack_timeout}}\n",
		"content/images/a.png":      "image",
		"content/guides/.a.md.swp":  "left by an editor",
	}))
	want := []string{"404.html", "guides/index.html", "guides/part-10.html", "guides/part-2.html", "index.html", "playground.html"}
	if got := pagesOf(site); !slices.Equal(got, want) {
		t.Errorf("the pages are %v", got)
	}
	wantAll(t, site["images/a.png"], "image")
	wantAll(t, site["index.html"], `href="guides/part-2.html">Two</a></li><li><a href="guides/part-10.html">Ten`)
	wantAll(t, site["guides/part-2.html"], `<a rel="next" href="../guides/part-10.html">`, `<a class="fact amount" href="https://`)
	wantAll(t, site["guides/part-10.html"], `<a href="../index.html">home</a>`, `<a href="../guides/part-2.html">two</a>`)
	wantAll(t, site["llms.txt"], "- [Two](guides/part-2.html)\n")
	wantAll(t, site["brokers.json"], `"id":"kafka"`)
}

func TestOnlyTheSitemapSocialTagsAndNotFoundPageUseTheBaseURL(t *testing.T) {
	opts := newProject(t, files{"content/guides/a.md": "# A", "content/site.yaml": "edit_url: https://example.org/edit\n"})
	opts.BaseURL = "https://example.com/guide"
	site := built(t, opts)
	wantAll(t, site["sitemap.xml"], "<loc>https://example.com/guide/guides/a.html</loc>")
	wantNone(t, site["sitemap.xml"], "404")
	wantAll(t, site["guides/a.html"], `property="og:url" content="https://example.com/guide/guides/a.html"`,
		`href="https://example.org/edit/content/guides/a.md"`, `href="../assets/site-`)
	wantNone(t, site["guides/a.html"], `href="/`, `src="/`)
	for _, link := range regexp.MustCompile(`(?:href|src|data-script)="([^#][^"]*)"`).FindAllStringSubmatch(site["404.html"], -1) {
		if file, under := strings.CutPrefix(link[1], "/guide/"); !under || site[file] == "" {
			t.Errorf("the 404 page links to %s", link[1])
		}
	}
}

func TestTheWorkerListsEveryFileWithItsDigest(t *testing.T) {
	site := built(t, newProject(t, files{"content/a.md": "# A"}))
	var listed map[string]string
	ok(t, json.Unmarshal([]byte(regexp.MustCompile(`files:(\{.*?\})`).FindStringSubmatch(site["sw.js"])[1]), &listed))
	for name, content := range site {
		if sum := sha256.Sum256([]byte(content)); name != "sw.js" && name[0] != '.' && listed[name] != base64.StdEncoding.EncodeToString(sum[:]) {
			t.Errorf("%s is listed as %q", name, listed[name])
		}
	}
}

func TestASidebarStaysSmallInALargeSite(t *testing.T) {
	content := files{}
	for i := range 200 {
		content[fmt.Sprintf("content/guides/p%d.md", i)] = ""
	}
	site := built(t, newProject(t, content))
	wantAll(t, site["guides/p100.html"], `p99.html">P99`, `p101.html">P101`, `href="../guides/index.html">All 200</a>`)
	wantNone(t, site["guides/p100.html"], "p50.html", "p150.html")
	wantAll(t, mainOf(site["guides/index.html"]), "p0.html", "p199.html")
}

func TestAProjectOverridesTemplatesAndDataFileByFile(t *testing.T) {
	nats := string(must(brokerlab.Files.ReadFile("content/brokers/nats.yaml")))
	site := built(t, newProject(t, files{
		"content/site.yaml":           "include: {systems: true}\n",
		"content/brokers/ours.yaml":   strings.NewReplacer("id: nats", "id: ours", "name: NATS core", "name: Our bus").Replace(nats),
		"templates/parts/footer.html": "<footer>Made by {{.Site.Title}}</footer>",
	}))
	wantAll(t, site["systems/ours.html"], "Our bus</h1>", "<footer>Made by Field guide</footer>", `class="masthead"`, "from documentation only")
	wantAll(t, site["systems/kafka.html"], `id="kafka.retention"`)
}

func TestInitStartsAGuideThatBuildsAndOverwritesNothing(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "guide")
	ok(t, Init(dir))
	wantAll(t, built(t, options(dir))["guides/orders.html"], "<broker-sim", ">30 s</a>", ">Why this happens</a>")
	written := read(t, dir)
	wantAll(t, written[".github/workflows/brokerlab.yml"], "brokerlab audit .", "brokerlab test ", "deploy-pages")
	wantAll(t, written["brokerlab.yaml"]+written["tests/billing.yaml"]+written[".gitignore"], "site_url", "expect:", "/site/")

	settled := newProject(t, files{"brokerlab.yaml": "accept: []", "tests/billing.yaml": "mine"})
	if ok(t, Init(settled.Dir)); read(t, settled.Dir)["brokerlab.yaml"] != "accept: []" || read(t, settled.Dir)["tests/billing.yaml"] != "mine" {
		t.Error("init overwrote a file")
	}

	write(t, dir, files{"content/index.md": "mine"})
	if err := Init(dir); err == nil || read(t, dir)["content/index.md"] != "mine" {
		t.Errorf("a second init gave %v", err)
	}
}

func TestTheLabelsFollowTheConformanceReport(t *testing.T) {
	const outcome = `{"result": {"groups": [{"name": "g"}]}, "histories": []}`
	record := func(id, basis, figures string) string {
		return fmt.Sprintf(`{"id": %q, "basis": %q, "server": "server", "version": "9.9", "scenarios": [{"name": "a", "figures": [],
			"source": "{broker: %[1]s, producers: [{count: 1}], groups: [{name: g}]}", "real": %[4]s, "simulated": %[4]s},
			{"name": "b", "title": "<u>B</u>", "figures": [%[3]s], "real": %[4]s, "simulated": %[4]s}]}`, id, basis, figures, outcome)
	}
	site := built(t, newProject(t, files{
		"content/site.yaml":              "include: {systems: true, evidence: true}\n",
		"content/a.md":                   "```sim\nscenario: plain\n```\n",
		"content/b.md":                   "```sim\nscenario: restart\n```\n",
		"content/scenarios/plain.yaml":   "{broker: nsq, producers: [{count: 3}], groups: [{name: g}]}",
		"content/scenarios/restart.yaml": "{broker: nsq, producers: [{count: 3}], groups: [{name: g}], events: [{at: 1s, restart: broker}]}",
		"content/evidence/report.json": `{"brokers": [` + record("nsq", "broker", "") + "," +
			record("sqs", "emulator", `{"name": "g.runs", "real": "41", "simulated": "42", "differs": true}`) + "]}",
	}))
	wantAll(t, site["systems/nsq.html"], "checked against the broker", "2 of 2 scenarios")
	wantAll(t, site["systems/sqs.html"], "checked against an emulator", "1 of 2 scenarios")
	wantAll(t, site["systems/pulsar.html"], "from documentation only")
	wantNone(t, site["systems/pulsar.html"], "checked against")
	wantAll(t, site["a.html"], `<a href="evidence.html#nsq">checked against the broker</a>`)
	wantAll(t, site["b.html"], `<a href="evidence.html#nsq">partly checked</a> (not checked: broker restarts)`)
	wantAll(t, site["systems/nsq.html"], "tested: read from go-nsq")
	wantAll(t, site["evidence.html"], `<a href="evidence/sqs.html">1 of 2</a>`)
	wantAll(t, site["evidence/sqs.html"], `<tr class="differs"><th scope="row">Handler runs <b>differs</b></th><td>41</td><td>42</td>`, "&lt;u&gt;B")
}
