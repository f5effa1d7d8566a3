package generator

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// builtWithWarnings builds a project that may have warnings, and returns them too.
func builtWithWarnings(t *testing.T, opts Options) (files, Summary) {
	t.Helper()
	out := t.TempDir()
	summary, err := Build(t.Context(), opts, out)
	ok(t, err)
	return read(t, out), summary
}

func TestEveryFolderHasAnIndex(t *testing.T) {
	site := built(t, newProject(t, files{
		"content/README.md":        "# Start\n\n## Part\n",
		"content/a/_index.md":      "---\ntitle: Alpha\n---\n",
		"content/a/b/c/deep.md":    "# Deep",
		"content/both/index.md":    "# The index",
		"content/both/README.md":   "# The readme",
		"content/raw/index.html":   "<p>copied</p>",
		"content/raw/readme.md":    "# Beside a copy",
		"content/jekyll/page.html": "---\ntitle: From HTML\n---\n<div>\n\n      <a href=\"../README.md\">up</a>\n</div>\n",
	}))
	wantAll(t, site["index.html"], ">Start</h1>")
	wantAll(t, site["README.html"], ">Start</h1>", `id="part"`)
	wantAll(t, site["a/_index.html"], ">Alpha</h1>")
	wantAll(t, mainOf(site["a/index.html"]), ">Alpha</h1>", `href="../a/b/c/deep.html"`)
	wantAll(t, mainOf(site["a/b/index.html"]), ">B</h1>", `href="../../a/b/c/index.html"`)
	wantAll(t, site["both/index.html"], ">The index</h1>")
	wantAll(t, site["both/README.html"], ">The readme</h1>")
	wantAll(t, site["raw/index.html"], "<p>copied</p>")
	wantAll(t, site["jekyll/page.html"], ">From HTML</h1>", `<a href="../index.html">up</a>`)
}

func TestLinksAsOtherGeneratorsWriteThem(t *testing.T) {
	links := [][2]string{
		{"../ops", "../ops/index.html"}, {"../ops/", "../ops/index.html"}, {"../ops/README.md#a-part", "../ops/index.html#a-part"},
		{"./", "index.html"}, {"..", "../index.html"}, {"other", "other.html"}, {"other/", "other.html"}, {"../other/", "other.html"},
		{"/ops/run_book", "../ops/Run_Book.html"}, {`/ops/Run\_Book.md`, "../ops/Run_Book.html"}, {"/docs/ops/", "../ops/index.html"},
		{"/base/guides/other.html", "../guides/other.html"}, {"ops/Run_Book.md", "../ops/Run_Book.html"},
		{"/moved/here.html", "../moved/here.html"}, {"../_posts/2020-01-01-x.md", "../moved/here.html"}, {"by-id?x=1", "other.html?x=1"},
		{"other.md#a-name-ps-publish-subscribe", "other.html#publish--subscribe"},
		{"other.md#publish-subscribe", "other.html#publish--subscribe"}, {"other.md#usdsys.ping", "other.html#sysping"},
		{"other.md#own-id", "other.html#own-id"}, {"other.md#named", "other.html#named"}, {"other.md#inline", "other.html#inline"},
		{"other.md#custom-own-id", "other.html#custom-own-id"}, {"../.assets/a b.png", "../dot-assets/a%20b.png"},
	}
	var text strings.Builder
	for i, link := range links {
		fmt.Fprintf(&text, "[%d](<%s>)\n", i, link[0])
	}
	site := built(t, newProject(t, files{
		"content/site.yaml":              "base_url: https://example.org/base/\n",
		"content/guides/a.md":            text.String() + "\n<p><A class=x HREF='other.md#named'>raw</A> <img src=\"/.assets/b.svg\"></p>\n\nAnd <a href=\"../ops/\">inline</a>.",
		"content/guides/other.md":        "---\nid: by-id\n---\n# O\n## Publish & subscribe\n## $SYS.PING\n## Custom {#own-id}\n<a name=\"named\"></a>Text{#inline}",
		"content/ops/README.md":          "# Ops\n## A part",
		"content/ops/Run_Book.md":        "",
		"content/_posts/2020-01-01-x.md": "---\npermalink: /moved/here.html\n---\n",
		"content/.assets/a b.png":        "image",
		"content/.assets/b.svg":          "drawing",
		"content/.assets/unused.png":     "unused",
	}))
	page := site["guides/a.html"]
	for i, link := range links {
		wantAll(t, page, fmt.Sprintf(`<a href="%s">%d</a>`, link[1], i))
	}
	wantAll(t, page, `href="other.html#named">raw`, `src="../dot-assets/b.svg"`, `href="../ops/index.html">inline`)
	wantAll(t, site["guides/other.html"], `<h2 id="own-id">Custom `, `<a href="#own-id">Custom</a>`)
	if site["dot-assets/a b.png"] != "image" || site["dot-assets/unused.png"] != "" {
		t.Error("a hidden folder must give exactly the images that pages use")
	}
}

