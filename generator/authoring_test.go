package generator

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const plainPage = "---\ndescription: About retries\ntitle: \"Retries\"\n---\n\nSome text\non two lines.\n\n```go\nx := 1\n```\n"

func TestAPageReadsTheSameHoweverItWasSaved(t *testing.T) {
	want := built(t, newProject(t, files{"content/a.md": plainPage}))
	wantAll(t, want["a.html"], "<h1>Retries</h1>", `<meta name="description" content="About retries">`)
	wantNone(t, want["a.html"], "title:", "description:")
	for name, text := range map[string]string{
		"byte order mark":                 "\ufeff" + plainPage,
		"CRLF, with a quoted value last":  strings.ReplaceAll(plainPage, "\n", "\r\n"),
		"blank line and spaces at fences": "\n" + strings.ReplaceAll(plainPage, "---\n", "--- \n"),
		"keys in capitals":                strings.Replace(plainPage, "title:", "Title:", 1),
	} {
		if got := built(t, newProject(t, files{"content/a.md": text})); !maps.Equal(got, want) {
			t.Errorf("%s changed the site:\n%s", name, mainOf(got["a.html"]))
		}
	}
}

func TestAColonInATitleAsksForQuotes(t *testing.T) {
	wantProblems(t, newProject(t, files{"content/a.md": "---\norder: 1\ntitle: SQS: retries\n---\n"}), `content/a.md:3:\d+: .*quote`)
}

func TestHeadingsKeepTheirLettersAndNeverShareAnID(t *testing.T) {
	site := built(t, newProject(t, files{
		"content/a.md": "# Title\n\n## 重试\n\n## Café\n\n## Retry\n\n## Retry\n\n## The `AckWait` timer?\n\n[a](#重试) [b](#café)\n",
	}))
	for _, id := range []string{"重试", "café", "retry", "retry-1", "the-ackwait-timer"} {
		wantAll(t, site["a.html"], `<h2 id="`+id+`">`)
		wantAll(t, site["search/index.js"], `,"`+id+`",`)
	}
	wantAll(t, site["a.html"], `<li><a href="#retry-1">Retry</a>`, `<li><a href="#the-ackwait-timer">The AckWait timer?</a>`)
}

func TestHeadingsLeaveTheLayoutsIDsAlone(t *testing.T) {
	page := built(t, newProject(t, files{"content/a.md": "# T\n\n## Search\n\n## Main\n\n## Sidebar\n\n## bl-main\n"}))["a.html"]
	for _, id := range []string{"search", "main", "sidebar", "bl-main"} {
		if n := strings.Count(page, ` id="`+id+`"`); n != 1 {
			t.Errorf("%d elements have the id %s", n, id)
		}
	}
}

func TestLookalikeCharacters(t *testing.T) {
	wantAll(t, pageFrom(t, "## Cafe\u0301\n\n[a](#caf\u00e9) [b](#cafe\u0301)"), "id=\"caf\u00e9\"", `href="#caf%C3%A9">b`)
	wantProblems(t, newProject(t, files{"content/a.md": "Text.\n\n##\u00a0Part"}), `content/a.md:3:1: warning: a no-break space`)
}

func TestDollarsStayText(t *testing.T) {
	const text = "It is $0.40 or $0.50, or $5 or $10. See $JS.API and $JS.ACK, or $5-$10."
	wantAll(t, pageFrom(t, text+"\n\nBut $x^2$ is maths."), "<p>"+text+"</p>", "<math><msup>")
}

func TestLinksToNamesWithSpaces(t *testing.T) {
	site := built(t, newProject(t, files{"content/a.md": "[x](<b c.md>) [y](b%20c.md#top-part)", "content/b c.md": "# B\n## Top part"}))
	wantAll(t, site["a.html"], `<a href="b%20c.html">x</a>`, `<a href="b%20c.html#top-part">y</a>`)
	wantAll(t, site["b c.html"], "Top part")
	wantProblems(t, newProject(t, files{"content/a.md": "\n[x](b c.md)", "content/b c.md": ""}), `content/a.md:2:3: warning: a space in b c.md`)
}

