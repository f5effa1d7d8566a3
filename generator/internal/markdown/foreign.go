package markdown

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"golang.org/x/net/html/atom"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// Notice is one use of something that a build warns of once, with a count.
type Notice struct {
	Pos diag.Pos
	// Kind names the thing, as in "the Liquid tag {% hint %}".
	Kind string
	// Outcome says what the reader sees in its place, and Remedy what the author can do.
	Outcome, Remedy string
}

// tag is a shortcode, a template tag or a component of another site generator.
type tag struct {
	start, end int
	// kind is for messages. name is in lower case, without the / or "end" of a closing tag.
	kind, name, args string
	closing          bool
	// alone is true if nothing else is on its line.
	alone bool
	// closer is the tag that closes this one, if there is one.
	closer *tag
	// replacement is the markdown that takes its place, or nil if it stays.
	replacement *string
}

// syntaxes lists how other generators write their tags. Each pattern captures a
// mark for closing tags, a name and the arguments. NAME stands for the name in kind.
var syntaxes = []struct {
	// hint is a text that every match contains, which spares most pages the pattern.
	hint, kind string
	pattern    *regexp.Regexp
}{
	{"{{", "the Hugo shortcode {{< NAME >}}", regexp.MustCompile(`(?s)\{\{[<%]\s*(/?)\s*([\w./-]+)(.*?)/?[>%]\}\}`)},
	{"{%", "the Liquid tag {% NAME %}", regexp.MustCompile(`(?s)\{%-?\s*(end|/)?([\w-]+)(.*?)-?%\}`)},
	{"{{", "the Liquid variable {{ NAME }}", regexp.MustCompile(`\{\{-?\s*()((?:site|page|include|book|config)\.[\w.-]+)([^{}\n]*)\}\}`)},
	{"_url", "the Liquid filter NAME", regexp.MustCompile(`\{\{\s*()(?P<args>["'][^"'\n]*["'])\s*\|\s*(?P<name>relative_url|absolute_url)\s*\}\}`)},
	{"markdownify", "the Liquid filter NAME", regexp.MustCompile(`\{\{\s*()(?P<args>\w+)\s*\|\s*(?P<name>markdownify)\s*\}\}`)},
	{"{{#", "the mdBook directive {{NAME}}", regexp.MustCompile(`\{\{()(#(?:include|rustdoc_include|playground|title))\b([^{}\n]*)\}\}`)},
	{"<", "the component <NAME>", regexp.MustCompile(`<(/?)([A-Z][a-z][\w.]*|[A-Z]+[a-z]\w*)((?:\s(?:[^<>{}]|\{[^{}]*(?:\{[^{}]*\}[^{}]*)*\})*?)?)/?>`)},
	{"import ", "the MDX statement NAME", regexp.MustCompile(`(?m)^()(import) ((?:[\w*, ]|\{[^{}]*\})+ from )?["'][^"'\n]+["'];?[ \t]*$`)},
	{"{:", "the attribute list {NAME }", regexp.MustCompile(`\{()(:) ?([.#a-z][^{}\n]*)\}`)},
	{":::", "the directive :::NAME", regexp.MustCompile(`(?m)^[ \t]*():{3,} *\{?([A-Za-z][\w-]*)(.*)$`)},
	{"--8<--", "the MkDocs snippet NAME", regexp.MustCompile(`(?m)^[ \t]*()(--8<--)(.*)$`)},
	{"){", "the attribute list { … }", regexp.MustCompile(`\)()\{ *(?P<name>[.#]|\w+=)(?P<args>[^{}\n]*)\}`)},
	{"{/*", "the MDX comment {NAME */}", regexp.MustCompile(`(?s)\{()(/\*)( *[^ #].*?)\*/\}`)},
	{"export ", "the MDX statement NAME", regexp.MustCompile(`(?m)^()(export) ((?:const|function|default) .*)$`)},
	{"{{", "the template variable {{ … }}", regexp.MustCompile(`\{\{ ()([$.]?\w[\w.]*)((?: ?\|[^{}\n]*)?) \}\}`)},
	{"TOC", "the table of contents NAME", regexp.MustCompile(`(?m)^()(\[TOC\]|\[\[_?TOC_?\]\])()[ \t]*$`)},
	{"[[toc", "the table of contents NAME", regexp.MustCompile(`(?m)^()(\[\[toc\]\])()[ \t]*$`)},
	{"[[", "the wiki link [[…]]", regexp.MustCompile(`(?m)(?:^|[ !])()(\[\[)([A-Za-z][^\[\]\n]*)\]\](?:[^(\[]|$)`)},
	{"<<< ", "the VitePress snippet NAME", regexp.MustCompile(`(?m)^()(<<<) ([@.].*)$`)},
	{"}`", "the MyST role {NAME}", regexp.MustCompile("()\\{([a-z][\\w:-]*)\\}()`")},
	{"\n@", "the VuePress directive NAME", regexp.MustCompile(`(?m)^()(@tab\b|@\[code)(.*)$`)},
}

