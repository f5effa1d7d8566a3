// Package mdtext writes GitHub's Markdown in which text from a file stays text.
package mdtext

import (
	"strings"
	"unicode"
)

// A word joiner after these keeps GitHub from making a mention, a reference or an emoji, which a backslash does not prevent.
var escaper = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "$", `\$`,
	"<", "&lt;", ">", "&gt;", "&", "&amp;", "@", "@&#8288;", "#", "&#35;&#8288;", "://", ":&#8288;//", "www.", "www&#8288;.",
)

// Escape returns text on one line, with nothing in it that Markdown or HTML would act on.
func Escape(text string) string {
	runes := []rune(escaper.Replace(oneLine(text)))
	isWord := func(i int) bool {
		return i >= 0 && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	var b strings.Builder
	leading := true // only digits so far, so that a mark here could start a list
	for i, r := range runes {
		startsBlock := i == 0 && strings.ContainsRune("-+=", r) || leading && i > 0 && strings.ContainsRune(".)", r) && !isWord(i+1)
		if startsBlock || r == '_' && (!isWord(i-1) || !isWord(i+1)) {
			b.WriteByte('\\')
		}
		leading = leading && unicode.IsDigit(r)
		b.WriteRune(r)
	}
	return b.String()
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// Code returns text as a code span.
func Code(text string) string {
	text = oneLine(text)
	ticks := backticks(text, 1)
	if len(ticks) > 1 || text == "" {
		text = " " + text + " "
	}
	return ticks + text + ticks
}

// Block returns text as a fenced block that it cannot close itself.
func Block(language, text string) string {
	fence := backticks(text, 3)
	return fence + language + "\n" + strings.TrimRight(text, "\n") + "\n" + fence
}

// backticks returns a run that is longer than any in text.
func backticks(text string, least int) string {
	run := 0
	for _, r := range text {
		if run++; r != '`' {
			run = 0
		}
		least = max(least, run+1)
	}
	return strings.Repeat("`", least)
}

var urlEscaper = strings.NewReplacer(" ", "%20", "(", "%28", ")", "%29", "<", "%3C", ">", "%3E", "|", "%7C", `\`, "%5C", "\n", "", "\r", "")

// Link returns a link with this text.
func Link(text, url string) string { return "[" + Escape(text) + "](" + urlEscaper.Replace(url) + ")" }

// Table lays out cells that are Markdown already. The first row is the head. The
// first left columns are aligned left, and the others right.
func Table(left int, rows [][]string) string {
	var b strings.Builder
	for i, row := range rows {
		for _, cell := range row {
			// A bar ends a cell even inside a code span.
			b.WriteString("| " + strings.ReplaceAll(strings.ReplaceAll(cell, `\|`, "|"), "|", `\|`) + " ")
		}
		if b.WriteString("|\n"); i == 0 {
			b.WriteString(strings.Repeat("|---", min(left, len(row))) + strings.Repeat("|--:", max(len(row)-left, 0)) + "|\n")
		}
	}
	return b.String()
}
