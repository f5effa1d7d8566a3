package project

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// FrontMatter is what a page says about itself.
type FrontMatter struct {
	Title       string `yaml:"title"`
	Description string `yaml:"description"`
	// Section is its group in the navigation. The default is its folder's name.
	Section string `yaml:"section"`
	// Order places it in its section. Pages without one come last.
	Order  *float64 `yaml:"order"`
	Layout string   `yaml:"layout" oneof:"page home app"`
	// Params holds every key as it was written, including those of other site generators.
	Params map[string]any `yaml:"-"`
}

var (
	ownKeys = []string{"title", "description", "section", "order", "layout"}
	// orderKeys are what Hugo, Docusaurus and Jekyll themes call order.
	orderKeys = []string{"weight", "sidebar_position", "nav_order"}
	layouts   = []string{"page", "home", "app"}
)

// Strings returns the text, or the list of texts, under each of these keys.
func (m FrontMatter) Strings(keys ...string) (all []string) {
	for _, key := range keys {
		list, isList := m.Params[key].([]any)
		if !isList {
			list = []any{m.Params[key]}
		}
		for _, item := range list {
			if text, _ := item.(string); strings.TrimSpace(text) != "" {
				all = append(all, strings.TrimSpace(text))
			}
		}
	}
	return all
}

func (h *header) decode() (meta FrontMatter, problems diag.List) {
	f, err := h.parse()
	if f == nil || f.Root == nil {
		return meta, diag.From(err)
	}
	// What is left is a repeated key or the like, which other generators accept. The first one counts.
	for _, problem := range f.Problems {
		problem.Warning = true
		problems = append(problems, problem)
	}
	f.Problems = nil
	own := f.Root
	if yamlfile.IsMap(f.Root) {
		meta.Params, _ = yamlfile.Plain(f.Root).(map[string]any)
		var warnings diag.List
		own, warnings = ownPart(f)
		problems = append(problems, warnings...)
	}
	f.Decode(own, "the front matter", &meta)
	for _, key := range orderKeys {
		n := yamlfile.Get(f.Root, key)
		if order, ok := yamlfile.ParseNumber(yamlfile.String(n)); ok && meta.Order == nil {
			meta.Order = &order
		} else if !ok && !yamlfile.IsNull(n) {
			problems = append(problems, diag.Problem{Pos: f.Pos(n), Warning: true, What: key + " is not a number, so it does not order the page", Remedy: "write a number"})
		}
	}
	return meta, append(problems, f.Problems...)
}

// ownPart returns the keys that are ours. Other keys, and the layouts of other
// generators, get a warning only if they look like a typo of ours.
func ownPart(f *yamlfile.File) (own *yamlfile.Node, warnings diag.List) {
	own = yamlfile.NewMap()
	warn := func(n *yamlfile.Node, what, near string) {
		if near != "" && yamlfile.Get(f.Root, near) == nil {
			warnings = append(warnings, diag.Problem{Pos: f.Pos(n), Warning: true, What: fmt.Sprintf("unknown %s %q", what, n.Value), Remedy: fmt.Sprintf("did you mean %q?", near)})
		}
	}
	for key, value := range yamlfile.Pairs(f.Root) {
		switch name := yamlfile.Fold(key.Value); {
		case name == "layout" && !slices.Contains(layouts, yamlfile.Fold(value.Value)):
			warn(value, "layout", diag.LikelyTypo(value.Value, layouts))
		case slices.Contains(ownKeys, name):
			own.Content = append(own.Content, key, value)
		case !slices.Contains(orderKeys, name):
			warn(key, "key", diag.LikelyTypo(name, slices.Concat(ownKeys, orderKeys)))
		}
	}
	return own, warnings
}

func (h *header) parse() (*yamlfile.File, error) {
	if !h.isTOML {
		return yamlfile.Parse(h.start, h.text, yamlfile.Ordinary)
	}
	f, err := yamlfile.Parse(h.start, nil, yamlfile.Ordinary)
	if err != nil {
		return nil, err
	}
	var values map[string]any
	if err := toml.Unmarshal(h.text, &values); err != nil {
		at := &yamlfile.Node{}
		if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
			at.Line, at.Column = syntax.Position()
		}
		f.Fail(at, "this is not valid TOML: "+strings.TrimPrefix(err.Error(), "toml: "), `write each line like title = "Retries"`)
		return nil, f.Err()
	}
	f.Root = yamlfile.NewMap()
	for _, name := range slices.Sorted(maps.Keys(values)) {
		key, value := yamlfile.NewString(name), &yamlfile.Node{}
		if err := value.Encode(values[name]); err != nil {
			return nil, diag.Problem{Pos: h.start, What: err.Error()}
		}
		// The TOML library gives no positions for values.
		if at := regexp.MustCompile(`(?m)^[ \t"'\[]*` + regexp.QuoteMeta(name) + `\b`).FindIndex(h.text); at != nil {
			key.Line = 1 + bytes.Count(h.text[:at[0]], []byte("\n"))
		}
		key.Column, value.Line, value.Column = 1, key.Line, 1
		f.Root.Content = append(f.Root.Content, key, value)
	}
	return f, nil
}
