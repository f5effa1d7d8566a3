package yamlfile

import (
	"reflect"
	"strconv"
	"strings"
	"sync"
)

// Field is a key of a struct, as its tags describe it.
//
//	yaml:"name"         the key; "-" hides the field, ",inline" lifts a struct's own keys
//	oneof:"a b|bee c"   the words allowed, each with its other spellings after |
//	range:"1..9"        the bounds of a number; either may be left out
type Field struct {
	Key   string
	Type  reflect.Type
	Tag   reflect.StructTag
	index []int
}

// knownFields spares every command from reading the same tags for each fact of the broker data.
var knownFields sync.Map

// Fields lists the keys of a struct type in order. The list is shared, and must not be changed.
func Fields(t reflect.Type) []Field {
	fields, ok := knownFields.Load(t)
	if !ok {
		fields, _ = knownFields.LoadOrStore(t, readFields(t))
	}
	return fields.([]Field)
}

func readFields(t reflect.Type) []Field {
	var fields []Field
	for i := range t.NumField() {
		f := t.Field(i)
		key, option, _ := strings.Cut(f.Tag.Get("yaml"), ",")
		switch {
		case option == "inline":
			for _, inner := range Fields(f.Type) {
				inner.index = append([]int{i}, inner.index...)
				fields = append(fields, inner)
			}
		case key != "-" && f.IsExported():
			if key == "" {
				key = strings.ToLower(f.Name)
			}
			fields = append(fields, Field{Key: key, Type: f.Type, Tag: f.Tag, index: f.Index})
		}
	}
	return fields
}

// In returns the field of a struct.
func (f Field) In(v reflect.Value) reflect.Value { return v.FieldByIndex(f.index) }

// DecodeField fills v from n, within the bounds and choices of a field.
func (f *File) DecodeField(n *Node, field Field, v reflect.Value) { f.decode(n, field, v) }

// Keys returns the key of each field.
func Keys(fields []Field) []string {
	keys := make([]string, len(fields))
	for i, f := range fields {
		keys[i] = f.Key
	}
	return keys
}

// Choices returns the words that the field allows, or nil if it allows any.
func (f Field) Choices() []string {
	var words []string
	for spellings := range strings.FieldsSeq(f.Tag.Get("oneof")) {
		word, _, _ := strings.Cut(spellings, "|")
		words = append(words, word)
	}
	return words
}

var bare = strings.NewReplacer("-", "", "_", "")

// choose returns the allowed word that text spells.
func (f Field) choose(text string) (string, bool) {
	text = bare.Replace(Fold(text))
	for choice := range strings.FieldsSeq(f.Tag.Get("oneof")) {
		spellings := strings.Split(choice, "|")
		for _, spelling := range spellings {
			if bare.Replace(Fold(spelling)) == text {
				return spellings[0], true
			}
		}
	}
	return "", false
}

// Range returns the field's bounds; nil is no bound.
func (f Field) Range() (least, most *float64) {
	bound := func(text string) *float64 {
		if v, err := strconv.ParseFloat(text, 64); err == nil {
			return &v
		}
		return nil
	}
	low, high, _ := strings.Cut(f.Tag.Get("range"), "..")
	return bound(low), bound(high)
}