func TestALinkDoesNotPublishOtherHiddenFiles(t *testing.T) {
	wantProblems(t, newProject(t, files{"content/a.md": "[x](.env) [y](../.git/x.png)", "content/.env": "secret", ".git/x.png": ""}),
		`content/a.md:1:1: broken link`, `content/a.md:1:11: .*out of the site`)
}

func TestFrontMatterOfOtherGenerators(t *testing.T) {
	site := built(t, newProject(t, files{
		"content/g/a.md":              "+++\r\ntitle = \"Third\"\r\nweight = 30\r\ndate = 2020-01-02T03:04:05Z\r\n[extra]\r\nowner = \"payments\"\r\n+++\r\nText.",
		"content/g/b.md":              "---\ntitle: First\nsidebar_position: 1\nlayout: post\ntags: [x]\ntime: now\nextra: {owner: <b>}\n---\n",
		"content/g/c.md":              "---\ntitle: Second\nweight: 99\norder: 2\n---\n",
		"templates/parts/footer.html": "{{with .Params.extra}}Owner: {{.owner}}{{end}}",
	}))
	wantAll(t, site["g/a.html"], "Owner: payments", `>First</a></li><li><a href="../g/c.html">Second</a></li><li><a href="../g/a.html" aria-current="page">Third`)
	wantAll(t, site["g/b.html"], "Owner: &lt;b&gt;", `class="layout-page"`)
	wantProblems(t, newProject(t, files{
		"content/a.md": "---\nwieght: 1\nlayout: hom\n---\n", "content/b.md": "+++\na = 1\ndescriptiom = \"x\"\n+++\n", "content/c.md": "+++\na = 1\ntitle = x\n+++\n",
	}), `content/a.md:2:1: warning: .*"weight"`, `content/a.md:3:9: warning: .*"home"`, `content/b.md:3:1: warning: .*"description"`, `content/c.md:3:\d+: this is not valid TOML`)
}

func TestAlertsAndTabsOfOtherGenerators(t *testing.T) {
	page := pageFrom(t, strings.Join([]string{
		"Before.", ":::tip Use `<b>`", "Outer", ":::danger[Inner]", "```text", ":::", "```", ":::", "Still outer.", ":::", "After.", "",
		`!!! warning "Mind"`, "", "    - one", "", "    More.", "", "Outside.", "",
		"??? note", "\tFolded.", "", `=== "A"`, "    In A.", "", `=== "B"`, "    In B.", "", "Heading", "===", "", "!!!",
	}, "\n"))
	wantAll(t, strings.ReplaceAll(page, "\n", ""),
		`<p>Before.</p><div class="alert alert-tip" role="note"><p class="alert-title">Use <code>&lt;b&gt;</code></p><p>Outer</p><div class="alert alert-caution" role="note"><p class="alert-title">Inner</p>`,
		`:::</code></pre></figure></div><p>Still outer.</p></div><p>After.</p>`,
		`<p class="alert-title">Mind</p><ul><li>one</li></ul><p>More.</p></div><p>Outside.</p>`,
		`<summary class="alert-title">Note</summary><p>Folded.</p></details>`,
		`<div class="tabs"><div class="tab" data-tab="A">`, `<p>In A.</p></div><div class="tab" data-tab="B">`, `<p>In B.</p></div></div>`, "<p>!!!</p>")
}

