package compat_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// A recording maps the name of each case to what was observed in it, as JSON decodes it.
type recording map[string]any

const gone = "gone"

// check compares what was observed today with the recording of that name, or rewrites it under -record.
func (today recording) check(t *testing.T, name string) {
	t.Helper()
	file := filepath.Join("testdata", "recorded", name+".json")
	if *record != "" {
		today.write(t, file)
		return
	}
	var released recording
	if err := json.Unmarshal(must(os.ReadFile(file)), &released); err != nil {
		t.Fatal(err)
	}
	if lines := differences(released, today, readCorrections(t)); len(lines) > 0 {
		t.Errorf("these differ from the release; restore them, or list them in testdata/corrections with the reason:\n%s", strings.Join(lines, "\n"))
	}
}

// write puts one case on each line.
func (today recording) write(t *testing.T, file string) {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(today)) {
		lines = append(lines, fmt.Sprintf("%q: %s", name, must(json.Marshal(today[name]))))
	}
	if err := os.WriteFile(file, []byte("{\n"+strings.Join(lines, ",\n")+"\n}\n"), 0o644); err != nil {
		t.Fatal(err)
	}
}

// readCorrections maps "CASE: PATH" to the value that holds there now.
func readCorrections(t *testing.T) map[string]string {
	corrected := map[string]string{}
	for _, file := range must(filepath.Glob("testdata/corrections/*.yaml")) {
		var corrections []struct {
			Reason string
			Now    []string
		}
		if err := yaml.Unmarshal(must(os.ReadFile(file)), &corrections); err != nil {
			t.Fatalf("%s: %v", file, err)
		}
		for _, c := range corrections {
			for _, line := range c.Now {
				path, value, found := strings.Cut(line, " = ")
				if _, twice := corrected[path]; twice || !found || c.Reason == "" {
					t.Errorf("%s: %q must be listed once, as CASE: PATH = VALUE, under a reason", file, line)
				}
				corrected[path] = value
			}
		}
	}
	return corrected
}

// differences walks what was released, so that whatever has been added since passes.
func differences(released, today recording, corrected map[string]string) (lines []string) {
	var walk func(path, separator string, was, is any)
	walk = func(path, separator string, was, is any) {
		correction, isCorrected := corrected[path]
		wasObject, wasNested := was.(map[string]any)
		if isObject, isNested := is.(map[string]any); wasNested && isNested && !isCorrected {
			for _, key := range slices.Sorted(maps.Keys(wasObject)) {
				walk(path+separator+key, ".", wasObject[key], isObject[key])
			}
		} else if want := cmp.Or(correction, show(was)); show(is) != want {
			lines = append(lines, fmt.Sprintf("    - %q # was %.60s", path+" = "+show(is), want))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(released)) {
		walk(name, ": ", released[name], today[name])
	}
	return lines
}

func show(value any) string {
	switch v := value.(type) {
	case nil:
		return gone
	case string:
		return v
	default:
		return string(must(json.Marshal(v)))
	}
}

// figures decodes a command's JSON, and keeps what a program may rely on. A list becomes
// an object keyed by what identifies its items, so that a new item moves no other.
func figures(output []byte) any {
	var value any
	if json.Unmarshal(output, &value) != nil {
		return nil
	}
	return prune(value)
}

func prune(value any) any {
	kept := map[string]any{}
	switch v := value.(type) {
	case map[string]any:
		for key, field := range v {
			switch key {
			case "text", "what", "skipped":
				kept[key] = "prose"
			case "mend", "fix", "remedy", "changes":
				// These are advice, which may improve. TestRuns applies one fix to check its form.
			default:
				kept[key] = prune(field)
			}
		}
	case []any:
		for i, item := range v {
			key := cmp.Or(identity(item), fmt.Sprint(i+1))
			for kept[key] != nil {
				key += "+"
			}
			kept[key] = prune(item)
		}
	default:
		return value
	}
	return kept
}

func identity(item any) string {
	object, _ := item.(map[string]any)
	text := func(key string) string { s, _ := object[key].(string); return s }
	switch {
	case text("id") != "":
		return strings.TrimSuffix(text("id")+"/"+text("group"), "/")
	case text("what") != "":
		return fmt.Sprint("line-", object["line"])
	default:
		return cmp.Or(text("name"), text("fault"), text("broker"))
	}
}

func TestOnlyAdditionsAndListedCorrectionsPass(t *testing.T) {
	released := recording{"c": figures([]byte(`{"lost": 1, "findings": [{"id": "a", "text": "old"}]}`))}
	for _, c := range []struct {
		today     string
		corrected map[string]string
		passes    bool
	}{
		{`{"lost": 1, "new": 2, "findings": [{"id": "b"}, {"id": "a", "text": "new"}]}`, nil, true},
		{`{"lost": 2, "findings": [{"id": "a", "text": "old"}]}`, nil, false},
		{`{"lost": 2, "findings": [{"id": "a", "text": "old"}]}`, map[string]string{"c: lost": "2"}, true},
		{`{"lost": 1, "findings": [{"id": "a", "text": "old"}]}`, map[string]string{"c: lost": "2"}, false},
		{`{"lost": 1, "findings": []}`, nil, false},
		{`{"lost": 1, "findings": []}`, map[string]string{"c: findings.a": gone}, true},
		{`not JSON`, nil, false},
	} {
		if lines := differences(released, recording{"c": figures([]byte(c.today))}, c.corrected); (lines == nil) != c.passes {
			t.Errorf("%s with corrections %v: got %q", c.today, c.corrected, lines)
		}
	}
}
