package catalog

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

// complete returns a broker file with nothing missing.
func complete() string {
	src := `id: acme
name: Acme
version: "1.0"
colour: {light: "#112233", dark: "#ddeeff"}
glyph: M4 12h16
card: {summary: a, picture: b, use: c, avoid: "It waits {{ack_timeout}}."}
settings:
  ack_timeout: {label: Wait, type: duration, value: 90s, source: docs}
  prefetch: {label: Window, type: count, value: 120000, source: docs}
facts:
  keep: {label: Kept, type: duration, value: 4d, source: docs}
sources:
  docs: {title: Manual, url: "https://example.com/", version: "1.0"}
terms: {` + strings.Join(TermKeys, ": x, ") + ": x}\n"
	for _, table := range (&Broker{}).tables() {
		src += table.name + ":\n"
		for _, row := range table.rows {
			src += "  " + row.Key + ": {text: cell, answer: yes}\n"
		}
	}
	return src
}

func load(files ...string) (*Catalog, error) {
	fsys := fstest.MapFS{}
	for i, src := range files {
		fsys["b/"+string(rune('a'+i))+".yaml"] = &fstest.MapFile{Data: []byte(src)}
	}
	c, err := Load(fsys, "b")
	if err != nil {
		return nil, err
	}
	return c, c.Validate()
}

func TestTheBuiltInDataIsComplete(t *testing.T) {
	c, err := Load(os.DirFS("../../.."), "content/brokers")
	if err == nil {
		err = c.Validate()
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestFaults(t *testing.T) {
	for _, c := range []struct{ name, from, to, want string }{
		{"an unknown key", "glyph:", "glpyh:", `b/a.yaml:5:1: unknown key "glpyh" in a broker file; did you mean "glyph"?`},
		{"an unknown row", "  fan_out: {text", "  fanout: {text", `did you mean "fan_out"?`},
		{"a missing cell", "  tenancy: {text: cell, answer: yes}\n", "", "acme.features has no tenancy"},
		{"a missing answer", "managed: {text: cell, answer: yes}", "managed: cell", "acme.traits has no managed"},
		{"a missing term", "nack: x, ", "", "acme.terms has no nack"},
		{"a fact without a source", "4d, source: docs", "4d", "b/a.yaml:11:3: acme.facts.keep has no source"},
		{"an unknown source", "90s, source: docs", "90s, source: doc", `did you mean "docs"?`},
		{"a source without a version", `/", version: "1.0"`, `/"`, "acme.sources.docs has no version"},
		{"a source that is no web address", "https://example.com/", "javascript:x", "is not a web address"},
		{"a value of the wrong type", "value: 90s", "value: 90", `"90" has no unit`},
		{"an unknown reference", "{{ack_timeout}}", "{{ack_timeuot}}", `did you mean "ack_timeout"?`},
		{"a colour without quotes", `"#112233"`, "red", "is not a colour"},
		{"markup for a glyph", "M4 12h16", "<script>", "not SVG path data"},
		{"an unknown parent", "id: acme", "id: acme\nvariant_of: acne", `did you mean "acme"?`},
		{"its own parent", "id: acme", "id: acme\nsettings_from: acme", "leads back to acme"},
	} {
		if _, err := load(strings.Replace(complete(), c.from, c.to, 1)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s", c.name, err, c.want)
		}
	}
	if _, err := load(complete(), complete()); err == nil || !strings.Contains(err.Error(), `another file has the id "acme"`) {
		t.Errorf("one id twice: got %v", err)
	}
}

func TestAVariantInherits(t *testing.T) {
	c, err := load(complete(), `
{id: acme-lite, name: Lite, version: "1.0", variant_of: acme, settings_from: acme, without: [prefetch],
 features: {order: own}, settings: {ack_timeout: {label: Wait, type: duration, value: 5m, source: docs}}}`)
	if err != nil {
		t.Fatal(err)
	}
	lite := c.Get("acme-lite")
	if lite.Settings["prefetch"] != nil || lite.Features["order"].Text != "own" || lite.Features["model"].Text != "cell" || lite.Colour.Light != "#112233" {
		t.Errorf("got %+v", lite)
	}
	const want = "5 min, 90 s, 4 days, 120,000"
	if got := c.Expand("acme-lite", "{{ack_timeout}}, {{acme.ack_timeout}}, {{keep}}, {{acme.prefetch}}", nil); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestALazyCatalogHasTheSameData(t *testing.T) {
	lazy, err := LoadLazily(os.DirFS("../../.."), "content/brokers")
	if err != nil {
		t.Fatal(err)
	}
	asked := lazy.Get("rabbitmq-quorum")
	got, _ := json.Marshal(lazy.Whole())
	eager, _ := Load(os.DirFS("../../.."), "content/brokers")
	want, _ := json.Marshal(eager)
	if string(got) != string(want) || lazy.Whole().Get(asked.ID) != asked || lazy.Err() != nil {
		t.Errorf("the catalogs differ: %v", lazy.Err())
	}
}

func TestALazyCatalogReportsABadFileOnceItIsAskedFor(t *testing.T) {
	lazy, _ := LoadLazily(fstest.MapFS{"b/x.yaml": {Data: []byte("id: x\norder: soon\n")}}, "b")
	if lazy.Err() != nil || lazy.Get("x") != nil || lazy.Err() == nil || !strings.HasPrefix(lazy.Err().Error(), "b/x.yaml:2:") {
		t.Errorf("got %v", lazy.Err())
	}
}
