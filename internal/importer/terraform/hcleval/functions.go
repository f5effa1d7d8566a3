package hcleval

import (
	"crypto/md5"  //nolint:gosec // Terraform has these, and names are made with them
	"crypto/sha1" //nolint:gosec // likewise
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"hash"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/tryfunc"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	ctyyaml "github.com/zclconf/go-cty-yaml"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// library returns Terraform's functions. Most are cty's own; the others differ there, or are missing.
func (e *evaluator) library() map[string]function.Function {
	return map[string]function.Function{
		"abs": stdlib.AbsoluteFunc, "ceil": stdlib.CeilFunc, "floor": stdlib.FloorFunc, "log": stdlib.LogFunc, "max": stdlib.MaxFunc,
		"min": stdlib.MinFunc, "parseint": stdlib.ParseIntFunc, "pow": stdlib.PowFunc, "signum": stdlib.SignumFunc,

		"chomp": stdlib.ChompFunc, "join": stdlib.JoinFunc, "lower": stdlib.LowerFunc, "upper": stdlib.UpperFunc, "title": stdlib.TitleFunc,
		"regex": stdlib.RegexFunc, "regexall": stdlib.RegexAllFunc, "split": stdlib.SplitFunc, "strrev": stdlib.ReverseFunc, "substr": stdlib.SubstrFunc,
		"trim": stdlib.TrimFunc, "trimprefix": stdlib.TrimPrefixFunc, "trimspace": stdlib.TrimSpaceFunc, "trimsuffix": stdlib.TrimSuffixFunc,
		"format": narrowFormat(stdlib.FormatFunc), "formatlist": narrowFormat(stdlib.FormatListFunc), "replace": onText(3, replace),
		"startswith": textTest(strings.HasPrefix), "endswith": textTest(strings.HasSuffix), "strcontains": textTest(strings.Contains),
		"basename": textFunction(path.Base), "dirname": textFunction(path.Dir), "abspath": textFunction(path.Clean),
		"base64encode": textFunction(func(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }), "base64decode": onText(1, base64Decode),
		"md5": digest(md5.New), "sha1": digest(sha1.New), "sha256": digest(sha256.New), "urlencode": textFunction(url.QueryEscape), "indent": loose(2, indent),

		"chunklist": stdlib.ChunklistFunc, "coalescelist": stdlib.CoalesceListFunc, "compact": stdlib.CompactFunc, "concat": stdlib.ConcatFunc,
		"contains": stdlib.ContainsFunc, "distinct": stdlib.DistinctFunc, "element": stdlib.ElementFunc, "flatten": stdlib.FlattenFunc,
		"keys": stdlib.KeysFunc, "merge": stdlib.MergeFunc, "range": stdlib.RangeFunc, "reverse": stdlib.ReverseListFunc, "slice": stdlib.SliceFunc,
		"sort": stdlib.SortFunc, "values": stdlib.ValuesFunc, "zipmap": stdlib.ZipmapFunc,
		"setintersection": stdlib.SetIntersectionFunc, "setsubtract": stdlib.SetSubtractFunc, "setunion": stdlib.SetUnionFunc, "setproduct": loose(1, setProduct),
		"length": loose(1, length), "lookup": loose(2, lookup), "coalesce": loose(1, coalesce), "index": loose(2, index), "one": loose(1, one), "transpose": loose(1, transpose),
		"sum": fold(cty.Number, cty.Zero, cty.Value.Add), "alltrue": fold(cty.Bool, cty.True, cty.Value.And), "anytrue": fold(cty.Bool, cty.False, cty.Value.Or),

		"tostring": stdlib.MakeToFunc(cty.String), "tonumber": stdlib.MakeToFunc(cty.Number), "tobool": stdlib.MakeToFunc(cty.Bool),
		"tolist": stdlib.MakeToFunc(cty.List(cty.DynamicPseudoType)), "toset": stdlib.MakeToFunc(cty.Set(cty.DynamicPseudoType)),
		"tomap": stdlib.MakeToFunc(cty.Map(cty.DynamicPseudoType)), "try": tryfunc.TryFunc, "can": tryfunc.CanFunc,

		"jsonencode": loose(1, jsonEncode), "jsondecode": decoder(stdlib.JSONDecodeFunc), "yamldecode": decoder(ctyyaml.YAMLDecodeFunc), "csvdecode": stdlib.CSVDecodeFunc,
		"yamlencode": ctyyaml.YAMLEncodeFunc, "fileexists": onText(1, e.fileExists),
		"file": onText(1, func(args []string) (cty.Value, error) { return e.file(args[0]), nil }), "templatefile": loose(2, e.templateFile),
	}
}

var (
	errArgument     = errors.New("an argument is not valid")
	unknownFunction = loose(0, func([]cty.Value) (cty.Value, error) { return cty.DynamicVal, nil })
)

// loose makes a function that takes any values, unknown ones included, and at least some number of them.
func loose(least int, call func(args []cty.Value) (cty.Value, error)) function.Function {
	return function.New(&function.Spec{
		VarParam: &function.Parameter{Type: cty.DynamicPseudoType, AllowNull: true, AllowUnknown: true, AllowDynamicType: true},
		Type:     function.StaticReturnType(cty.DynamicPseudoType),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
			if len(args) < least {
				return cty.DynamicVal, errArgument
			}
			return call(args)
		},
	})
}