// Translate rewrites the tags of other site generators that have an equivalent
// here, and records a Notice for every tag, rewritten or not. Code is left alone,
// and every line keeps its number.
func Translate(src Source) Source {
	src.Body = dedentTabs(src.Body)
	tags := findTags(src)
	if len(tags) == 0 {
		return src
	}
	locate := src.Locator()
	var out []byte
	done := 0
	for i := 0; i < len(tags); i++ {
		t := tags[i]
		if !t.closing {
			outcome, remedy := t.translate(src.Body)
			src.Notices = append(src.Notices, Notice{Pos: locate(t.start), Kind: t.kind, Outcome: outcome, Remedy: remedy})
		}
		if t.replacement != nil {
			out = append(append(out, src.Body[done:t.start]...), *t.replacement...)
			out, done = append(out, bytes.Repeat([]byte("\n"), bytes.Count(src.Body[t.start:t.end], []byte("\n")))...), t.end
		}
		for t.isVerbatim() && tags[i+1] != t.closer {
			i++
		}
	}
	src.Body = append(out, src.Body[done:]...)
	return src
}

// findTags returns the tags outside code in order, each linked to the one that closes it.
func findTags(src Source) []*tag {
	var tags []*tag
	for _, syntax := range syntaxes {
		if !bytes.Contains(src.Body, []byte(syntax.hint)) {
			continue
		}
		name, args := max(syntax.pattern.SubexpIndex("name"), 2), syntax.pattern.SubexpIndex("args")
		if args < 0 {
			args = 3
		}
		for _, at := range syntax.pattern.FindAllSubmatchIndex(src.Body, -1) {
			group := func(i int) string { return string(src.Body[max(at[2*i], 0):max(at[2*i+1], 0)]) }
			t := &tag{
				start: at[0], end: at[1], closing: group(1) != "", kind: strings.Replace(syntax.kind, "NAME", group(name), 1),
				name: strings.ToLower(group(name)), args: strings.TrimSpace(group(args)),
			}
			if t.isForeign(src.Body) {
				t.alone = isAlone(src.Body, t.start, t.end)
				tags = append(tags, t)
			}
		}
	}
	if len(tags) == 0 {
		return nil
	}
	slices.SortStableFunc(tags, func(a, b *tag) int { return cmp.Compare(a.start, b.start) })
	code, end := codeSegments(src), 0
	tags = slices.DeleteFunc(tags, func(t *tag) bool {
		for len(code) > 0 && code[0].Stop <= t.start {
			code = code[1:]
		}
		if inCode := len(code) > 0 && code[0].Start <= t.start; inCode || t.start < end {
			return true
		}
		end = t.end
		return false
	})
	open := map[string][]*tag{}
	for _, t := range tags {
		if stack := open[t.name]; !t.closing {
			open[t.name] = append(stack, t)
		} else if len(stack) > 0 {
			stack[len(stack)-1].closer, open[t.name] = t, stack[:len(stack)-1]
		}
	}
	return tags
}

// linkOpening matches text that ends inside the brackets around a link's address.
var linkOpening = regexp.MustCompile(`\]\([^()]*$`)

// isForeign rules out what only looks like a tag: an escaped one, HTML in capitals, and our own containers.
func (t *tag) isForeign(body []byte) bool {
	switch written := bytes.TrimSpace(body[t.start:t.end]); {
	case t.start > 0 && body[t.start-1] == '\\':
		return false
	case written[0] == '<':
		return !isDestination(body[:t.start]) && atom.Lookup([]byte(t.name)) == 0
	case written[0] == ')':
		return linkOpening.Match(body[max(t.start-500, 0):t.start])
	case written[0] == ':':
		return openingOf(written) == nil
	}
	return true
}

func isAlone(body []byte, start, end int) bool {
	before, after := bytes.TrimRight(body[:start], " \t"), bytes.TrimLeft(body[end:], " \t")
	return (len(before) == 0 || before[len(before)-1] == '\n') && (len(after) == 0 || after[0] == '\n')
}

// codeSegments lists the parts of a page that are code or an HTML comment, in order.
func codeSegments(src Source) (segments []text.Segment) {
	_, root := parse(src, nil)
	_ = ast.Walk(root, func(n ast.Node, entering bool) (ast.WalkStatus, error) { // The function returns no error.
		block, isHTML := n.(*ast.HTMLBlock)
		switch kind := n.Kind(); {
		case !entering:
		case kind == ast.KindFencedCodeBlock, kind == ast.KindCodeBlock, isHTML && block.HTMLBlockType <= ast.HTMLBlockType2:
			segments = append(segments, n.Lines().Sliced(0, n.Lines().Len())...)
		case kind == ast.KindText && n.Parent().Kind() == ast.KindCodeSpan:
			segments = append(segments, n.(*ast.Text).Segment)
		}
		return ast.WalkContinue, nil
	})
	slices.SortFunc(segments, func(a, b text.Segment) int { return cmp.Compare(a.Start, b.Start) }) // Footnotes move to the end.
	return segments
}