func TestOddFileNamesAreEscapedInEveryList(t *testing.T) {
	site := built(t, newProject(t, files{"content/c# & 50%.md": "# Odd", "content/my notes/a.md": "# A"}))
	wantAll(t, site["index.html"], `href="c%23%20&amp;%2050%25.html"`, `href="my%20notes/index.html">My notes<`)
}

func TestTheTitleComesFromTheFirstHeadingOrTheFileName(t *testing.T) {
	site := built(t, newProject(t, files{
		"content/a.md": "# On `acks`\n\nThe opening.\n", "content/b.md": "<!-- note -->\n\n# Later\n", "content/dead-letters.md": "Text.",
	}))
	wantAll(t, site["a.html"], "<title>On acks · ", `<h1 id="on-acks">On <code>acks</code></h1>`, `name="description" content="The opening."`)
	wantAll(t, site["dead-letters.html"], "<h1>Dead letters</h1>")
	if n := strings.Count(site["b.html"], "<h1"); n != 1 {
		t.Errorf("b.html has %d titles", n)
	}
}

func TestTextFromFrontMatterStaysText(t *testing.T) {
	for name, page := range built(t, newProject(t, files{"content/g/a.md": "---\ntitle: <u>x</u>\ndescription: '\"><u>'\nsection: <u>\n---\n"})) {
		if strings.HasSuffix(name, ".html") {
			wantNone(t, page, "<u>")
		}
	}
}

func TestMarkdownExtensions(t *testing.T) {
	page := pageFrom(t, "> [!warning]\n> Mind it.\n\n"+
		"```go title=\"a.go\" tab=\"Go\" {2}\nvar a int\nreturn\n```\n```python tab=Python\npass\n```\n\n"+
		"| a |\n|--:|\n| ~~b~~ |\n\nNote.[^1] \\{{fact x}} and {{other words}}\n\n[^1]: Below.\n")
	wantAll(t, page,
		`<div class="alert alert-warning" role="note"><p class="alert-title">Warning</p><p>Mind it.</p>`,
		`<div class="tabs"><figure class="code" data-tab="Go">`, `<figure class="code" data-tab="Python">`, `<span class="code-title">a.go</span>`,
		`<span class="line hl"><span class="k">return</span>`, `<td align="right"><del>b</del>`, `class="footnotes"`, "{{fact x}} and {{other words}}")
}

func TestBlocksAndReferences(t *testing.T) {
	site := built(t, newProject(t, files{
		"content/glossary.md":           "# Glossary\n\n### Dead letter\n",
		"content/samples/x/go/main.go":  "package main\n\nfunc main() {\n\t// region: send\n\tsend()\n\t// endregion\n}\n",
		"content/samples/x/python/x.py": "hidden()\n# region: send\nsend()\n# endregion\n",
		"content/diagrams/d.svg":        `<?xml version="1.0"?><svg viewBox="0 0 9 9"><rect class="box"/></svg>`,
		"content/scenarios/two.yaml":    "broker: nsq\nproducers: [{count: 1200}]\ngroups: [{name: a}, {name: b}]\n",
		"content/guides/a.md": "{{term dead letter|dead letters}} {{name sqs.ack_timeout}} {{fact sqs.ack_timeout.max}} " +
			"{{run two a.copies}} {{run two b.acked producers.1.count=7}} {{run two elapsed_ms:time groups.a.handler.time=1s}}\n\n" +
			"```sample\ndir: x\nregion: send\n```\n\n```diagram\nfile: d.svg\n```\n\n```sim\nscenario: two\n```\n\n" +
			"```compare\nrows: [settings.retention]\nbrokers: [sqs, kafka]\n```\n",
	}))
	page := site["guides/a.html"]
	wantAll(t, page, `href="../glossary.html#dead-letter">dead letters</a>`, "<code>VisibilityTimeout</code></a>", ">12 h</a>",
		">1,200</span>", ">7</span>", ">20\u00a0min</span>", `data-tab="Python"`, `<svg viewBox="0 0 9 9">`, `data-state="static"`, "/demo-", ">4 days</a>", ">7 days</a>")
	wantNone(t, page, "hidden()", "region:", "<?xml")
}