// onText makes a function of some strings.
func onText(count int, call func(args []string) (cty.Value, error)) function.Function {
	return loose(count, func(args []cty.Value) (cty.Value, error) {
		texts := make([]string, len(args))
		for i, arg := range args {
			v, err := convert.Convert(arg, cty.String)
			if err != nil || v.IsNull() {
				return cty.DynamicVal, errArgument
			} else if !v.IsKnown() {
				return cty.DynamicVal, nil
			}
			texts[i] = v.AsString()
		}
		return call(texts)
	})
}

func textFunction(f func(string) string) function.Function {
	return onText(1, func(args []string) (cty.Value, error) { return cty.StringVal(f(args[0])), nil })
}

func textTest(f func(a, b string) bool) function.Function {
	return onText(2, func(args []string) (cty.Value, error) { return cty.BoolVal(f(args[0], args[1])), nil })
}

// digest is unknown for a text that has a placeholder, which the hash would hide.
func digest(start func() hash.Hash) function.Function {
	return onText(1, func(args []string) (cty.Value, error) {
		if strings.Contains(args[0], "${") {
			return cty.DynamicVal, nil
		}
		h := start()
		h.Write([]byte(args[0]))
		return cty.StringVal(hex.EncodeToString(h.Sum(nil))), nil
	})
}

func base64Decode(args []string) (cty.Value, error) {
	decoded, err := base64.StdEncoding.DecodeString(args[0])
	return cty.StringVal(string(decoded)), err
}

// indent is unknown for an absurd width.
func indent(args []cty.Value) (cty.Value, error) {
	if !args[0].IsKnown() || args[0].GreaterThan(cty.NumberIntVal(100)).True() {
		return cty.DynamicVal, nil
	}
	return stdlib.Indent(args[0], args[1])
}

func transpose(args []cty.Value) (cty.Value, error) {
	if !args[0].IsWhollyKnown() {
		return cty.DynamicVal, nil
	}
	keys, object := map[string][]cty.Value{}, names{}
	for key, list := range args[0].Elements() {
		for _, item := range list.Elements() {
			keys[item.AsString()] = append(keys[item.AsString()], key)
		}
	}
	for name, list := range keys {
		object[name] = cty.ListVal(list)
	}
	return cty.ObjectVal(object), nil
}

var hugeWidth = regexp.MustCompile(`%[^a-zA-Z%]*\d{5}`)

// narrowFormat gives an unknown for a format that would pad to an absurd width.
func narrowFormat(f function.Function) function.Function {
	return loose(1, func(args []cty.Value) (cty.Value, error) {
		if !args[0].IsKnown() || hugeWidth.MatchString(args[0].AsString()) {
			return cty.DynamicVal, nil
		}
		return f.Call(args)
	})
}

// replace takes a pattern between slashes as a regular expression.
func replace(args []string) (cty.Value, error) {
	text, old, replacement := args[0], args[1], args[2]
	if len(text)*len(replacement) > maxValue*bytesPerStep {
		return cty.DynamicVal, nil
	}
	if len(old) < 2 || old[0] != '/' || old[len(old)-1] != '/' {
		return cty.StringVal(strings.ReplaceAll(text, old, replacement)), nil
	}
	return stdlib.RegexReplace(cty.StringVal(text), cty.StringVal(old[1:len(old)-1]), cty.StringVal(replacement))
}

func setProduct(args []cty.Value) (cty.Value, error) {
	size := 1
	for _, arg := range args {
		if !isCollection(arg) || size*arg.LengthInt() > MaxInstances {
			return cty.DynamicVal, nil
		}
		size *= arg.LengthInt()
	}
	return stdlib.SetProduct(args...)
}

func length(args []cty.Value) (cty.Value, error) {
	switch v := args[0]; {
	case !v.IsKnown():
		return cty.UnknownVal(cty.Number), nil
	case v.Type() == cty.String:
		return stdlib.Strlen(v)
	case v.Type().IsObjectType() && !v.IsNull():
		return cty.NumberIntVal(int64(v.LengthInt())), nil
	}
	return stdlib.Length(args[0])
}

// lookup differs from cty's in that its default is optional, and that other values of the map may be unknown.
func lookup(args []cty.Value) (cty.Value, error) {
	v, diagnostics := hcl.Index(args[0], args[1], nil)
	switch {
	case !diagnostics.HasErrors():
		return v, nil
	case len(args) > 2 && !args[0].IsNull() && args[0].Type().IsMapType():
		return convert.Convert(args[2], args[0].Type().ElementType())
	case len(args) > 2 && !args[0].IsNull():
		return args[2], nil
	}
	return cty.DynamicVal, errArgument
}