func TestEachKindOfForeignTagGetsOneWarningWithACount(t *testing.T) {
	opts := newProject(t, files{
		"content/a.md": "{{< video 1 >}} {{% video 2 %}} `{{< quoted >}}` \\{% escaped %}\n\n```\n{% listed %}\n```\n" +
			"{% hint style=\"warning\" %}\nCareful.\n{% endhint %}\n\n[b]({{< ref \"far.md\" >}}) [c]({{ site.baseurl }}/sub/far.html)\n\n" +
			"{% highlight go %}\nx := 1 {% inside %}\n{% endhighlight %}\n\n[gone](gone.md)\n",
		"content/sub/far.md": "import X from './x'\n\n{{< video 3 >}}\n\n<Widget a={{b: 1}} />\n\n::: api.Client\n",
		"content/site.yaml":  "links: warn\n",
	})
	wantProblems(t, opts,
		`content/a.md:1:1: warning: the Hugo shortcode {{< video >}} is used 3 times in 2 files, and it is shown as text`,
		`content/a.md:6:1: warning: the Liquid tag {% hint %} is used 1 time in 1 file, and it is shown as an alert`,
		`content/a.md:10:5: warning: .*{{< ref >}}`, `content/a.md:10:\d+: warning: .*site.baseurl`, `content/a.md:12:1: warning: .*{% highlight %}`,
		`content/a.md:16:1: warning: broken link`,
		`content/sub/far.md:1:1: warning: the MDX statement import`, `content/sub/far.md:5:1: warning: the component <Widget>`, `content/sub/far.md:7:1: warning: the directive :::api`)
	site, _ := builtWithWarnings(t, opts)
	wantAll(t, site["a.html"], `alert-warning`, `<a href="sub/far.html">b</a>`, `<a href="sub/far.html">c</a>`, `class="language-go"`, "inside", "{% listed %}")
	wantNone(t, mainOf(site["sub/far.html"]), "import X")
}

func TestTheSidebarFollowsNestedFolders(t *testing.T) {
	content := files{
		"content/ops/README.md":        "---\ntitle: Operations\nweight: 1\n---\nText.",
		"content/ops/alerts/_index.md": "---\ntitle: Our alerts\nweight: 1\n---\n",
		"content/ops/alerts/disk.md":   "# Disk",
		"content/ops/backup.md":        "# Backup",
		"content/ops/zones/eu.md":      "# Europe",
		"content/api/x.md":             "# X",
	}
	const nested = `<li class="folder"><a href="../../ops/alerts/index.html">Our alerts</a><ul><li><a href="../../ops/alerts/disk.html" aria-current="page">Disk</a></li></ul></li><li><a href="../../ops/backup.html">`
	page := built(t, newProject(t, content))["ops/alerts/disk.html"]
	wantAll(t, page, nested, ">Europe<", `rel="next" href="../../ops/backup.html"`, `data-unsearched>Our alerts</p>`)
	if ops, api := strings.Index(page, `"eyebrow">Operations<`), strings.Index(page, `"eyebrow">API<`); ops < 0 || ops > api {
		t.Error("the folder with a weight must come first, under its own title")
	}
	for i := range 120 {
		content[fmt.Sprintf("content/ops/zones/z%d.md", i)] = ""
	}
	site := built(t, newProject(t, content))
	wantAll(t, site["ops/alerts/disk.html"], nested, `<li class="folder closed"><a href="../../ops/zones/index.html">Zones`)
	wantNone(t, site["ops/alerts/disk.html"], ">Europe<")
	wantAll(t, site["ops/zones/z60.html"], ">Z61<", ">All 121<")
}

func TestBrokenLinksCanBeWarningsAndALongReportIsGrouped(t *testing.T) {
	text := "# A\n\n" + strings.Repeat("[x](gone.md)\n", 30) + "[y](#nowhere)\n"
	opts := newProject(t, files{"content/a.md": text})
	if summary, err := Check(t.Context(), opts); err == nil || len(summary.Problems) != 31 {
		t.Fatalf("strict is the default, and gave %d problems and %v", len(summary.Problems), err)
	}
	opts.Links = "warn"
	site, summary := builtWithWarnings(t, opts)
	wantAll(t, site["a.html"], `href="gone.html"`)
	wantAll(t, strings.Join(summary.Report, "\n"), "Links to anchors that do not exist (1 warning):\ncontent/a.md:33:1: warning: ",
		"Links to files that do not exist (30 warnings):\ncontent/a.md:3:1: warning: ", "  and in 29 more places: content/a.md:4, ", "content/a.md:32\n")

	write(t, opts.Dir, files{"content/site.yaml": "links: warn\n"})
	opts.Links = "strict"
	if _, err := Check(t.Context(), opts); err == nil {
		t.Error("the flag must override the settings")
	}
}

