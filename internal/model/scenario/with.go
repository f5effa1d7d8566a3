package scenario

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// With returns a checked copy of the scenario with the changes made, as Parse would give
// it. The copy shares whatever did not change, and s itself is never written to.
//
// Parse has resolved the names and bindings, so a change of those, or of a whole group, is an error here.
func (s *Scenario) With(changes ...Change) (*Scenario, error) {
	changed := *s
	c := checker{Scenario: &changed, file: &yamlfile.File{}, again: true}
	for _, change := range changes {
		value, err := change.node()
		if err != nil {
			return nil, err
		}
		a := assignment{edit{file: c.file, pos: s.Pos(change.Path), path: change.Path}, value}
		c.file.Graft(value, a.pos)
		if change.Path == "broker" {
			changed.positions = map[string]diag.Pos{}
			maps.Copy(changed.positions, s.positions)
			changed.positions["broker"] = diag.Pos{File: ChangesFile}
		}
		a.assign(reflect.ValueOf(&changed).Elem(), yamlfile.Field{}, strings.Split(change.Path, "."))
	}
	if len(c.file.Problems) == 0 {
		// The checker writes to the items of these lists.
		c.Topics, c.Producers, c.Groups, c.Events = slices.Clone(c.Topics), slices.Clone(c.Producers), slices.Clone(c.Groups), slices.Clone(c.Events)
		for i := range c.Topics {
			c.Topics[i].Bindings = slices.Clone(c.Topics[i].Bindings)
		}
		for i, g := range c.Groups {
			if g.DeadLetter != nil {
				c.Groups[i].DeadLetter = new(*g.DeadLetter)
			}
		}
		c.check()
	}
	if err := c.file.Err(); err != nil {
		return nil, err
	}
	return &changed, nil
}

// assignment is one change on its way down a parsed scenario. It copies whatever it passes through.
type assignment struct {
	edit
	to *yamlfile.Node
}

func (a assignment) assign(v reflect.Value, field yamlfile.Field, steps []string) {
	switch t := v.Type(); {
	case len(steps) == 0:
		v.SetZero()
		a.file.DecodeField(a.to, field, v)
	case t.Kind() == reflect.Pointer && v.IsNil() && yamlfile.IsNull(a.to):
	case t.Kind() == reflect.Pointer:
		fresh := reflect.New(t.Elem())
		if !v.IsNil() {
			fresh.Elem().Set(v.Elem())
		}
		v.Set(fresh)
		a.assign(fresh.Elem(), field, steps)
	case t.Kind() == reflect.Map:
		a.assignKey(v, field, strings.Join(steps, "."))
	case t.Kind() == reflect.Slice && t != reflect.TypeFor[Expects]():
		a.assignItem(v, field, steps)
	case t.Kind() == reflect.Struct && writtenAs(t) == t:
		key := yamlfile.Fold(steps[0])
		fields := yamlfile.Fields(t)
		i := slices.IndexFunc(fields, func(f yamlfile.Field) bool { return f.Key == key })
		if i < 0 || slices.Contains([]string{"name", "topic", "filter", "bindings"}, key) || key == "groups" && len(steps) < 3 {
			a.fail(yamlfile.Quote(key)+" is not a setting", diag.Suggest(key, yamlfile.Keys(fields)))
			return
		}
		if p, isProducer := v.Addr().Interface().(*Producer); isProducer && key == "count" {
			p.counted = !yamlfile.IsNull(a.to)
		}
		a.assign(fields[i].In(v), fields[i], steps[1:])
	default:
		a.fail("the value has no key "+yamlfile.Quote(steps[0]), "set the whole value")
	}
}

func (a assignment) assignKey(v reflect.Value, field yamlfile.Field, key string) {
	fresh := reflect.New(v.Type()).Elem()
	pair := yamlfile.NewMap(yamlfile.NewString(key), a.to)
	if yamlfile.IsNull(a.to) {
		pair = yamlfile.NewMap()
	}
	a.file.DecodeField(pair, field, fresh)
	for old, value := range v.Seq2() {
		if name := (Change{Value: old.Interface()}).Text(); yamlfile.Fold(strings.Trim(name, `"`)) != yamlfile.Fold(key) {
			fresh.SetMapIndex(old, value)
		}
	}
	v.Set(fresh)
}

func (a assignment) assignItem(v reflect.Value, field yamlfile.Field, steps []string) {
	names := make([]*yamlfile.Node, v.Len())
	for i := range names {
		if hasName(v.Type().Elem()) {
			names[i] = yamlfile.NewString(v.Index(i).FieldByName("Name").String())
		}
	}
	picked, rest := pick(names, steps)
	v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()+1), v))
	switch {
	case picked == nil && len(steps) == 1 && steps[0] == itoa(v.Len()+1):
		picked = []int{v.Len()}
		v.SetLen(v.Len() + 1)
	case picked == nil:
		a.fail("there is no item "+yamlfile.Quote(steps[0]), suggestItem(names, steps[0]))
	}
	for _, i := range slices.Backward(picked) {
		if len(rest) == 0 && yamlfile.IsNull(a.to) {
			v.Set(reflect.AppendSlice(v.Slice(0, i), v.Slice(i+1, v.Len())))
		} else {
			a.assign(v.Index(i), field, rest)
		}
	}
}
