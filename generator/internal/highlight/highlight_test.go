package highlight

import (
	"html"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestTokensGetChromasClasses(t *testing.T) {
	for _, c := range [][3]string{
		{"go", `if a < 1 { f("\"") } // x`, `k:if mi:1 nf:f s:"\"" c1:// x`},
		{"Python", "def f():\n  return b'#' # x", "k:def nf:f k:return sa:b s1:'#' c1:# x"},
		{"ts", "const r = /'/;", "kr:const sr:/'/"},
		{"yml", "a: 1 # z\n", "nt:a m:1 c:# z"},
		{"json", `{"a": "b", "c": null}`, `nt:"a" s2:"b" nt:"c" kc:null`},
		{"sql", "SELECT 1", "k:SELECT mi:1"},
		{"no-such-language", "if <x>", ""},
	} {
		var got []string
		for _, span := range regexp.MustCompile(`<span class="(\w+)">([^<]*)`).FindAllStringSubmatch(HTML(c[0], c[1], nil), -1) {
			got = append(got, span[1]+":"+html.UnescapeString(span[2]))
		}
		if strings.Join(got, " ") != c[2] {
			t.Errorf("%s: got %q, want %q", c[0], got, c[2])
		}
	}
}

func TestHighlightingKeepsTheCode(t *testing.T) {
	tags := regexp.MustCompile(`</?span[^>]*>`)
	rapid.Check(t, func(t *rapid.T) {
		code := rapid.StringOfN(rapid.RuneFrom([]rune("ab1e0x.-+:#/*\\\"'`@|>&<![]{},( \t\né")), 0, 40, -1).Draw(t, "code") + "\n"
		for _, language := range []string{"", "go", "python", "ts", "java", "json", "yaml"} {
			if got := html.UnescapeString(tags.ReplaceAllString(HTML(language, code, map[int]bool{2: true}), "")); got != code {
				t.Fatalf("%s gave %q", language, got)
			}
		}
	})
}

func TestTheCacheReusesAListingUntilABuildGoesWithoutIt(t *testing.T) {
	first := (*Cache)(nil).Next()
	first.current.Store(listing{"go", "x\n", "map[]"}, "remembered")
	second := first.Next()
	if got := second.HTML("go", "x\n", nil); got != "remembered" {
		t.Errorf("the same listing gave %q", got)
	}
	if got := second.HTML("go", "x\n", map[int]bool{1: true}); got != "<span class=\"line hl\">x\n</span>" {
		t.Errorf("with a marked line it gave %q", got)
	}
	if got := second.Next().Next().HTML("go", "x\n", nil); got != "x\n" {
		t.Errorf("after a build without it, it gave %q", got)
	}
}
