package markup

import "testing"

func TestEveryStringStaysText(t *testing.T) {
	type named string
	got := F(`<b title="%s">%s%s%d%s</b>`, `"'`, named("<i>&"), HTML("<br>"), 7, Inline("a `<b>` <c>"))
	want := HTML(`<b title="&#34;&#39;">&lt;i&gt;&amp;<br>7a <code>&lt;b&gt;</code> &lt;c&gt;</b>`)
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAnElementIsWholeAndItsTextStaysText(t *testing.T) {
	got := E("p.a.b", Class("c", true), Class("d", false), A("title", `"<`), Flag("hidden", false), "<i>", 3, E("input", Flag("checked", true)))
	if want := HTML(`<p class="a b c" title="&#34;&lt;">&lt;i&gt;3<input checked=""></p>`); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
