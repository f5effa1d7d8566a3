package markdown

import (
	"bytes"
	"cmp"
	"regexp"
	"strings"
)

// ByName starts a link's destination that names a page as Hugo's ref and
// Jekyll's post_url do: by its path, or by its file name alone.
const ByName = "page-named:"

var argument = regexp.MustCompile(`(?:([\w-]+)\s*=\s*)?(?:"([^"]*)"|'([^']*)'|([^\s"']+))`)

// arg returns the value of the first of these arguments that the tag has. An
// empty key stands for the first argument that has no name.
func (t *tag) arg(keys ...string) string {
	all := argument.FindAllStringSubmatch(t.args, -1)
	for _, key := range keys {
		for _, m := range all {
			if m[1] == key {
				return m[2] + m[3] + m[4]
			}
		}
	}
	return ""
}

// isVerbatim reports whether tags up to the closing one are text to show.
func (t *tag) isVerbatim() bool { return t.closer != nil && (t.name == "raw" || t.name == "highlight") }

func (t *tag) replace(opening, closing string) {
	if t.replacement = &opening; t.closer != nil {
		t.closer.replacement = &closing
	}
}

// translate gives an opening tag, and its closing tag, their replacements if they have any.
func (t *tag) translate(body []byte) (outcome, remedy string) {
	const asLink, writeLink = "it is read as a link", "write the path of the file in its place"
	isBlock := t.alone && t.closer != nil && t.closer.alone
	if body[t.start] == ')' { // An attribute list, with the end of the link that it follows.
		t.replace(")", "")
		return "it is left out", "remove it"
	}
	switch t.name {
	case "/*", "[toc]", "[[toc]]", "[[_toc_]]":
		t.replace("", "")
		return "it is left out", "remove it"
	case "ref", "relref", "post_url", "link":
		if target := t.arg("", "path"); target != "" && isDestination(body[:t.start]) {
			t.replace(ByName+strings.ReplaceAll(target, " ", "%20"), "")
			return asLink, writeLink
		}
	case "site.baseurl", "site.url", "relative_url", "absolute_url":
		if t.replace("", ""); strings.HasSuffix(t.name, "_url") {
			t.replace(t.arg(""), "")
		}
		return "it is read as the site's root", "start the link with / in its place"
	case "embed":
		if url := t.arg("url"); strings.HasPrefix(url, "http") {
			t.replace("<"+url+">", "")
			return "it is shown as a link", "write a link in its place"
		}
	case "figure":
		if src := t.arg("src"); src != "" {
			t.replace("!["+t.arg("alt", "caption", "title")+"](<"+src+">)", "")
			return "it is shown as an image", "write ![description](file) in its place"
		}
	case "highlight":
		if isBlock {
			t.replace("~~~~~~~~"+t.arg(""), "~~~~~~~~")
			return "it is shown as a listing", "write a code fence in its place"
		}
	case "tab", "tabitem":
		if isBlock {
			t.replace(":::tab "+cmp.Or(t.arg("title", "label", "name", "header", "tabName", "", "value"), "Tab"), ":::")
			return "it is shown as a tab", "write :::tab TITLE in its place"
		}
	case "@tab":
		t.replace("**"+t.args+"**", "")
		return "it is shown as a bold line", "write :::tab TITLE in its place"
	case "details", "expand":
		if isBlock {
			t.replace(":::details "+t.arg("title", "summary", ""), ":::")
			return "it is shown as a collapsed section", "write :::details TITLE in its place"
		}
	case "raw", "tabs", "tabpane", "code", "content-ref", "import":
		if t.closer != nil || t.name == "import" && body[t.start] == 'i' {
			t.replace("", "")
			return "it is left out", "remove it"
		}
	case "capture", "markdownify":
		if bytes.Contains(body, []byte("markdownify")) { // Together they put markdown inside HTML.
			t.replace("", "")
			return "it is left out", "remove it"
		}
	case ":":
		if id := anchorID.FindStringSubmatch(t.args); id != nil {
			t.replace("{#"+id[1]+"}", "")
			return "only its id is used", "write {#id} in its place"
		}
		t.replace("", "")
		return "it is left out", "remove it"
	}
	if body[t.start] == '<' { // To CommonMark, it is HTML.
		return "browsers show only what is inside it", "write it in markdown, or put it in backticks to show it"
	}
	if t.closer != nil && (alertKinds[t.name] != "" || t.name == "alert" || t.name == "callout" || t.name == "notice" || t.name == "admonition") {
		if t.replace(":::"+t.alertKind()+" "+t.arg("title"), ":::"); !isBlock {
			t.replace("**"+cmp.Or(t.arg("title"), capitalise(t.alertKind()))+":** ", "")
		}
		return "it is shown as an alert", "write :::note or > [!NOTE] in its place"
	}
	return "it is shown as text", "write it in markdown, or put it in backticks if it is meant as text"
}

var anchorID = regexp.MustCompile(`(?:^|\s)#([^\s{}]+)`)

func (t *tag) alertKind() string {
	if kind := strings.ToLower(t.arg("style", "type", "context", "color", "")); alertKinds[kind] != "" {
		return kind
	}
	if alertKinds[t.name] != "" && t.name != "hint" {
		return t.name
	}
	return "note"
}

// isDestination reports whether what follows this text is the address of a link.
func isDestination(before []byte) bool {
	before = bytes.TrimRight(before, " ")
	for _, opening := range []string{"](", "]:", `="`, "='"} {
		if bytes.HasSuffix(before, []byte(opening)) {
			return true
		}
	}
	return false
}
