package yamlfile

import (
	"encoding"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// Unmarshaler is a type that can be written in several shapes. It reports faults to f.
type Unmarshaler interface {
	UnmarshalNode(f *File, n *Node)
}

// Decode fills what v points to from a file. Keys that are absent or null leave
// their fields alone, so v may hold defaults. The error is a diag.List.
func Decode(name string, src []byte, v any) error {
	return DecodeAt(diag.Pos{File: name}, src, v)
}

// DecodeAt is Decode for YAML that begins at a given line of another file.
func DecodeAt(start diag.Pos, src []byte, v any) error {
	f, err := Parse(start, src, Ordinary)
	if err != nil {
		return err
	}
	f.Decode(f.Root, "the document", v)
	return f.Err()
}

// Decode fills what v points to from n, which messages call name. It rewrites
// the keys that it recognises in their usual spelling.
func (f *File) Decode(n *Node, name string, v any) {
	f.decode(n, Field{Key: name}, reflect.ValueOf(v).Elem())
}

func (f *File) decode(n *Node, field Field, v reflect.Value) {
	if IsNull(n) || f.Full() {
		return
	}
	if strings.HasPrefix(n.Tag, "!") && !strings.HasPrefix(n.Tag, "!!") {
		f.Fail(n, "YAML reads "+Quote(n.Tag)+" as a tag", "put quotes round a value that starts with !")
		return
	}
	if v.Kind() == reflect.Pointer {
		if v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
		}
		v = v.Elem()
	}
	switch target := v.Addr().Interface().(type) {
	case *Node:
		*target = *n
		return
	case Unmarshaler:
		target.UnmarshalNode(f, n)
		return
	case encoding.TextUnmarshaler:
		if !f.wantScalar(n, field) {
			return
		}
		if problems := diag.From(target.UnmarshalText([]byte(n.Value))); problems != nil {
			f.Fail(n, field.Key+": "+problems[0].What, problems[0].Remedy)
		} else if v.CanInt() {
			f.inRange(n, field, float64(v.Int()))
		}
		return
	}
	switch v.Kind() {
	case reflect.Interface:
		v.Set(reflect.ValueOf(Plain(n)))
	case reflect.Struct:
		f.decodeStruct(n, field, v)
	case reflect.Map:
		f.decodeMap(n, field, v)
	case reflect.Slice:
		f.decodeList(n, field, v)
	default:
		if f.wantScalar(n, field) {
			f.decodeScalar(n, field, v)
		}
	}
}

func (f *File) wantScalar(n *Node, field Field) bool {
	if !IsScalar(n) {
		f.Fail(n, field.Key+" takes a single value", "remove the list or mapping, or put quotes round it if it is text")
	}
	return IsScalar(n)
}

func (f *File) decodeStruct(n *Node, field Field, v reflect.Value) {
	fields := Fields(v.Type())
	keys := Keys(fields)
	if !IsMap(n) {
		f.Fail(n, field.Key+" must hold keys and values", "write key: value, with keys such as "+strings.Join(keys[:min(4, len(keys))], ", "))
		return
	}
	seen := make([]*Node, len(fields))
	for key, value := range Pairs(n) {
		folded := Fold(key.Value)
		i := slices.IndexFunc(keys, func(k string) bool { return strings.EqualFold(k, folded) })
		switch {
		case f.Full():
			return
		case i < 0:
			f.Fail(key, "unknown key "+Quote(key.Value)+" in "+field.Key, suggestKey(key, value, keys))
		case seen[i] != nil:
			f.Repeated(key, seen[i])
		default:
			seen[i], key.Value = key, keys[i]
			f.refuseLostValue(key, value)
			f.decode(value, fields[i], v.FieldByIndex(fields[i].index))
		}
	}
}

// refuseLostValue catches a value such as #.eu or #1f6feb, which YAML takes for a comment.
func (f *File) refuseLostValue(key, value *Node) {
	comment := key.LineComment + value.LineComment
	if IsNull(value) && value.Value == "" && comment != "" && !strings.HasPrefix(comment, "# ") {
		f.Fail(key, "YAML reads "+Quote(comment)+" as a comment, which leaves "+key.Value+" empty", "put quotes round it, or remove the key")
	}
}

