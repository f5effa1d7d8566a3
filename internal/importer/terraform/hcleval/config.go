// Package hcleval evaluates Terraform source without Terraform: variables, locals, count, for_each,
// dynamic blocks, functions and local modules. It needs no provider, state or credentials.
//
// A reference to what only an apply can tell of a resource, such as its ARN, is the text
// ${ADDRESS}, so that it can be followed through any expression. Every other value that the files
// do not tell is unknown, and so is the result of an expression that fails.
package hcleval

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"
	"github.com/zclconf/go-cty/cty"

	"github.com/brokerlab-dev/brokerlab/internal/importer/source"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// config is the source of one module: the files of one folder.
type config struct {
	dir string
	// blocks holds each block by the words that refer to it, such as var.region or aws_sqs_queue.orders.
	blocks map[string]*hclsyntax.Block
	// inOrder holds the addresses of the resources and module calls.
	inOrder []string
	locals  hclsyntax.Attributes
	// varFiles are the folder's .tfvars files.
	varFiles []*source.File
	// incomplete says that a file of the folder could not be read.
	incomplete bool
	// configuresProvider is true of a module that is meant to be applied, and not only to be called.
	configuresProvider bool
}

// IsSource reports whether a file's name is that of Terraform source or of its variables.
func IsSource(name string) bool {
	name = strings.ToLower(name)
	return isVarFile(name) || path.Ext(name) == ".tf" || path.Ext(name) == ".tofu"
}

func isVarFile(name string) bool {
	return strings.HasSuffix(name, ".tfvars") || strings.HasSuffix(name, ".tfvars.json")
}

func isOverride(f *source.File) bool {
	return strings.HasSuffix("_"+strings.TrimSuffix(path.Base(f.Name), path.Ext(f.Name)), "_override")
}

// load parses the files of every folder. Override files come last, as in Terraform.
func (e *evaluator) load(files []*source.File) {
	for _, overrides := range []bool{false, true} {
		for _, f := range files {
			if isOverride(f) != overrides {
				continue
			}
			c := e.configs[f.Dir()]
			if c == nil {
				c = &config{dir: f.Dir(), blocks: map[string]*hclsyntax.Block{}, locals: hclsyntax.Attributes{}}
				e.configs[f.Dir()] = c
			}
			if isVarFile(f.Name) {
				c.varFiles = append(c.varFiles, f)
			} else if body, ok := e.parse(f).(*hclsyntax.Body); ok {
				e.prepare(body)
				c.add(body)
			} else {
				c.incomplete = true
			}
		}
	}
}

// parse returns nil for a file that is broken, which it reports.
func (e *evaluator) parse(f *source.File) hcl.Body {
	text, err := e.files.Text(f)
	switch {
	case e.Broken[f]:
		return nil
	case err != nil:
		e.Problems = append(e.Problems, diag.From(err)...)
		return nil
	case len(text) > yamlfile.MaxBytes:
		e.Problems.Add(f.Start(), "a Terraform file is larger than the limit of 2 MiB", "split it")
		return nil
	}
	var file *hcl.File
	var diagnostics hcl.Diagnostics
	if strings.HasSuffix(f.Name, ".json") {
		if _, err := e.files.Documents(f); err != nil { // which bounds its depth
			e.Problems = append(e.Problems, diag.From(err)...)
			return nil
		}
		file, diagnostics = hcljson.Parse(text, f.Name)
	} else if diagnostics = checkTokens(text, f.Name); diagnostics == nil {
		file, diagnostics = hclsyntax.ParseConfig(text, f.Name, hcl.InitialPos)
	}
	for _, d := range diagnostics {
		if d.Severity == hcl.DiagError {
			// The detail may quote a value, which may be a secret.
			e.Problems.Add(position(*cmp.Or(d.Subject, &hcl.Range{Filename: f.Name})), "this is not valid HCL: "+strings.ToLower(d.Summary[:1])+d.Summary[1:], "run terraform validate for the details")
			return nil
		}
	}
	return file.Body
}

