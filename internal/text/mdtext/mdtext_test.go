package mdtext

import (
	"bytes"
	"html"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
)

func render(t *testing.T, markdown string) string {
	t.Helper()
	var out bytes.Buffer
	if err := goldmark.New(goldmark.WithExtensions(extension.GFM)).Convert([]byte(markdown), &out); err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(out.String(), "\u2060", "")
}

func TestTextStaysText(t *testing.T) {
	for _, text := range []string{
		"<img src=x>", "*a* _b_ __c__ ~~d~~", "[a](b) ![c](d)", "`a` ``b``", "# a", "- a", "+ a", "1. a", "> a", "a | b", `a \| b`, `a\`,
		"&amp;", "https://example.org www.example.org a@example.org", "ack_timeout is 1.5 s", "---", "$x$",
	} {
		want := strings.ReplaceAll(html.EscapeString(text), "&#34;", "&quot;")
		if got := render(t, Escape(text)); got != "<p>"+want+"</p>\n" {
			t.Errorf("%q as a paragraph is %q", text, got)
		}
		if got := render(t, Table(1, [][]string{{"a"}, {Escape(text)}})); !strings.Contains(got, "<td>"+want+"</td>") {
			t.Errorf("%q in a table is %q", text, got)
		}
		if got := render(t, Code(text)); got != "<p><code>"+want+"</code></p>\n" {
			t.Errorf("%q as code is %q", text, got)
		}
	}
	if got := render(t, Block("", "```\n# a")); strings.Contains(got, "<h1>") {
		t.Errorf("the text left its block: %q", got)
	}
	if got := render(t, Table(1, [][]string{{"a"}, {Code("b|c")}})); !strings.Contains(got, "<code>b|c</code>") {
		t.Errorf("a bar in code ended its cell: %q", got)
	}
}
