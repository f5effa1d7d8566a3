package generator

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/net/html"

	"github.com/brokerlab-dev/brokerlab/generator/internal/blocks"
	"github.com/brokerlab-dev/brokerlab/generator/internal/markdown"
	"github.com/brokerlab-dev/brokerlab/generator/internal/project"
)

// differences are the examples of CommonMark 0.31.2 that we render otherwise, by reason.
var differences = map[string][]int{
	"a page that opens between two lines of --- has front matter":  {96, 98},
	"spaces before a hard break stay, where no browser shows them": {226, 635},
	"a bare address becomes a link, as on GitHub":                  {608, 611, 612},
}

// decorations are what we add to every heading, listing and image.
var decorations = regexp.MustCompile(`<a class="anchor"[^>]*></a>|<figure class="code">| class="chroma" tabindex="0"| loading="lazy"`)

var (
	headingID = regexp.MustCompile(`(<h\d) id="[^"]*"`)
	listing   = regexp.MustCompile(`(?s)<pre><code.*?</code></pre></figure>`)
	colouring = regexp.MustCompile(`</?span[^>]*>|</figure>`)
	betweens  = regexp.MustCompile(`\n?(</?(?:h\d|pre|li|blockquote|ul|ol|p|hr)>)\n?`)
)

func TestCommonMarkExamples(t *testing.T) {
	spec, err := os.ReadFile("../node_modules/commonmark-spec/spec.txt")
	if err != nil {
		t.Fatalf("%v; run make test, which installs it", err)
	}
	examples := regexp.MustCompile("(?ms)^`{32} example\n(.*?)^\\.\n(.*?)^`{32}$").FindAllStringSubmatch(strings.ReplaceAll(string(spec), "→", "\t"), -1)
	if len(examples) != 652 {
		t.Fatalf("found %d examples", len(examples))
	}
	var explained []int
	for _, numbers := range differences {
		explained = append(explained, numbers...)
	}
	for i, example := range examples {
		got, want := canonical(undecorated(example[1])), canonical(example[2])
		if differs := got != want; differs != slices.Contains(explained, i+1) {
			t.Errorf("example %d: %q\n got %q\nwant %q", i+1, example[1], got, want)
		}
	}
}

// undecorated reads and renders a text as a build does.
func undecorated(text string) string {
	source, _, _ := project.ReadPage(fstest.MapFS{"a.md": {Data: []byte(text)}}, "a.md")
	doc := markdown.Render(source, &blocks.Page{Shared: &blocks.Shared{}, Resolve: func(link string) string { return link }})
	out := headingID.ReplaceAllString(decorations.ReplaceAllString(string(doc.HTML), ""), "$1")
	if doc.Title != nil {
		out = fmt.Sprintf("<h1>%s</h1>%s", doc.Title.HTML, out)
	}
	return listing.ReplaceAllStringFunc(out, func(code string) string { return colouring.ReplaceAllString(code, "") })
}

// canonical evens out escapes, <br /> against <br>, and line breaks beside blocks.
func canonical(markup string) string {
	var out strings.Builder
	for tokens := html.NewTokenizer(strings.NewReader(markup)); ; {
		if tokens.Next() == html.ErrorToken {
			return betweens.ReplaceAllString(strings.TrimSpace(out.String()+string(tokens.Raw())), "$1")
		}
		token := tokens.Token()
		if token.Type == html.SelfClosingTagToken {
			token.Type = html.StartTagToken
		}
		out.WriteString(token.String())
	}
}