func suggestKey(key, value *Node, keys []string) string {
	switch {
	case IsNull(value) && strings.Contains(key.Value, ":"):
		return "put a space after the colon"
	case IsNull(value) && diag.Nearest(key.Value, keys) == "":
		return "if it is part of a value with a comma, put quotes round that value; else " + diag.Suggest(key.Value, keys)
	}
	return diag.Suggest(key.Value, keys)
}

func (f *File) decodeMap(n *Node, field Field, v reflect.Value) {
	if !IsMap(n) {
		f.Fail(n, field.Key+" must hold keys and values", "write {key: value}")
		return
	}
	v.Set(reflect.MakeMap(v.Type()))
	seen := map[any]*Node{}
	for key, value := range Pairs(n) {
		k, item := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		before := len(f.Problems)
		f.decodeScalar(key, Field{Key: "a key of " + field.Key}, k)
		if first := seen[k.Interface()]; first != nil && len(f.Problems) == before {
			f.Repeated(key, first)
		}
		seen[k.Interface()] = key
		f.decode(value, Field{Key: field.Key + "." + key.Value, Tag: field.Tag}, item)
		if !IsNull(value) || item.Kind() != reflect.Pointer {
			v.SetMapIndex(k, item)
		}
	}
}

func (f *File) decodeList(n *Node, field Field, v reflect.Value) {
	items := Items(n)
	v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
	for i, item := range items {
		if IsNull(item) {
			f.Fail(item, field.Key+" has an empty item", "fill it in or remove it")
		}
		f.decode(item, field, v.Index(i))
	}
}

func (f *File) decodeScalar(n *Node, field Field, v reflect.Value) {
	text := strings.TrimSpace(n.Value)
	switch {
	case v.Kind() == reflect.String && field.Tag.Get("oneof") != "":
		word, ok := field.choose(text)
		if !ok {
			f.Fail(n, field.Key+" cannot be "+Quote(text), diag.Suggest(text, field.Choices()))
		}
		v.SetString(word)
	case v.Kind() == reflect.String:
		v.SetString(text)
	case v.Kind() == reflect.Bool:
		value, ok := ParseBool(text)
		if !ok {
			f.Fail(n, field.Key+" cannot be "+Quote(text), "write true or false")
		}
		v.SetBool(value)
	case v.CanUint():
		value, err := strconv.ParseUint(strings.TrimSuffix(Ungroup(text), ".0"), 10, v.Type().Bits())
		if err != nil {
			f.Fail(n, field.Key+" cannot be "+Quote(text), "write a whole number, 0 or more")
		}
		v.SetUint(value)
	default:
		f.decodeNumber(n, field, v)
	}
}

func (f *File) decodeNumber(n *Node, field Field, v reflect.Value) {
	value, ok := ReadNumber(n.Value)
	switch mark := MisplacedMark(n.Value); {
	case mark != nil:
		f.Fail(n, field.Key+": "+mark.What, mark.Remedy)
	case !ok && v.CanFloat():
		f.Fail(n, field.Key+" cannot be "+Quote(n.Value), "write a number")
	case !ok, v.CanInt() && value != math.Trunc(value):
		f.Fail(n, field.Key+" cannot be "+Quote(n.Value), "write a whole number")
	case !f.inRange(n, field, value):
	case v.CanFloat():
		v.SetFloat(value)
	case math.Abs(value) > 1<<53 || v.OverflowInt(int64(value)):
		f.Fail(n, field.Key+" is too large", "write a smaller number")
	default:
		v.SetInt(int64(value))
	}
}

func (f *File) inRange(n *Node, field Field, value float64) bool {
	show := func(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }
	switch least, most := field.Range(); {
	case least != nil && value < *least:
		f.Fail(n, field.Key+" cannot be "+Quote(n.Value), "write "+show(*least)+" or more")
	case most != nil && value > *most:
		f.Fail(n, field.Key+" is above the limit of "+show(*most), "write "+show(*most)+" or less")
	default:
		return true
	}
	return false
}
