package hcleval

import (
	"bytes"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// A few lines of HCL can ask for any amount of work. These bound it.
const (
	// MaxInstances bounds the resources and modules that count and for_each make, in all.
	MaxInstances = 50_000
	// maxSteps bounds the values that all expressions make, and maxValue those of one.
	maxSteps = 5_000_000
	maxValue = 200_000
	// bytesPerStep is how much text counts as one value.
	bytesPerStep   = 16
	maxModuleDepth = 20
	// maxOperators bounds those of one expression, which the parser reads by recursion.
	maxOperators = 1000
)

// checkTokens refuses what would exhaust the parser's stack, or take minutes to print as a number.
func checkTokens(text []byte, name string) hcl.Diagnostics {
	tokens, _ := hclsyntax.LexConfig(text, name, hcl.InitialPos) // the parser reports the same faults
	operators := []int{0}                                        // for each open bracket
	for _, t := range tokens {
		last := len(operators) - 1
		switch t.Type {
		case hclsyntax.TokenOBrace, hclsyntax.TokenOBrack, hclsyntax.TokenOParen, hclsyntax.TokenTemplateInterp, hclsyntax.TokenTemplateControl:
			operators = append(operators, 0)
		case hclsyntax.TokenCBrace, hclsyntax.TokenCBrack, hclsyntax.TokenCParen, hclsyntax.TokenTemplateSeqEnd:
			operators = operators[:max(last, 1)]
		case hclsyntax.TokenComma, hclsyntax.TokenEqual:
			operators[last] = 0
		case hclsyntax.TokenBang, hclsyntax.TokenMinus, hclsyntax.TokenPlus, hclsyntax.TokenStar, hclsyntax.TokenQuestion:
			operators[last]++
		case hclsyntax.TokenNumberLit:
			if i := bytes.IndexAny(t.Bytes, "eE"); i >= 0 && len(t.Bytes)-i > len("e+100") {
				return hcl.Diagnostics{{Severity: hcl.DiagError, Summary: "A number is too large", Subject: &t.Range}}
			}
		}
		if len(operators) > yamlfile.MaxDepth || operators[len(operators)-1] > maxOperators {
			return hcl.Diagnostics{{Severity: hcl.DiagError, Summary: "An expression is nested deeper than the limit", Subject: &t.Range}}
		}
	}
	return nil
}

// prepare makes the loops of a parsed file count their work, and gives each function that it calls
// and that is not implemented an unknown result. An error in its place would make try take its fallback.
func (e *evaluator) prepare(root hclsyntax.Node) {
	var loops []*hclsyntax.ForExpr
	_ = hclsyntax.VisitAll(root, func(n hclsyntax.Node) hcl.Diagnostics {
		switch n := n.(type) {
		case *hclsyntax.ForExpr:
			loops = append(loops, n)
		case *hclsyntax.FunctionCallExpr:
			if _, has := e.functions[n.Name]; !has {
				e.functions[n.Name] = unknownFunction
			}
		}
		return nil
	})
	for _, loop := range loops {
		loop.CollExpr, loop.ValExpr = e.meter(loop.CollExpr, e.chargeLength), e.meter(loop.ValExpr, e.charge)
	}
}

// metered is an expression whose results are charged for.
type metered struct {
	*hclsyntax.ParenthesesExpr
	charge func(cty.Value) cty.Value
}

func (e *evaluator) meter(inner hclsyntax.Expression, charge func(cty.Value) cty.Value) metered {
	return metered{&hclsyntax.ParenthesesExpr{Expression: inner, SrcRange: inner.Range()}, charge}
}

func (m metered) Value(ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	v, diagnostics := m.Expression.Value(ctx)
	return m.charge(v), diagnostics
}

func (e *evaluator) chargeLength(v cty.Value) cty.Value {
	if isCollection(v) {
		e.steps += v.LengthInt()
	}
	if e.steps > maxSteps {
		return cty.DynamicVal
	}
	return v
}

// charge counts a value as work done. It returns an unknown in place of one that is too large.
func (e *evaluator) charge(v cty.Value) cty.Value {
	if e.steps > maxSteps {
		return cty.DynamicVal
	}
	size := sizeOf(v, maxValue)
	if e.steps += size; size > maxValue {
		return cty.DynamicVal
	}
	return v
}

// sizeOf stops counting once it has passed the limit.
func sizeOf(v cty.Value, limit int) int {
	size := 1
	switch {
	case !v.IsKnown() || v.IsNull():
	case v.Type() == cty.String:
		size += len(v.AsString()) / bytesPerStep
	case v.Type() == cty.Number:
		if exponent := v.AsBigFloat().MantExp(nil); exponent > 4096 || exponent < -4096 {
			return limit + 1
		}
	case isCollection(v):
		for it := v.ElementIterator(); size <= limit && it.Next(); {
			_, item := it.Element()
			size += sizeOf(item, limit-size)
		}
	}
	return size
}

func isCollection(v cty.Value) bool { return v.IsKnown() && !v.IsNull() && v.CanIterateElements() }