func position(r hcl.Range) diag.Pos {
	return diag.Pos{File: r.Filename, Line: r.Start.Line, Column: r.Start.Column}
}

func (c *config) add(body *hclsyntax.Body) {
	for _, b := range body.Blocks {
		address := strings.Join(b.Labels, ".")
		switch {
		case b.Type == "locals":
			maps.Copy(c.locals, b.Body.Attributes)
			continue
		case b.Type == "provider":
			c.configuresProvider = true
			continue
		case b.Type == "variable" && len(b.Labels) == 1:
			address = "var." + address
		case (b.Type == "module" || b.Type == "output") && len(b.Labels) == 1, b.Type == "data" && len(b.Labels) == 2:
			address = b.Type + "." + address
		case b.Type != "resource" || len(b.Labels) != 2:
			continue
		}
		if first := c.blocks[address]; first != nil {
			override(first.Body, b.Body)
		} else if c.blocks[address] = b; b.Type == "resource" || b.Type == "module" {
			c.inOrder = append(c.inOrder, address)
		}
	}
}

// override replaces the attributes that top sets, and all nested blocks of each type that it has.
func override(base, top *hclsyntax.Body) {
	maps.Copy(base.Attributes, top.Attributes)
	base.Blocks = append(slices.DeleteFunc(base.Blocks, func(b *hclsyntax.Block) bool {
		return slices.ContainsFunc(top.Blocks, func(t *hclsyntax.Block) bool { return t.Type == b.Type })
	}), top.Blocks...)
}

// constant returns an attribute that must be a literal, or nil.
func constant(b *hclsyntax.Block, name string) any {
	if a := b.Body.Attributes[name]; a != nil {
		switch v, _ := a.Expr.Value(nil); {
		case !v.IsKnown() || v.IsNull():
		case v.Type() == cty.String:
			return v.AsString()
		case v.Type() == cty.Bool:
			return v.True()
		}
	}
	return nil
}

// calledDir returns the folder of a local module, or "" for one that would have to be fetched.
func (c *config) calledDir(call *hclsyntax.Block) string {
	from, _ := constant(call, "source").(string)
	if from = strings.ReplaceAll(from, `\`, "/") + "/"; strings.HasPrefix(from, "./") || strings.HasPrefix(from, "../") {
		return path.Join(c.dir, from)
	}
	return ""
}

// rootValues returns the values that variable files give a root module. Those that Terraform loads
// by itself come first, and then those that the user named, as with -var-file.
func (e *evaluator) rootValues(c *config, named []*source.File) map[string]cty.Value {
	var standard, automatic []*source.File
	for _, f := range c.varFiles {
		switch base := strings.TrimSuffix(path.Base(f.Name), ".json"); {
		case base == "terraform.tfvars":
			standard = append(standard, f)
		case strings.HasSuffix(base, ".auto.tfvars"):
			automatic = append(automatic, f)
		}
	}
	values := map[string]cty.Value{}
	for _, f := range slices.Concat(standard, automatic, named) {
		body := e.parse(f)
		if body == nil {
			// Any variable may have been set there.
			for address := range c.blocks {
				values[strings.TrimPrefix(address, "var.")] = cty.DynamicVal
			}
			continue
		}
		if native, ok := body.(*hclsyntax.Body); ok {
			e.prepare(native)
		}
		attributes, _ := body.JustAttributes()
		for name, a := range attributes {
			values[name], _ = a.Expr.Value(nil)
		}
	}
	return values
}

// isLoaded reports whether Terraform reads a variable file without being told to.
func isLoaded(f *source.File) bool {
	base := strings.TrimSuffix(path.Base(f.Name), ".json")
	return base == "terraform.tfvars" || strings.HasSuffix(base, ".auto.tfvars")
}
