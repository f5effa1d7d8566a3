package yamlfile

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

type pet struct {
	Name  string         `yaml:"name"`
	Legs  int            `yaml:"leg_count" range:"0..2000"`
	Tame  bool           `yaml:"tame"`
	Diet  string         `yaml:"diet" oneof:"plant-based|herbivore meat"`
	Tags  []string       `yaml:"tags"`
	Extra map[string]any `yaml:"extra"`
}

func inUTF16(text string, order binary.AppendByteOrder) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		out = order.AppendUint16(out, unit)
	}
	return string(out)
}

func TestOrdinaryFilesReadAlike(t *testing.T) {
	const clean = "name: Zoë\nleg_count: 1000\ntame: true\ndiet: plant-based\ntags: [shy]\n"
	want := pet{Name: "Zoë", Legs: 1000, Tame: true, Diet: "plant-based", Tags: []string{"shy"}}
	for name, src := range map[string]string{
		"clean":          clean,
		"BOM and CRLF":   "\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":             strings.ReplaceAll(clean, "\n", "\r"),
		"UTF-16LE":       inUTF16("\uFEFF"+clean, binary.LittleEndian),
		"UTF-16BE, bare": inUTF16(clean, binary.BigEndian),
		"as typed":       "---\nName: ' Zoë '\nLeg Count: 1,000\nTAME: Yes\ndiet: Herbivore\ntags: shy\n---\n",
		"merged":         "<<: [{name: Zoë, leg_count: 4}, {tame: on}]\nleg_count: 1e3\ndiet: plant_based\ntags: [shy]\nextra:\n",
		"JSON":           `{"name": "Zo\u00eb",` + "\n\t" + `"leg_count": 1000, "tame": true, "diet": "plant-based", "tags": ["shy"]}`,
	} {
		var got pet
		if err := Decode("f", []byte(src), &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestFaultsHaveAPlaceAndARemedy(t *testing.T) {
	for src, want := range map[string]string{
		"name: a\nleg_cuont: 4":               `f:2:1: unknown key "leg_cuont" in the document; did you mean "leg_count"?`,
		"diet: meet":                          `f:1:7: diet cannot be "meet"; did you mean "meat"?`,
		"leg_count: 1,5":                      `f:1:12: leg_count: "1,5" has a comma that may be a decimal comma, or may separate two numbers; write a fraction with a point, as in 1.5`,
		"leg_count: 0x10":                     `f:1:12: leg_count cannot be "0x10"`,
		"leg_count: 2.5":                      `write a whole number`,
		"leg_count: -1":                       `write 0 or more`,
		"leg_count: 2001":                     `above the limit of 2000`,
		"tame: maybe":                         `write true or false`,
		"name: a\nname: b":                    `f:2:1: "name" is already set on line 1`,
		"name: a\nNAME: b":                    `f:2:1: "NAME" is already set on line 1`,
		"name: [a]":                           `name takes a single value`,
		"name: !x y":                          `put quotes round a value that starts with !`,
		"tags: [a]\nname: *.eu":               `f:2:1: this is not valid YAML`,
		"name: a\n---\nname: b":               `f:2:1: a second document starts here`,
		"```yaml\nname: a\n```":               "f:1:1: this is a Markdown fence",
		"name:\u00a0a\ntame: no":              "f:1:1: this line has a no-break space",
		"{\n  // a pet\n  \"name\": \"a\"\n}": "f:2:1: JSON has no comments",
		"{name:a}":                            `put a space after the colon`,
		"name: caf\xe9":                       `f:1:10: this is not UTF-8 text`,
		"extra:\n\ta: b":                      `indent with spaces`,
		"name: a\nextra:\n    a: 1\n    b: 2\n  c: 3": `f:5:1: this is not valid YAML`,
		"name: a\ntame: no\ntags: [a, b\ndiet: x":     `f:3:1: this is not valid YAML`,
		"{\"name\": \"a\",\n \"tags\": [":             `f:2:10: the JSON stops before it is complete`,
	} {
		if err := Decode("f", []byte(src), new(pet)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", src, err, want)
		}
	}
}

func TestAllFaultsAreReportedAtOnce(t *testing.T) {
	err := DecodeAt(diag.Pos{File: "page.md", Line: 10}, []byte("nome: a\ntame: 2\n"), new(pet))
	if got := diag.From(err); len(got) != 2 || got[0].Line != 10 || got[1].Line != 11 {
		t.Errorf("got %v", err)
	}
}

// pastLimits holds an input beyond each limit, and a part of the refusal.
func pastLimits() map[string][2]string {
	bomb := "a0: &a0 [x, x]\n"
	for i := 1; i < 40; i++ {
		bomb += fmt.Sprintf("a%d: &a%d [*a%d, *a%d]\n", i, i, i-1, i-1)
	}
	return map[string][2]string{
		"size":         {strings.Repeat("#", MaxBytes+1), "limit of 2 MiB"},
		"depth":        {strings.Repeat("[a, ", MaxDepth+2) + strings.Repeat("]", MaxDepth+2), "100 levels"},
		"great depth":  {strings.Repeat("[a, ", 100_000), "100 levels"},
		"depth, JSON":  {strings.Repeat("[", 100_000) + strings.Repeat("]", 100_000), "100 levels"},
		"own parent":   {"a: &a [*a]", "100 levels"},
		"aliases":      {bomb, "limit of 500000 values"},
		"aliased text": {"a: &a " + strings.Repeat("x", 1<<20) + "\nb: [" + strings.Repeat("*a, ", 10) + "]", "aliases expand past"},
		"values":       {"[" + strings.Repeat("a,", MaxValues) + "a]", "limit of 500000 values"},
		"values, JSON": {`[""` + strings.Repeat(",1", MaxValues) + "]", "limit of 500000 values"},
	}
}

func TestLimits(t *testing.T) {
	for name, c := range pastLimits() {
		if _, err := Parse(diag.Pos{File: "f"}, []byte(c[0]), Ordinary); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%s: got %v, want %s", name, err, c[1])
		}
	}
}

// BenchmarkRefusal shows how long each refusal takes, which should be well under a second.
func BenchmarkRefusal(b *testing.B) {
	for name, c := range pastLimits() {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, _ = Parse(diag.Pos{}, []byte(c[0]), Ordinary)
			}
		})
	}
}

func TestPlainKeepsCodesAsText(t *testing.T) {
	var got pet
	err := Decode("f", []byte("extra: {account: 012345, n: 1.5, on: true, word: yes, quoted: '7', none: null}"), &got)
	want := map[string]any{"account": "012345", "n": 1.5, "on": true, "word": "yes", "quoted": "7", "none": nil}
	if err != nil || !reflect.DeepEqual(got.Extra, want) {
		t.Errorf("got %#v, %v", got.Extra, err)
	}
}