func TestAllProblemsAreReportedAtOnceAtTheirLines(t *testing.T) {
	wantProblems(t, newProject(t, files{
		"content/a.md": strings.Join([]string{
			"---", "titel: A", "---",
			"[gone](nowhere.md) and [near](b.md#part-on)", "", // line 4
			"![image](missing.png)", "", // 6
			"{{fact sqs.ack_timeuot}}", "", // 8
			"```sim", "scenario: no-such-scenario", "```", "", // 10
			`$\nosuch$`, "", // 14
			`<a href="raw.html">raw</a>`, "", // 16
			"> [!NOET]", "", // 18
			"[again](nowhere.md)", // 20
		}, "\n"),
		"content/b.md":             "# B\n\n## Part one\n",
		"content/b.markdown":       "# B\n\n## Part one\n",
		"content/scenarios/s.yaml": "broker: nsq\nproducers: [{count: 3}]\ngroups: [{name: g}]\nexpect:\n  g.acked: 4\n",
		"content/site.yaml":        "title: T\nsectons: []\n",
	}),
		`content/a.md:2:1: warning: .*did you mean "title"`,
		`content/a.md:4:1: broken link: the site has no nowhere.html`,
		`content/a.md:4:24: broken link: b.html has no #part-on; did you mean "part-one"`,
		`content/a.md:6:1: broken link: the site has no missing.png`,
		`content/a.md:8:1: unknown fact .*did you mean "ack_timeout"`,
		`content/a.md:11:11: unknown scenario`,
		`content/a.md:14:1: .*nosuch`,
		`content/a.md:16:10: broken link: the site has no raw.html`,
		`content/a.md:18:3: unknown alert`,
		`content/a.md:20:1: broken link`,
		`content/b.md:1:1: this would be b.html, and so would content/b.markdown`,
		`content/scenarios/s.yaml:5:\d+: .*g.acked`,
		`content/site.yaml:2:1: .*did you mean "sections"`,
	)
}

func TestFaultsInDataTemplatesAndStylesDoNotHideThoseOfPages(t *testing.T) {
	wantProblems(t, newProject(t, files{
		"content/a.md":                "[x](y.md)",
		"content/brokers/mine.yaml":   "id: mine\nlabel: Mine\n",
		"static/ts/site/main.ts":      "\nlet = = 1",
		"templates/parts/footer.html": "<footer>\n  {{if}}\n</footer>",
	}), `content/a.md:1:1: broken link`, `content/brokers/mine.yaml:2:1: `, `static/ts/site/main.ts:2:`, `templates/parts/footer.html:2:`)
}

func TestWhatThePolicyBlocksIsAWarning(t *testing.T) {
	wantProblems(t, newProject(t, files{"content/a.md": "![x](https://example.org/x.png)\n\n<p style=\"color:red\">x</p>\n\n<script>x()</script>\n"}),
		`content/a.md:1:1: warning: .*example.org`, `content/a.md:3:4: warning: .*inline style`, `content/a.md:5:1: warning: .*inline script`)
}

func TestNothingIsReadFromOutsideTheProject(t *testing.T) {
	opts := newProject(t, files{
		"../secret.md": "secret",
		"content/a.md": "```sample\nfile: ../../../secret.md\n```\n\n```diagram\nfile: /secret.md\n```\n\n[x](../../secret.md)\n",
	})
	ok(t, os.Symlink(filepath.Join("..", "..", "secret.md"), filepath.Join(opts.Dir, "content", "b.md")))
	wantProblems(t, opts,
		`content/a.md:2:7: .*outside content/`, `content/a.md:6:7: .*outside content/`, `content/a.md:9:1: .*leads out of the site`, `content/b.md:1:1: cannot read`)
}
