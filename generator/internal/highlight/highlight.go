// Package highlight marks up source code with chroma's lexers and CSS classes.
package highlight

import (
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
)

// lexersByName remembers chroma's answer for each language name, because an
// unknown name makes chroma try the file patterns of every lexer.
var lexersByName sync.Map

// lexerFor returns nil for a language that chroma does not know.
func lexerFor(language string) chroma.Lexer {
	cached, ok := lexersByName.Load(language)
	if !ok {
		cached, _ = lexersByName.LoadOrStore(language, sync.OnceValue(func() chroma.Lexer { return withDispatch(lexers.Get(strings.ToLower(language))) }))
	}
	load, _ := cached.(func() chroma.Lexer)
	return load()
}

// Knows reports whether this is the name of a language, or is empty.
func Knows(language string) bool { return language == "" || lexerFor(language) != nil }

// HTML returns the content of a <code> element. The lines in marked, which
// count from 1, are emphasised. Code in an unknown language is shown as plain text.
func HTML(language, code string, marked map[int]bool) string {
	tokens := []chroma.Token{{Type: chroma.Text, Value: code}}
	if lexer := lexerFor(language); lexer != nil && language != "" {
		if lexed, err := chroma.Tokenise(lexer, nil, code); err == nil && isWhole(lexed, code) {
			tokens = lexed
		}
	}
	var out strings.Builder
	if len(marked) == 0 {
		write(&out, tokens)
		return out.String()
	}
	for i, line := range chroma.SplitTokensIntoLines(tokens) {
		if marked[i+1] {
			out.WriteString(`<span class="line hl">`)
		}
		if write(&out, line); marked[i+1] {
			out.WriteString("</span>")
		}
	}
	return out.String()
}

// isWhole is false if the lexer was stopped before the end. It may have added a line break, and turns CRLF into LF.
func isWhole(tokens []chroma.Token, code string) bool {
	missing := len(code) - strings.Count(code, "\r\n")
	for _, token := range tokens {
		missing -= len(token.Value)
	}
	return missing <= 0
}

var escaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

// write puts each run of tokens of one class in a span. Chroma's own formatter
// also wraps every line, name, space and bracket, none of which the site colours.
func write(out *strings.Builder, tokens []chroma.Token) {
	open := ""
	for _, token := range tokens {
		if name := class(token.Type); name != open && token.Value != "" {
			if open != "" {
				out.WriteString("</span>")
			}
			if open = name; open != "" {
				out.WriteString(`<span class="` + open + `">`)
			}
		}
		out.WriteString(escaper.Replace(token.Value))
	}
	if open != "" {
		out.WriteString("</span>")
	}
}

// class returns chroma's class for a token, or "" for one that keeps the text's colour.
func class(t chroma.TokenType) string {
	switch {
	case t == chroma.Name, t == chroma.NameOther, t == chroma.Literal, t == chroma.Operator,
		t == chroma.Punctuation, t == chroma.Error, t == chroma.Other, t.InCategory(chroma.Text):
		return ""
	default:
		return chroma.StandardTypes[t]
	}
}