func TestMermaidIsPublishedOnlyIfItIsInstalledAndUsed(t *testing.T) {
	opts := newProject(t, files{"content/a.md": "```mermaid\ngraph TD; A-->B\n```\n\n```mermaid\npie\n```\n"})
	wantProblems(t, opts, `content/a.md:1:1: warning: a mermaid fence is used 2 times .*npm install mermaid`)
	hasMermaid := func(site files) bool {
		return slices.ContainsFunc(pagesOf(site), func(name string) bool { return strings.HasPrefix(name, "assets/diagram-frame-") })
	}
	write(t, opts.Dir, files{mermaidScript: "the library"})
	site := built(t, opts)
	if wantAll(t, site["a.html"], `data-frame="assets/diagram-frame-`, "A--&gt;B", "assets/diagrams-"); !hasMermaid(site) {
		t.Error("the frame is missing")
	}
	ok(t, os.WriteFile(filepath.Join(opts.Dir, "content", "a.md"), nil, 0o600))
	if hasMermaid(built(t, opts)) {
		t.Error("a site without diagrams has Mermaid")
	}
}

func TestTabsAsDocusaurusVitePressAndPyMdownWriteThem(t *testing.T) {
	opts, out := newProject(t, files{"content/a.md": strings.Join([]string{
		"<Tabs>", `    <TabItem label="A">`, "", "        Not code.", "", "        ```go", "        if a {", "            b()", "        ```", "", "    </TabItem>", "</Tabs>", "",
		"::: code-group", "```text [npm]", "one", "```", "```text [yarn]", "two", "```", ":::", "",
		"/// tip | Mind", "Inside.", "///",
	}, "\n")}), t.TempDir()
	must(Build(t.Context(), opts, out))
	page := strings.ReplaceAll(mainOf(read(t, out)["a.html"]), "\n", "")
	wantAll(t, page, "<p>Not code.</p>", `class="language-go"`, `<div class="tabs"><figure class="code" data-tab="npm">`, `</figure><figure class="code" data-tab="yarn">`,
		`<p class="alert-title">Mind</p><p>Inside.</p></div>`)
	wantNone(t, page, ":::", "///", "```")
}

func TestNoForeignSyntaxPassesInSilence(t *testing.T) {
	for written, kind := range map[string]string{
		"[TOC]":                           "the table of contents",
		"[[toc]]":                         "the table of contents",
		"See [[Other page]].":             "the wiki link",
		"{/* a remark */}":                "the MDX comment",
		"export const a = 1;":             "the MDX statement export",
		"[a](a.md){ .md-button }":         "the attribute list",
		"<<< @/snippets/a.js":             "the VitePress snippet",
		"Version {{ version }}":           "the template variable",
		"See {ref}`install`.":             "the MyST role",
		"```{note}\nText\n```":            "the MyST directive",
		"```py linenums=\"1\"\npass\n```": "the code option linenums",
	} {
		wantProblems(t, newProject(t, files{"content/a.md": written + "\n\n" + written + "\n"}), `content/a.md:1:\d+: warning: `+kind+".* is used 2 times in 1 file")
	}
}

func TestForeignPagesGetATitleAndAWayIn(t *testing.T) {
	site := built(t, newProject(t, files{
		"content/index.md":    "---\nlayout: home\nhero: {name: Shop}\n---\n<br>\n",
		"content/api/auth.md": "## Passwords\n\n## Tokens\n\n[home](@site/docs/index.md) [one](@/one.md)\n",
		"content/one.md":      "## The only section\n\n### A detail\n",
	}))
	wantAll(t, mainOf(site["index.html"]), `href="api/auth.html"`)
	wantAll(t, site["api/auth.html"], "<h1>Auth</h1>", ">API<", `href="../index.html">home`, `href="../one.html">one`)
	wantAll(t, site["one.html"], "<title>The only section")
}
