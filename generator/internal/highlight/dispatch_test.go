package highlight

import (
	"flag"
	"slices"
	"testing"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"

	"github.com/brokerlab-dev/brokerlab"
)

var everyLanguage = flag.Bool("every-language", false, "compare all of chroma's lexers, as after an upgrade of it")

// Each lexer also reads the other languages, which takes it through its recovery from errors.
func TestDispatchGivesChromasOwnTokens(t *testing.T) {
	texts := []string{"", "é = 'ü\n\x00\t\"a\\\r\nSELECT x From `y`; $(a ${b}) <a href=\"c\"><script>d(/e/)</script> # f"}
	for _, file := range []string{"app/go/app.go", "app/java/App.java", "app/python/app.py", "app/typescript/app.ts", "ops/alerts.yaml", "ops/sqs.tf"} {
		text, err := brokerlab.Files.ReadFile("content/samples/" + file)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, string(text[:1200]))
	}
	names := []string{"go", "java", "python", "typescript", "yaml", "hcl", "sql", "bash", "html", "json"}
	if *everyLanguage {
		names = lexers.Names(false)
	}
	for _, name := range names {
		if slices.Contains(endless, name) {
			continue
		}
		original := lexers.Get(name)
		fast := withDispatch(original)
		for i, text := range texts {
			want, wantErr := chroma.Tokenise(original, nil, text)
			got, err := chroma.Tokenise(fast, nil, text)
			if !slices.Equal(got, want) || (err == nil) != (wantErr == nil) {
				t.Errorf("%s differs on text %d: %d tokens for %d, error %v", name, i, len(got), len(want), err)
			}
		}
	}
}

// endless lists the lexers that chroma alone never finishes on some text.
var endless = []string{"JSONata", "Jungle"}

func TestALexerThatIsStuckGivesPlainText(t *testing.T) {
	const code = "package main\n\nfunc f() { return `y` \\ # é }\n"
	for _, name := range endless {
		if got := HTML(name, code, nil); got != code {
			t.Errorf("%s gives %q", name, got)
		}
	}
}
