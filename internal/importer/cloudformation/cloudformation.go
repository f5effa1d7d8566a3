// Package cloudformation reads CloudFormation and SAM templates.
package cloudformation

import (
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/importer/cloud"
	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// Detect reports whether a document is a template.
func Detect(root *node) bool {
	for _, r := range yamlfile.Pairs(yamlfile.Get(root, "Resources")) {
		if strings.Contains(yamlfile.String(yamlfile.Get(r, "Type")), "::") {
			return true
		}
	}
	return yamlfile.Get(root, "AWSTemplateFormatVersion") != nil
}

// Stack is a template with its parameters at their defaults.
type Stack struct {
	// Resources are those whose conditions hold.
	Resources []*cloud.Resource
	// Resolve evaluates an intrinsic function of this template.
	Resolve func(*node) *node
}

// Read evaluates a template. scope tells its resources from those of other templates.
func Read(t *topology.Topology, root *node, scope string) Stack {
	tp := newTemplate(t, root)
	exports := tp.exports()
	stack := Stack{Resolve: tp.resolve}
	for key, n := range yamlfile.Pairs(yamlfile.Get(root, "Resources")) {
		r := &cloud.Resource{
			Topology: t, ID: key.Value, Label: key.Value, Kind: yamlfile.String(yamlfile.Get(n, "Type")), Scope: scope,
			Exports: exports[topology.Placeholder(key.Value)], At: t.Place(key, key.Value), Properties: yamlfile.Get(n, "Properties"), Resolve: tp.resolve,
		}
		if r.Kind == "AWS::Serverless::Function" {
			r.Defaults, r.DefaultsOf = globalsFor(root, n), "Globals"
		}
		switch condition := yamlfile.Get(n, "Condition"); {
		case strings.HasPrefix(key.Value, "Fn::"):
			t.Note(r.At, key.Value+" is not expanded", "import the processed template, from aws cloudformation get-template")
		case !concernsMessaging(r.Kind):
			r.Resolve = tp.quietly
			stack.Resources = append(stack.Resources, r)
		case condition != nil && !tp.holds(condition):
			t.Note(r.At, r.ID+" is left out, as its condition is false with the parameters' defaults", "change the defaults to see it")
		default:
			r.Caveat = tp.caveat(r.Properties)
			stack.Resources = append(stack.Resources, r)
		}
		// A connector inside a resource makes the policies between it and another.
		for _, connector := range yamlfile.Pairs(yamlfile.Get(n, "Connectors")) {
			stack.Resources = append(stack.Resources, &cloud.Resource{Topology: t, Kind: "AWS::Serverless::Connector", Scope: scope, Properties: connector, Resolve: tp.quietly})
		}
	}
	return stack
}

// globalsFor returns what a function inherits from SAM's Globals, less what it names under IgnoreGlobals.
func globalsFor(root, function *node) *node {
	ignored, kept := topology.Texts(yamlfile.Get(function, "IgnoreGlobals")), yamlfile.NewMap()
	for key, value := range yamlfile.Pairs(yamlfile.Get(root, "Globals", "Function")) {
		if !slices.Contains(ignored, "*") && !slices.Contains(ignored, key.Value) {
			kept.Content = append(kept.Content, key, value)
		}
	}
	return kept
}

// exports returns, for each value that the template exports, the references by which other stacks import it.
func (tp *template) exports() map[string][]string {
	exports := map[string][]string{}
	for _, output := range yamlfile.Pairs(yamlfile.Get(tp.root, "Outputs")) {
		if name := yamlfile.String(tp.quietly(yamlfile.Get(output, "Export", "Name"))); name != "" {
			value := yamlfile.String(tp.quietly(yamlfile.Get(output, "Value")))
			exports[value] = append(exports[value], imported(name).Value)
		}
	}
	return exports
}

func concernsMessaging(kind string) bool {
	for _, part := range []string{"SQS::Queue", "SNS::Topic", "SNS::Subscription", "Events::Rule", "::Function", "EventSourceMapping", "EventInvokeConfig"} {
		if strings.HasSuffix(kind, part) {
			return true
		}
	}
	return cloud.IsUnmodelled(kind)
}