// coalesce differs from cty's in that it passes over empty strings too.
func coalesce(args []cty.Value) (cty.Value, error) {
	for _, v := range args {
		if !v.IsKnown() || !v.IsNull() && !v.RawEquals(cty.StringVal("")) {
			if slices.ContainsFunc(args, func(other cty.Value) bool { return other.Type() == cty.String }) && v.Type().IsPrimitiveType() {
				return convert.Convert(v, cty.String) // all are given one type
			}
			return v, nil
		}
	}
	return cty.DynamicVal, errArgument
}

func index(args []cty.Value) (cty.Value, error) {
	if !args[0].IsWhollyKnown() || !args[1].IsWhollyKnown() {
		return cty.DynamicVal, nil
	}
	for i, v := range args[0].Elements() {
		if v.Equals(args[1]).True() {
			return i, nil
		}
	}
	return cty.DynamicVal, errArgument
}

func one(args []cty.Value) (cty.Value, error) {
	switch v := args[0]; {
	case !v.IsKnown():
		return cty.DynamicVal, nil
	case v.LengthInt() == 0:
		return cty.NullVal(cty.DynamicPseudoType), nil
	case v.LengthInt() == 1:
		return v.AsValueSlice()[0], nil
	}
	return cty.DynamicVal, errArgument
}

// fold makes a function that combines the items of a list.
func fold(kind cty.Type, start cty.Value, combine func(a, b cty.Value) cty.Value) function.Function {
	return loose(1, func(args []cty.Value) (cty.Value, error) {
		if !args[0].IsKnown() {
			return cty.DynamicVal, nil
		}
		total := start
		for _, item := range args[0].Elements() {
			v, err := convert.Convert(item, kind)
			if err != nil {
				return cty.DynamicVal, err
			}
			total = combine(total, v)
		}
		return total, nil
	})
}

// unknownInJSON stands for an unknown value in encoded JSON, until the argument that holds it can lend its name.
const unknownInJSON = "${unknown}"

// jsonEncode keeps what is known of a document, such as the queue of a redrive policy whose count is unknown.
func jsonEncode(args []cty.Value) (cty.Value, error) {
	if !args[0].IsKnown() {
		return cty.DynamicVal, nil
	}
	return stdlib.JSONEncode(withoutUnknowns(args[0]))
}

func withoutUnknowns(v cty.Value) cty.Value {
	switch {
	case !v.IsKnown():
		return cty.StringVal(unknownInJSON)
	case v.IsWhollyKnown():
		return v
	case v.Type().IsObjectType() || v.Type().IsMapType():
		object := names{}
		for key, item := range v.Elements() {
			object[key.AsString()] = withoutUnknowns(item)
		}
		return cty.ObjectVal(object)
	}
	var items []cty.Value
	for _, item := range v.Elements() {
		items = append(items, withoutUnknowns(item))
	}
	return cty.TupleVal(items)
}

// decoder holds a document to the limits on nesting and aliases before it is decoded.
func decoder(f function.Function) function.Function {
	return onText(1, func(args []string) (cty.Value, error) {
		if _, err := yamlfile.Parse(diag.Pos{}, []byte(args[0]), yamlfile.Ordinary); err != nil {
			return cty.DynamicVal, err
		}
		return f.Call([]cty.Value{cty.StringVal(args[0])})
	})
}

// file is unknown for a file that is not among those given.
func (e *evaluator) file(name string) cty.Value {
	if f := e.files.Find(path.Join(e.root.dir, name)); f != nil && !path.IsAbs(name) {
		if text, err := e.files.Text(f); err == nil {
			return e.charge(cty.StringVal(string(text)))
		}
	}
	return cty.DynamicVal
}

// fileExists is never false, as a file may exist and not be among those given.
func (e *evaluator) fileExists(args []string) (cty.Value, error) {
	if e.file(args[0]).IsKnown() {
		return cty.True, nil
	}
	return cty.DynamicVal, nil
}

func (e *evaluator) templateFile(args []cty.Value) (cty.Value, error) {
	if !args[0].IsKnown() || !isCollection(args[1]) || e.inTemplate {
		return cty.DynamicVal, nil
	}
	text := e.file(args[0].AsString())
	if !text.IsKnown() || strings.Count(text.AsString(), "%{") > maxOperators || checkTokens([]byte("x = <<END\n"+text.AsString()+"\nEND\n"), "") != nil {
		return cty.DynamicVal, nil
	}
	template, diagnostics := hclsyntax.ParseTemplate([]byte(text.AsString()), "", hcl.InitialPos)
	if diagnostics.HasErrors() {
		return cty.DynamicVal, diagnostics
	}
	e.prepare(template)
	e.inTemplate = true // Terraform lets no template call templatefile either
	defer func() { e.inTemplate = false }()
	v, _ := template.Value(&hcl.EvalContext{Variables: args[1].AsValueMap(), Functions: e.functions})
	return v, nil
}
