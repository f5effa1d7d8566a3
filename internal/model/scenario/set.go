package scenario

import (
	"bytes"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// Set applies changes to a scenario's text and returns it as YAML, comments kept.
// It checks the paths; the values are for Parse to check.
//
// A change is PATH=VALUE, where VALUE is YAML and null removes the key. An item
// of a list is picked by name, by number from 1, or all at once by *. A mapping
// given to a new name, or to the next number, adds an item.
func Set(src []byte, changes ...string) ([]byte, error) {
	const name = "scenario"
	f, err := open(name, src, changes)
	if err != nil {
		return nil, err
	}
	text, err := yamlfile.Text(name, src)
	if err != nil {
		return nil, err
	}
	lines := bytes.Split(text, []byte("\n"))
	return yamlfile.Format(f.Root, func(key *yamlfile.Node) bool {
		above := min(key.Line-2, len(lines)-1)
		for above >= 0 && bytes.HasPrefix(lines[above], []byte("#")) {
			above--
		}
		return above >= 0 && len(bytes.TrimSpace(lines[above])) == 0
	})
}

// Tree applies changes as Set does, and returns the YAML as a tree.
func Tree(name string, src []byte, changes ...string) (*yamlfile.Node, error) {
	f, err := open(name, src, changes)
	if err != nil {
		return nil, err
	}
	return f.Root, nil
}

// edit is one change on its way down the tree.
type edit struct {
	file       *yamlfile.File
	pos        diag.Pos
	path, text string
	remove     bool
}

func apply(f *yamlfile.File, pos diag.Pos, change string) {
	path, text, ok := strings.Cut(change, "=")
	e := edit{file: f, pos: pos, path: strings.TrimSpace(path), text: strings.TrimSpace(text)}
	steps := strings.Split(e.path, ".")
	if !ok || e.text == "" || slices.Contains(steps, "") || len(steps) > yamlfile.MaxDepth {
		f.FailAt(pos, yamlfile.Quote(change)+" is not PATH=VALUE", "write it like groups.billing.workers=4; the value null removes a key")
		return
	}
	value := e.value()
	if value == nil {
		return
	}
	e.remove = yamlfile.IsNull(value)
	if yamlfile.Fold(steps[0]) == "topics" && len(steps) > 2 && !e.remove {
		e.declareLoneTopic(steps[1])
	}
	e.set(f.Root, reflect.TypeFor[Scenario](), steps)
}

func (e *edit) fail(what, remedy string) {
	e.file.FailAt(e.pos, "cannot set "+yamlfile.Quote(e.path)+": "+what, remedy)
}

func (e *edit) graft(n *yamlfile.Node) *yamlfile.Node { return e.file.Graft(n, e.pos) }

// value returns a fresh node for the new value, or nil if it cannot be read.
func (e *edit) value() *yamlfile.Node {
	// A filter or a comparison has no need of a second pair of quotes inside the shell's.
	if strings.IndexByte("*#>!", e.text[0]) >= 0 {
		return e.graft(yamlfile.NewString(e.text))
	}
	f, err := yamlfile.Parse(e.pos, []byte(e.text), yamlfile.Ordinary)
	switch {
	case err != nil:
		problem := diag.From(err)[0]
		e.fail(problem.What, problem.Remedy)
		return nil
	case f.Root == nil:
		null := yamlfile.NewString("null")
		null.Tag = "!!null"
		return null
	}
	return e.graft(f.Root)
}

// declareLoneTopic writes out the implicit topic, or the implied name of a lone one, so that it can take settings.
func (e *edit) declareLoneTopic(called string) {
	root := e.file.Root
	if topics := yamlfile.Items(yamlfile.Get(root, "topics")); len(topics) > 0 {
		if len(topics) == 1 && yamlfile.IsMap(topics[0]) && yamlfile.Get(topics[0], "name") == nil && called == loneTopic(root) {
			topics[0].Content = append(e.graft(named(called)).Content, topics[0].Content...)
		}
		return
	}
	if i := yamlfile.Index(root, "topics"); i >= 0 {
		root.Content = slices.Delete(root.Content, i, i+2)
	}
	at := yamlfile.Index(root, "producers")
	if at <= 0 {
		at = len(root.Content)
	}
	topics := yamlfile.NewList(named(loneTopic(root)))
	root.Content = slices.Insert(root.Content, at, e.graft(yamlfile.NewString("topics")), e.graft(topics))
}

func named(name string) *yamlfile.Node {
	return yamlfile.NewMap(yamlfile.NewString("name"), yamlfile.NewString(name))
}

// set follows steps down from n, which holds a t, and returns what replaces n; nil removes it.
func (e *edit) set(n *yamlfile.Node, t reflect.Type, steps []string) *yamlfile.Node {
	if len(steps) == 0 {
		if e.remove {
			return nil
		}
		value := e.value()
		if yamlfile.IsScalar(n) && yamlfile.IsScalar(value) {
			value.LineComment = n.LineComment
		}
		return value
	}
	switch t = writtenAs(t); {
	case t == reflect.TypeFor[Expects](), t.Kind() == reflect.Map:
		// These keys may hold dots themselves, as max.poll.records does.
		return e.setKey(n, strings.Join(steps, "."), nil, nil)
	case t.Kind() == reflect.Interface:
		return e.setKey(n, steps[0], t, steps[1:])
	case t.Kind() == reflect.Slice:
		return e.setItem(n, t.Elem(), steps)
	case t.Kind() != reflect.Struct:
		e.fail("a single value has no key "+yamlfile.Quote(steps[0]), "end the path before it")
		return n
	}
	fields := yamlfile.Fields(t)
	for _, field := range fields {
		if field.Key == yamlfile.Fold(steps[0]) {
			if t == reflect.TypeFor[Topic]() && yamlfile.String(n) != "" {
				n = e.graft(named(yamlfile.String(n)))
			}
			return e.setKey(n, field.Key, field.Type, steps[1:])
		}
	}
	e.fail("unknown key "+yamlfile.Quote(steps[0]), diag.Suggest(steps[0], yamlfile.Keys(fields)))
	return n
}

func (e *edit) setKey(n *yamlfile.Node, key string, t reflect.Type, steps []string) *yamlfile.Node {
	if i := yamlfile.Index(n, key); i >= 0 {
		if n.Content[i+1] = e.set(n.Content[i+1], t, steps); n.Content[i+1] == nil {
			n.Content = slices.Delete(n.Content, i, i+2)
		}
		return n
	}
	value := e.set(nil, t, steps)
	if value == nil {
		return n
	}
	if !yamlfile.IsMap(n) {
		n = e.graft(yamlfile.NewMap())
	}
	n.Content = append(n.Content, e.graft(yamlfile.NewString(key)), value)
	return n
}

func (e *edit) setItem(n *yamlfile.Node, t reflect.Type, steps []string) *yamlfile.Node {
	items := yamlfile.Items(n)
	picked, rest := pick(items, steps)
	whole := strings.Join(steps, ".")
	_, notNumber := strconv.Atoi(whole)
	switch {
	case picked != nil:
		for _, i := range picked {
			items[i] = e.set(items[i], t, rest)
		}
		items = slices.DeleteFunc(items, func(item *yamlfile.Node) bool { return item == nil })
	case e.remove && n == nil && t == reflect.TypeFor[Topic]():
		return n // the implicit topic has nothing to remove
	case !e.remove && whole == itoa(len(items)+1):
		items = append(items, e.value())
	case notNumber != nil && len(steps) == 1 && hasName(t) && yamlfile.IsMap(e.value()):
		item := e.value()
		if yamlfile.Get(item, "name") == nil {
			item.Content = append(e.graft(named(whole)).Content, item.Content...)
		}
		items = append(items, item)
	default:
		e.fail("there is no item "+yamlfile.Quote(steps[0]), suggestItem(items, steps[0]))
		return n
	}
	if !yamlfile.IsList(n) {
		n = e.graft(yamlfile.NewList())
	}
	n.Content = items
	return n
}

func hasName(t reflect.Type) bool {
	return t == reflect.TypeFor[Topic]() || t == reflect.TypeFor[Producer]() || t == reflect.TypeFor[Group]()
}

func itemName(item *yamlfile.Node) string {
	return yamlfile.String(item) + yamlfile.String(yamlfile.Get(item, "name"))
}

// pick returns the items that the first steps select, and the steps that remain.
// A name may hold dots, so the longest one that fits wins.
func pick(items []*yamlfile.Node, steps []string) (picked []int, rest []string) {
	exact := func(a, b string) bool { return a == b }
	for _, same := range []func(a, b string) bool{exact, strings.EqualFold} {
		for end := len(steps); end > 0; end-- {
			name := strings.Join(steps[:end], ".")
			if i := slices.IndexFunc(items, func(item *yamlfile.Node) bool { return same(itemName(item), name) }); i >= 0 {
				return []int{i}, steps[end:]
			}
		}
	}
	for i := range items {
		if steps[0] == "*" || steps[0] == itoa(i+1) {
			picked = append(picked, i)
		}
	}
	return picked, steps[1:]
}

func suggestItem(items []*yamlfile.Node, step string) string {
	if len(items) == 0 {
		return "add one first, by giving a whole item to number 1"
	}
	known := make([]string, len(items))
	for i, item := range items {
		if known[i] = itemName(item); known[i] == "" {
			return "write a number from 1 to " + itoa(len(items))
		}
	}
	return diag.Suggest(step, known)
}

// writtenAs returns the type whose fields are the keys that a t is written with.
func writtenAs(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch t {
	case reflect.TypeFor[Event]():
		return reflect.TypeFor[eventForm]()
	case reflect.TypeFor[Keys]():
		return reflect.TypeFor[keysForm]()
	case reflect.TypeFor[HandlerTime]():
		return reflect.TypeFor[timeForm]()
	case reflect.TypeFor[Rate](), reflect.TypeFor[Traffic](), reflect.TypeFor[Portion](), reflect.TypeFor[DeadLetter]():
		return reflect.TypeFor[string]()
	}
	return t
}
